"""The places whose whole names stand in a sentence."""

from collections import defaultdict
from typing import NamedTuple

from places.models import Place
from places.search import index
from places.search.scope import Scope
from places.search.terms import Kind, any_of
from places.search.words import joined_key, phrase_of, words_of

_MOST_WORDS = 30  # of the sentence
_LONGEST_NAME = 10
_MOST_PLACES = 200


class Spot(NamedTuple):
    place: Place
    start: int
    end: int


def spot_names(text: str, scope: Scope) -> list[Spot]:
    """With or without accents. One query, and one more for the places' categories."""
    words = words_of(text)[:_MOST_WORDS]
    spans = defaultdict(list)
    for first, word in enumerate(words):
        for last in range(first, min(first + _LONGEST_NAME, len(words))):
            key = joined_key([each.spelled for each in words[first : last + 1]])
            spans[key].append((word.start, words[last].end))
    if not spans:
        return []
    named = index.place_ids(any_of(Kind.WHOLE_NAME + key for key in spans))
    places = scope.places().filter(pk__in=named).order_by("pk").prefetch_related("categories")
    return [
        Spot(place, *span)
        for place in places[:_MOST_PLACES]
        for key in {joined_key(phrase_of(name)) for name in _names(place)}
        for span in spans.get(key, ())
    ]


def _names(place: Place) -> list[str]:
    names = [place.name, *map(str, place.names.values()), *place.other_names.splitlines()]
    return [part for name in names for part in (name, *name.split(";"))]
