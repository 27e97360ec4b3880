"""What search learns by looking over the catalog: its attributes, and the town that it is about."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from places.models import Place
from places.search.features import NO, YES, Feature, features_of
from places.search.words import phrase_of

# Ids are random, so the first so many are a fair sample. A value that it misses is still found,
# as a word like any other.
_SAMPLE = 3000
_MOST_ATTRIBUTES = 60
_NUMBER = re.compile(r"(\d+(?:[.,]\d+)?)\s*([^\W\d_]*)")


@dataclass(frozen=True, slots=True)
class Attribute:
    """One that places can be chosen by: its values recur, or are numbers."""

    name: str
    values: tuple[str, ...]  # the commonest first

    @property
    def is_yes_or_no(self) -> bool:
        return YES in self.values or NO in self.values

    @property
    def numbers(self) -> dict[str, float]:
        """Of the values that are a number, perhaps with a unit."""
        matches = filter(None, map(_NUMBER.fullmatch, self.values))
        return {match[0]: float(match[1].replace(",", ".")) for match in matches}

    @property
    def units(self) -> set[str]:
        return {match[2] for match in map(_NUMBER.fullmatch, self.values) if match and match[2]}

    def term(self, value: str) -> str:
        return Feature(self.name, value).term


def sample(places: QuerySet[Place]) -> list[dict[str, Any]]:
    places = places.order_by("pk")
    return list(places.values("name", "address", "district", "city", "attributes")[:_SAMPLE])  # type: ignore[arg-type]


def attributes_in(places: list[dict[str, Any]]) -> list[Attribute]:
    """The commonest first."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    in_names: Counter[str] = Counter()
    for place in places:
        for key, value in place["attributes"].items():
            for feature in features_of(key, str(value)):
                counts[feature.name][feature.value if feature.is_choice else ""] += 1
                in_names[feature.name] += feature.value in place["name"].casefold()
    found = []
    for name, values in sorted(counts.items(), key=lambda item: (-item[1].total(), item[0])):
        prose = values.pop("", 0)
        attribute = Attribute(name, tuple(value for value, _count in values.most_common()))
        is_word = [not re.search(r"\d", value) for value in attribute.values]
        is_measure = len(attribute.numbers) > len(values) / 2
        recurs = sum(is_word) > len(values) / 2 and len(values) <= max(values.total() * 0.7, 8)
        is_brand = in_names[name] > values.total() / 2
        if values.total() > prose and (is_measure or (recurs and not is_brand)):
            found.append(attribute)
    return found[:_MOST_ATTRIBUTES]


def home_town(places: list[dict[str, Any]], is_known: Callable[[str], bool]) -> str:
    """A list of one town's places seldom has a column for the town, yet visitors name it.

    It shows as the word that places are most often named after, and that addresses hold too.
    """
    if sum(bool(place["city"]) for place in places) > len(places) / 2:
        return ""
    in_names, in_addresses = (
        Counter(word for place in places for word in set(phrase_of(place[field])))
        for field in ("name", "address")
    )
    for word, count in in_names.most_common(20):
        is_common = count >= max(len(places) / 40, 3) and in_addresses[word] >= 2
        if is_common and len(word) > 4 and not is_known(word):
            return word
    return ""
