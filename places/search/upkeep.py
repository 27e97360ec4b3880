"""Signal receivers that keep search in step with the catalog."""

from typing import Any

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import m2m_changed, post_delete, post_save
from django.dispatch import receiver

from places.models import Area, Category, Place, SearchState
from places.search import entries, vocabulary
from places.search.areas import provide_areas
from places.signals import places_changed


@receiver(places_changed)
def _index_changed_places(ids: list[str], **kwargs: Any) -> None:
    entries.reindex(ids)
    vocabulary.expire()


@receiver(post_save, sender=Place)
def _index_saved_place(instance: Place, **kwargs: Any) -> None:
    _index_changed_places([instance.pk])


@receiver(m2m_changed, sender=Place.categories.through)
def _index_new_categories(
    instance: Place | Category, action: str, pk_set: set[str] | None, **kwargs: Any
) -> None:
    if not action.startswith("post_"):
        return
    if isinstance(instance, Place):
        _index_changed_places([instance.pk])
    else:
        _index_changed_places(list(pk_set or entries.indexed_under(instance.pk)))


@receiver(post_delete, sender=Category)
def _index_without_category(instance: Category, **kwargs: Any) -> None:
    _index_changed_places(entries.indexed_under(instance.pk))


@receiver([post_save, post_delete], sender=Area)
@receiver(post_save, sender=Category)
@receiver(post_delete, sender=Place)
def _renew_vocabulary(**kwargs: Any) -> None:
    SearchState.renew_stamp()
    vocabulary.expire()


def prepare_search(**kwargs: Any) -> None:
    """Runs after `migrate`, unless that stopped short of the tables that today's code expects."""
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes("places")):
        if not SearchState.objects.filter(entry_format__gt=0).exists():
            provide_areas()
        entries.complete_index()
