from django.db import models, transaction
from django.utils.translation import gettext_lazy as _


class CardDesign(models.Model):
    """What a draft and a published version both hold."""

    description = models.TextField(
        _("description"), blank=True, help_text=_("Tells the model when to use this card.")
    )
    fields = models.JSONField(_("fields"), default=dict, blank=True)
    tabs = models.JSONField(_("tabs"), default=dict, blank=True)

    class Meta:
        abstract = True


class CardTemplate(CardDesign):
    """A card's identity, and its draft."""

    key = models.SlugField(_("key"), unique=True, max_length=60)
    name = models.CharField(_("name"), max_length=100)

    class Meta:
        ordering = ["key"]
        verbose_name = _("card template")
        verbose_name_plural = _("card templates")

    def __str__(self) -> str:
        return self.name

    @transaction.atomic
    def publish(self) -> "CardVersion":
        CardTemplate.objects.select_for_update().get(pk=self.pk)
        latest = self.versions.aggregate(number=models.Max("number", default=0))["number"]
        return self.versions.create(
            number=latest + 1, description=self.description, fields=self.fields, tabs=self.tabs
        )


class CardVersion(CardDesign):
    """A published draft. It never changes."""

    template = models.ForeignKey(
        CardTemplate, models.CASCADE, related_name="versions", verbose_name=_("card template")
    )
    number = models.PositiveIntegerField(_("version"))
    created_at = models.DateTimeField(_("published"), auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("template", "number", name="one_card_per_number")]
        get_latest_by = "number"
        verbose_name = _("card version")
        verbose_name_plural = _("card versions")

    def __str__(self) -> str:
        return f"{self.template.key}@{self.number}"
