from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from places.ids import new_place_id


class Category(models.Model):
    key = models.SlugField(_("key"), primary_key=True, max_length=60)
    name_vi = models.CharField(_("name in Vietnamese"), max_length=100)
    name_en = models.CharField(_("name in English"), max_length=100)
    synonyms = models.TextField(
        _("other words for it"), blank=True, help_text=_("One on each line, in any language.")
    )

    class Meta:
        ordering = ["key"]
        verbose_name = _("category")
        verbose_name_plural = _("categories")

    def __str__(self) -> str:
        return self.name_en

    def name_in(self, language: str) -> str:
        return self.name_vi if language == "vi" else self.name_en


class PlaceQuerySet(models.QuerySet["Place"]):
    def published(self) -> "PlaceQuerySet":
        return self.filter(published=True)


class Place(models.Model):
    id = models.CharField(primary_key=True, max_length=16, default=new_place_id, editable=False)
    name = models.CharField(_("name"), max_length=255)
    # {"en": "Temple of Literature", "fr": …}
    names = models.JSONField(_("names in other languages"), default=dict, blank=True)
    other_names = models.TextField(_("also known as"), blank=True)
    categories = models.ManyToManyField(
        Category, verbose_name=_("categories"), related_name="places", blank=True
    )
    address = models.CharField(_("address"), max_length=500, blank=True)
    district = models.CharField(_("district"), max_length=100, blank=True)
    city = models.CharField(_("city"), max_length=100, blank=True)
    latitude = models.FloatField(_("latitude"), null=True, blank=True)
    longitude = models.FloatField(_("longitude"), null=True, blank=True)
    phone = models.CharField(_("phone"), max_length=100, blank=True)
    website = models.URLField(_("website"), max_length=1000, blank=True)
    photo = models.ImageField(_("photo"), upload_to="places/", blank=True)
    photo_url = models.CharField(_("photo address"), max_length=1000, blank=True)
    rating = models.FloatField(_("rating"), null=True, blank=True)
    rating_count = models.PositiveIntegerField(_("number of ratings"), null=True, blank=True)
    # 1 (cheap) to 4
    price_level = models.PositiveSmallIntegerField(_("price level"), null=True, blank=True)
    opening_hours = models.CharField(_("opening hours"), max_length=1000, blank=True)
    time_zone = models.CharField(_("time zone"), max_length=60, blank=True)
    description = models.TextField(_("description"), blank=True)
    # {"cuisine": "vietnamese;noodle", "outdoor_seating": "yes"}: text keys and values
    attributes = models.JSONField(_("attributes"), default=dict, blank=True)
    source = models.CharField(_("source"), max_length=200, blank=True)
    source_id = models.CharField(_("id in the source"), max_length=200, blank=True)
    attribution = models.CharField(_("attribution"), max_length=500, blank=True)
    published = models.BooleanField(_("published"), default=True)

    objects = PlaceQuerySet.as_manager()

    class Meta:
        verbose_name = _("place")
        verbose_name_plural = _("places")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("places:detail", args=[self.pk])

    def name_in(self, language: str) -> str:
        return self.names.get(language) or self.name
