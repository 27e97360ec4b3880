"""A place's free attributes, as search reads them."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from places.search.terms import Kind
from places.search.words import CACHED_TEXTS, joined_key, phrase_of

YES, NO = "yes", "no"

_ANSWERS = {
    **dict.fromkeys(("yes", "y", "true", "only", "có", "x", "✓"), YES),
    **dict.fromkeys(("no", "n", "false", "none", "không", "ko"), NO),
}
_REFERENCE = re.compile(r"wiki|source|image|url|https?:|^@|^ref\b", re.IGNORECASE)
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-ZĐ])")
_LONGEST_TEXT = 2000
_LONGEST_CHOICE = 40  # characters; a longer value is prose


class Feature(NamedTuple):
    name: str
    value: str

    @property
    def is_choice(self) -> bool:
        return len(self.value) <= _LONGEST_CHOICE

    @property
    def term(self) -> str:
        name, value = (joined_key(phrase_of(text)) for text in self)
        return f"{Kind.FEATURE}{name}0{value}"

    @property
    def wording(self) -> str:
        """As people say it: outdoor seating, 4 stars, thai cuisine. A "no" says nothing."""
        return {YES: self.name, NO: ""}.get(self.value, f"{self.value} {self.name}")


@lru_cache(maxsize=CACHED_TEXTS)
def features_of(key: str, value: str) -> tuple[Feature, ...]:
    """One for each item of a value such as "thai;noodle"."""
    if _REFERENCE.search(key) or _REFERENCE.match(value):
        return ()
    name = spaced(key).replace("_", " ").casefold()
    return tuple(Feature(name, _ANSWERS.get(item, item)) for item in _items(value))


def spaced(text: str) -> str:
    """HuongGiang as Huong Giang."""
    return _CAMEL_CASE.sub(" ", text)


def _items(value: str) -> Iterator[str]:
    items = re.split(r"[;,|]", value[:_LONGEST_TEXT].casefold().replace("_", " "))
    return (item.strip() for item in items if any(map(str.isalnum, item)) or item == "✓")
