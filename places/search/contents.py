"""What a part of the catalog holds."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count

from places.models import Category, Place
from places.search import survey
from places.search.areas import Region
from places.search.scope import WHOLE_CATALOG, Scope
from places.search.vocabulary import Vocabulary


class Contents(NamedTuple):
    """The commonest first."""

    categories: list[Category]
    regions: list[Region]
    attributes: list[survey.Attribute]


def contents_of(scope: Scope, known: Vocabulary) -> Contents:
    if scope == WHOLE_CATALOG:
        categories = [category for category, _size in known.categories]
        return Contents(categories, known.busiest_regions, known.attributes)
    surveyed = _surveyed(known)
    if scope not in surveyed:
        surveyed[scope] = _survey(scope, known)
    return surveyed[scope]


@lru_cache(maxsize=1)
def _surveyed(known: Vocabulary) -> dict[Scope, Contents]:
    """Starts empty whenever the catalog has changed."""
    return {}


def _survey(scope: Scope, known: Vocabulary) -> Contents:
    places = scope.places()
    links = Place.categories.through.objects.filter(place__in=places)
    sizes = Counter(dict(links.values_list("category").annotate(Count("pk")).order_by("category")))
    stored = {category.key: category for category, _size in known.categories}
    sample = survey.sample(places)
    named = Counter(place[column] for place in sample for column in ("city", "district"))
    counts = Counter({r: sum(named[name] for name in r.spellings) for r in known.busiest_regions})
    return Contents(
        [stored[key] for key, _size in sizes.most_common() if key in stored],
        [region for region, count in counts.most_common() if count],
        survey.attributes_in(sample),
    )
