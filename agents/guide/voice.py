"""The guide's replies, in one language."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from textwrap import shorten
from typing import Any

from agents.guide.memory import Lookup
from places.datafiles import read_yaml

_PHRASES = read_yaml(__package__, "phrases")
# Tags and code are found before Markdown's escapes apply, so their marks become look-alikes.
_LOOK_ALIKES = str.maketrans("<>`", "‹›'")
_MARKUP = re.compile(r"[\\*_~\[\]|&#@$]|[.:](?=\S)(?<!\d:)")
_LONGEST_ECHO = 80


def escape(text: object) -> str:
    """Text that stays text inside a line of Markdown: no tag, link, emphasis or new block."""
    return _MARKUP.sub(r"\\\g<0>", " ".join(str(text).translate(_LOOK_ALIKES).split()))


def tag(place: dict[str, Any]) -> str:
    return f'<place id="{place["id"]}" />'


class Voice:
    def __init__(self, language: str) -> None:
        self._phrases = _PHRASES.get(language, _PHRASES["en"])

    def say(self, key: str, **blanks: object) -> str:
        return self._phrases[key].format(**blanks)

    def small_talk(self, cue: str) -> str:
        if cue == "greeting":
            return f"{self.say('greeting')} {self.say('introduction')}"
        return self.say("introduction" if cue == "identity" else cue)

    def no_more(self, result: dict[str, Any]) -> str:
        return self.say("no_more", subject=self._subject(result.get("understood", {})))

    def same_again(self, search: Lookup) -> str:
        """For a follow-up in which search read nothing."""
        if not search.places:
            return self.say("too_vague")
        return "\n\n".join([self.say("same_again"), "\n".join(map(tag, search.places))])

    def no_cheaper(self, result: dict[str, Any]) -> str:
        understood = result.get("understood", {}) | {"price": ""}
        return self.say("none_cheaper", subject=self._subject(understood))

    def results(self, search: Lookup, *, ask_which: bool = False) -> str:
        result, places = search.result, search.places
        understood, unmet = result.get("understood", {}), result.get("not_honoured", {})
        if "max_price" in search.arguments:
            understood = understood | {"price": "cheaper"}
        if "landmark" in unmet:
            return self._phrases["unmet"]["landmark"].format(near=_quoted(understood["near"]))
        if search.awaits_location:
            return self._phrases["unmet"]["location"]
        if not places:
            if "max_price" in search.arguments:
                return self.no_cheaper(result)
            return f"{self.say('none', subject=self._subject(understood))} {self.say('none_hint')}"

        notes = [self._phrases["unmet"][part] for part in unmet]
        for key, written in (("not_confirmed", escape), ("ignored", _quoted)):
            if labels := result.get(key):
                notes.append(self.say(key, labels=self._joined(list(map(written, labels)))))
        if "open" in understood and "next_offset" not in result:
            notes.append(self.say("known_hours_only"))
        if "near" in understood and (distance := self._closest(places)):
            notes.append(self.say("closest" if places[1:] else "distance", distance=distance))
        if "near_visitor" in understood and (distance := self._closest(places)):
            notes.append(self.say("within", distance=distance))
        if ask_which:
            notes.append(self.say("which"))
        elif "next_offset" in result:
            notes.append(self.say("offer_more"))
        cards = "\n".join(map(tag, places))
        return "\n\n".join(
            filter(None, [self._opening(search, understood), cards, " ".join(notes)])
        )

    def details(self, place: dict[str, Any], asked: Sequence[str]) -> str:
        if "error" in place:
            return self.say("gone")
        return "\n\n".join(self._detail(place, detail) for detail in asked)

    def features(self, place: dict[str, Any]) -> str:
        if "error" in place:
            return self.say("gone")
        return " ".join(
            self._phrases["has"][answer].format(place=tag(place), feature=escape(feature))
            for feature, answer in place["has"].items()
        )

    def _opening(self, search: Lookup, understood: dict[str, Any]) -> str:
        is_single, has_more = len(search.places) == 1, "next_offset" in search.result
        if search.arguments.get("offset"):
            key = "more"
        elif understood.keys() in ({"name"}, {"words"}):
            name = understood.get("name") or " ".join(understood["words"])
            is_exact = is_single and "name" in understood
            return self.say("named_one" if is_exact else "named", name=_quoted(name))
        else:
            key = "some" if has_more else "one" if is_single else "all"
        return self.say(key, subject=self._subject(understood))

    def _subject(self, understood: dict[str, Any]) -> str:
        """Such as "cheap cafés with wifi near West Lake"."""
        kinds = [self._plural(label) for label in understood.get("category", [])]
        noun = escape(self._joined(kinds or understood.get("kind", []))) or self.say("places")
        price = understood.get("price")
        parts = [self._phrases[price].format(noun) if price else noun]
        if name := understood.get("name"):
            understood = understood | {"words": [name]}
        for part in ("serving", "words", "with", "without", "other_than", "in", "outside"):
            if labels := understood.get(part):
                shown = list(map(_quoted if part == "words" else escape, labels))
                parts.append(self._phrases[part].format(self._joined(shown)))
        if near := understood.get("near"):
            parts.append(self._phrases["near"].format(escape(near)))
        if "near_visitor" in understood:
            parts.append(self.say("near_visitor"))
        if metres := understood.get("within_metres"):
            parts.append(self.say("radius", distance=self._length(metres)))
        if when := understood.get("open"):
            parts.append(self.say("open_now" if when == "now" else "open"))
        return " ".join(parts)

    def _plural(self, label: str) -> str:
        if " / " in label:
            return self._joined([self._plural(part) for part in label.split(" / ")])
        label = label if label[1:2].isupper() else label[:1].lower() + label[1:]  # but ATM
        if "uncountable" not in self._phrases:  # a language without plurals
            return label
        noun, of, rest = label.partition(" of ")
        if noun.endswith(tuple(self._phrases["uncountable"])):
            return f"{label} {self.say('places')}"
        if not noun.endswith("s"):
            noun = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(ch|sh|x)$", r"\1e", noun)) + "s"
        return noun + of + rest

    def _joined(self, items: Sequence[str]) -> str:
        return f" {self.say('and')} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))

    def _closest(self, places: list[dict[str, Any]]) -> str:
        metres = min((place.get("metres_away", 0) for place in places), default=0)
        return self._length(metres) if metres >= 50 else ""

    def _length(self, metres: int) -> str:
        return f"{metres} m" if metres < 1000 else f"{self._decimal(round(metres / 1000, 1))} km"

    def _decimal(self, number: float) -> str:
        return f"{number:g}".replace(".", self.say("decimal_mark"))

    def _detail(self, place: dict[str, Any], detail: str) -> str:
        value = place.get(detail)
        if detail == "address" and "area" in place:
            return self.say("area", place=tag(place), value=escape(place["area"]))
        if value is None:
            return self._phrases["unknown"][detail].format(place=tag(place))
        if detail == "hours":
            return self._hours(place)
        if detail == "price":
            value = self._phrases["price_levels"][len(value) - 1]
        elif detail == "rating":
            value = self._decimal(value)
        return self.say(detail, place=tag(place), value=escape(value))

    def _hours(self, place: dict[str, Any]) -> str:
        week = place["hours"]
        if isinstance(week, str):
            return self.say("hours_as_typed", place=tag(place), hours=_quoted(week))
        today = next(iter(week.values()))
        now = f" {self.say('now_' + place['now'])}" if "now" in place else ""
        if set(week.values()) == {"00:00–24:00"}:
            return self.say("always", place=tag(place))
        if set(week.values()) == {today} != {"closed"}:
            return self.say("every_day", place=tag(place), hours=today) + now
        if today == "closed":
            opening = self.say("not_today", place=tag(place))
        else:
            opening = self.say("today", place=tag(place), hours=today) + now
        return "\n".join([opening, "", *self._week_lines(week)])

    def _week_lines(self, week: dict[str, str]) -> Iterator[str]:
        names = self._phrases["days"]
        for hours, run in groupby(names, week.get):
            days = [names[day] for day in run]
            span = days[0] if len(days) == 1 else f"{days[0]}–{days[-1]}"
            yield f"- {span}: {self.say('closed') if hours == 'closed' else hours}"


def _quoted(text: str) -> str:
    return f"“{escape(shorten(text, _LONGEST_ECHO, placeholder='…'))}”"
