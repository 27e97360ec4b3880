"""The part of the catalog that an agent is limited to."""

import math
from dataclasses import dataclass, replace
from functools import reduce
from operator import or_

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Cos, Power, Radians, Sin
from django.db.models.lookups import LessThanOrEqual

from places.models import Area, Place
from places.search import geo, vocabulary
from places.search.areas import Region
from places.search.filters import region_named
from places.search.ranking import Criteria


@dataclass(frozen=True, slots=True)
class Scope:
    """A place must fit one value of each field that has any. An unknown value fits no place."""

    categories: tuple[str, ...] = ()  # their keys
    areas: tuple[str, ...] = ()  # any name of an area, a city or a district
    sources: tuple[str, ...] = ()  # values of `Place.source`

    def places(self) -> QuerySet[Place]:
        """The published places within it."""
        places = Place.objects.published()
        if self.categories:
            links = Place.categories.through.objects.filter(category__in=self.categories)
            places = places.filter(Exists(links.filter(place=OuterRef("pk"))))
        if self.areas:
            known = vocabulary.current()
            places = places.filter(reduce(or_, (_in(r, known) for r in self._regions(known))))
        return places.filter(source__in=self.sources) if self.sources else places

    def narrow(self, criteria: Criteria, known: vocabulary.Vocabulary) -> Criteria:
        """So that places outside it do not use up a search's candidates."""
        areas = (*criteria.areas, self._regions(known))
        return replace(criteria, categories=self.categories, areas=areas, sources=self.sources)

    def _regions(self, known: vocabulary.Vocabulary) -> tuple[Region, ...]:
        return tuple(region_named(name, known) for name in self.areas)


WHOLE_CATALOG = Scope()


def _in(region: Region, known: vocabulary.Vocabulary) -> Q:
    """In SQL, the rule by which `ranking` judges a candidate."""
    if region.circle is None:
        return _addressed_in([region])
    inside = _within(region.circle)
    if region.kind == Area.Kind.DISTRICT:
        inside &= ~_addressed_in([r for r in known.regions if r.kind == region.kind and r.circle])
    return _addressed_in([region]) | inside


def _addressed_in(regions: list[Region]) -> Q:
    spellings = [spelling for region in regions for spelling in region.spellings]
    return Q(city__in=spellings) | Q(district__in=spellings)


def _within(circle: geo.Circle) -> Q:
    (latitude, longitude), degrees = circle.centre, circle.radius / geo.METRES_PER_DEGREE
    north = Power(Sin(Radians(F("latitude") - latitude) / 2), 2)
    east = Power(Sin(Radians(F("longitude") - longitude) / 2), 2)
    haversine = north + east * Cos(Radians("latitude")) * math.cos(math.radians(latitude))
    # The band spares most rows the trigonometry.
    band = Q(latitude__range=(latitude - degrees, latitude + degrees))
    return band & Q(LessThanOrEqual(haversine, math.sin(math.radians(degrees) / 2) ** 2))
