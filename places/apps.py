from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class PlacesConfig(AppConfig):
    name = "places"
    verbose_name = _("Catalog")

    def ready(self) -> None:
        from places.search import upkeep

        post_migrate.connect(upkeep.prepare_search, sender=self)
