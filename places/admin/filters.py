"""Filters for the list of places. Each takes one query at most, however large the catalog."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from places import hours
from places.models import Category, Place

MOST_CITIES = 15

_memberships = Place.categories.through.objects


class GroupFilter(admin.SimpleListFilter):
    title = _("kind")
    parameter_name = "group"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return Category.Group.choices

    def queryset(self, request: HttpRequest, queryset: QuerySet[Place]) -> QuerySet[Place]:
        members = _memberships.filter(category__group=self.value()).values("place")
        return queryset.filter(pk__in=members) if self.value() else queryset


class CityFilter(admin.SimpleListFilter):
    """The commonest. The search box finds the others."""

    title = _("city")
    parameter_name = "city"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        cities = Place.objects.exclude(city="").values("city").annotate(size=Count("city"))
        return cities.order_by("-size", "city").values_list("city", "city")[:MOST_CITIES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Place]) -> QuerySet[Place]:
        return queryset.filter(city=self.value()) if self.value() else queryset


class GapFilter(admin.SimpleListFilter):
    title = _("what needs work")
    parameter_name = "gap"

    GAPS = {
        "category": (_("No category"), ~Exists(_memberships.filter(place=OuterRef("pk")))),
        "pin": (_("Not on the map"), Q(latitude=None)),
        "photo": (_("No photo"), Q(photo="", photo_url="")),
        "hours": (_("No hours"), Q(opening_hours="")),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        labels = [(name, label) for name, (label, _condition) in self.GAPS.items()]
        return [*labels, ("unread", _("Hours not understood"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Place]) -> QuerySet[Place]:
        gap = self.value()
        if gap == "unread":
            texts = Place.objects.exclude(opening_hours="").values_list("opening_hours", flat=True)
            unread = [text for text in texts.distinct() if not hours.is_readable(text)]
            return queryset.filter(opening_hours__in=unread)
        return queryset.filter(self.GAPS[gap][1]) if gap in self.GAPS else queryset
