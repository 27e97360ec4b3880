"""The `place` type: which place of the catalog a visitor means. Blocking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from agents.guide.message import read_message
from agents.releases import LoadedRelease
from agents.understanding import Found, is_question
from agents.understanding.rules import Rule, read
from places.models import Place
from places.search import describe, search
from places.search.spotting import Spot, spot_names

MOST_CHOICES = 5
_TELLING_LETTERS = 6
# Unasked, a name counts only after one of these, since places are also named Mai and Tối Nay.
_LEAD_IN = Rule(
    r"(?:at|book|reserve|table|(?:change|switch|move)(?: it)? to|ở|tại|quán|nhà hàng|bàn|chỗ"
    r"|(?:đổi|chuyển) (?:sang|qua)):?(?: the)?"
)
_KIND_OF_THING = Rule(r"one|place|restaurant|quán|chỗ|tiệm|nhà hàng|cái")


@dataclass(frozen=True, slots=True)
class PlaceFinder:
    release: LoadedRelease
    language: str
    listed: Sequence[str]  # the ids of the latest cards, in order
    focus: Sequence[str]  # those that "it" would mean

    def get(self, reference: str) -> dict[str, Any] | None:
        if by_id := self._with_ids([reference.strip().lower()]):
            return self._value(by_id[0])
        found = self.find(reference, is_asked=True, has_one=False)
        return found[0].value if len(found) == 1 else None

    def find(self, text: str, *, is_asked: bool, has_one: bool) -> list[Found]:
        """One for each place that the same words may mean."""
        spots = self._named(text, is_asked) or self._pointed_at(text, is_asked, has_one)
        is_exact = bool(spots)
        if is_asked and not spots and not is_question(text):
            spots = self._like(text)
        # Of a chain's branches, the one on the screen.
        spots = [spot for spot in spots if spot.place.pk in (*self.listed, *self.focus)] or spots
        sure = is_exact and len(spots) == 1
        return [
            Found(self._value(place), text[start:end], start, end, sure)
            for place, start, end in spots[:MOST_CHOICES]
        ]

    def _named(self, text: str, is_asked: bool) -> list[Spot]:
        message = read(text)
        led = {message.span(match)[1] + 1 for match in _LEAD_IN.all(message)}
        if not (is_asked or led):
            return []
        spots = [
            spot
            for spot in spot_names(text, self.release.scope)
            if (spot.start in led and _stands_out(text[spot.start : spot.end]))
            or (is_asked and 2 * (spot.end - spot.start) > len(text))
            or (is_asked and " " in text[spot.start : spot.end])
        ]
        longest = max(spots, key=lambda spot: spot.end - spot.start, default=None)
        return [spot for spot in spots if longest and spot[1:] == longest[1:]]

    def _pointed_at(self, text: str, is_asked: bool, has_one: bool) -> list[Spot]:
        """As in "the second one" and "quán này"."""
        if not self.focus:
            return []
        message = read_message(text)
        # "Thứ hai" is also Monday, and "4" a number of people.
        is_plain = is_asked or _KIND_OF_THING.first(read(text))
        cues: tuple[str, ...]
        if is_plain and len(message.positions) == 1 and message.positions[0] < len(self.listed):
            ids, cues = list(self.listed)[message.positions[0] :][:1], ("position", "last")
        elif "pronoun" in message.cues and len(self.focus) == 1 and not has_one:
            ids, cues = list(self.focus), ("pronoun",)
        else:
            return []
        start, end = message.span_of(*cues) or (0, len(text))
        for noun in _KIND_OF_THING.all(read(text)):
            noun_start, noun_end = read(text).span(noun)
            if noun_end + 1 == start or end + 1 == noun_start:
                start, end = min(start, noun_start), max(end, noun_end)
        return [Spot(place, start, end) for place in self._with_ids(ids)]

    def _like(self, text: str) -> list[Spot]:
        """For a part of a name, or a misspelt one."""
        results = search(text, scope=self.release.scope, limit=MOST_CHOICES)
        understood = describe(results.finding, self.language) if results.finding else {}
        is_by_name = understood.keys() & {"name", "words"}
        return [Spot(place, 0, len(text)) for place in results.places if is_by_name]

    def _with_ids(self, ids: Iterable[str]) -> list[Place]:
        places = self.release.scope.places().filter(pk__in=list(filter(str.isalnum, ids)))
        return list(places.prefetch_related("categories"))

    def _value(self, place: Place) -> dict[str, Any]:
        buttons = self.release.buttons(self.language)
        return {
            "id": place.pk,
            "name": place.name_in(self.language),
            "categories": [category.pk for category in place.categories.all()],
            "buttons": [button.intent for button in buttons if button.suits(place)],
        }


def _stands_out(name: str) -> bool:
    return " " in name or len(name) >= _TELLING_LETTERS or name[0].isupper()
