from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from places.ids import random_id
from places.models.catalog import Place


class Area(models.Model):
    """Somewhere that visitors search in or near, whether or not the catalog names it."""

    class Kind(models.TextChoices):
        CITY = "city", _("City or town")
        DISTRICT = "district", _("District")
        NEIGHBOURHOOD = "neighbourhood", _("Neighbourhood")
        LANDMARK = "landmark", _("Landmark")

    name_vi = models.CharField(_("name in Vietnamese"), max_length=100)
    name_en = models.CharField(_("name in English"), max_length=100)
    synonyms = models.TextField(
        _("other names"),
        blank=True,
        help_text=_("Short, old and everyday names, one on each line, such as Q1 or Sài Gòn."),
    )
    kind = models.CharField(
        _("kind"),
        max_length=20,
        choices=Kind,
        default=Kind.LANDMARK,
        help_text=_("Search looks around a landmark, closest first, and inside the other kinds."),
    )
    latitude = models.FloatField(
        _("latitude"),
        validators=[MinValueValidator(-90), MaxValueValidator(90)],
        help_text=_("Of its centre. The first number a map gives, such as 21.0288."),
    )
    longitude = models.FloatField(
        _("longitude"),
        validators=[MinValueValidator(-180), MaxValueValidator(180)],
        help_text=_("The second number, such as 105.8525."),
    )
    radius = models.PositiveIntegerField(
        _("radius in metres"),
        default=200,
        validators=[MaxValueValidator(200_000)],
        help_text=_("From the centre to the edge: about 200 for a market, 2000 for a district."),
    )

    class Meta:
        ordering = ["kind", "name_en"]
        verbose_name = _("area")
        verbose_name_plural = _("areas")

    def __str__(self) -> str:
        return self.name_vi if get_language() == "vi" else self.name_en

    @property
    def names(self) -> list[str]:
        return [self.name_vi, self.name_en, *filter(None, self.synonyms.splitlines())]


class SearchEntry(models.Model):
    """What search knows of one place. Derived, and written only by `places.search.entries`.

    Migration 0002 adds each database's own index over `terms`. SQLite drops that index's
    triggers when a migration rebuilds this table, so such a migration has to add them again.
    """

    # The better described a place is, the lower its id, so an index scan meets the best first.
    id = models.BigIntegerField(primary_key=True)
    place = models.OneToOneField(Place, models.CASCADE, related_name="+")
    terms = models.TextField()
    wording = models.TextField()

    def __str__(self) -> str:
        return self.place_id


class SearchState(models.Model):
    """One row, by which every process learns that the catalog has changed."""

    stamp = models.CharField(max_length=16)
    entry_format = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return self.stamp

    @classmethod
    def current_stamp(cls) -> str:
        return cls.objects.filter(pk=1).values_list("stamp", flat=True).first() or ""

    @classmethod
    def renew_stamp(cls) -> None:
        # Random, because a counter that was rolled back would give one number to two catalogs.
        stamp = random_id(16)
        if not cls.objects.filter(pk=1).update(stamp=stamp):
            cls.objects.get_or_create(pk=1, defaults={"stamp": stamp})


class SearchMiss(models.Model):
    """Something that visitors searched for in vain. Written by `places.search.misses`."""

    key = models.CharField(primary_key=True, max_length=32, editable=False)
    text = models.CharField(_("search"), max_length=200)
    count = models.PositiveIntegerField(_("times"), default=0)
    last_at = models.DateTimeField(_("last searched"), db_index=True)

    class Meta:
        verbose_name = _("search that found nothing")
        verbose_name_plural = _("searches that found nothing")

    def __str__(self) -> str:
        return self.text
