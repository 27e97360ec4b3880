"""What differs between two designs, part by part and line by line."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import Literal

import yaml
from django.utils.translation import gettext as _

from cards.design import Design
from cards.fields import Field, FieldType
from cards.tabs import DESIGN_TABS

_CONTEXT_LINES = 2
_WORDS = re.compile(r"\w+|\W")

Kind = Literal["same", "removed", "added", "gap"]


@dataclass(frozen=True, slots=True)
class Line:
    kind: Kind
    number: int = 0
    before: str = ""
    changed: str = ""  # the stretch that differs from the line's counterpart
    after: str = ""


@dataclass(frozen=True, slots=True)
class Difference:
    title: str
    lines: list[Line]


def compare(old: Design, new: Design) -> list[Difference]:
    before, after = _parts(old), _parts(new)
    differences = (compare_text(title, before[title], after[title]) for title in before)
    return [difference for difference in differences if difference.lines]


def compare_text(title: str, old: str, new: str) -> Difference:
    return Difference(title, list(_lines(old.splitlines(), new.splitlines())))


def _parts(design: Design) -> dict[str, str]:
    return {
        _("Description"): design.description,
        _("Fields"): "\n".join(map(_describe, design.fields)),
        **{_("Tab %(tab)s") % {"tab": tab}: design.tabs.get(tab, "") for tab in DESIGN_TABS},
        _("Sample data"): yaml.safe_dump(design.sample, allow_unicode=True, width=1000)
        if design.sample
        else "",
    }


def _describe(field: Field) -> str:
    required = _("required") if field.required else ""
    facts = (field.name, FieldType(field.type).label, field.currency, required, field.description)
    return " · ".join(str(fact) for fact in facts if fact)


def _lines(old: list[str], new: list[str]) -> Iterator[Line]:
    for index, group in enumerate(
        SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT_LINES)
    ):
        if index:
            yield Line("gap")
        for change, old_start, old_end, new_start, new_end in group:
            removed, added = old[old_start:old_end], new[new_start:new_end]
            if change == "equal":
                yield from (Line("same", n, text) for n, text in enumerate(added, new_start + 1))
            else:
                yield from _marked("removed", old_start, removed, added)
                yield from _marked("added", new_start, added, removed)


def _marked(kind: Kind, start: int, lines: list[str], others: list[str]) -> Iterator[Line]:
    for number, (text, other) in enumerate(zip_longest(lines, others[: len(lines)]), start + 1):
        if other is None:
            yield Line(kind, number, text)
            continue
        words, other_words = _WORDS.findall(text), _WORDS.findall(other)
        head = _shared(words, other_words)
        tail = len(words) - _shared(words[head:][::-1], other_words[head:][::-1])
        yield Line(kind, number, *map("".join, (words[:head], words[head:tail], words[tail:])))


def _shared(words: list[str], others: list[str]) -> int:
    """How many words both begin with."""
    pairs = list(zip(words, others, strict=False))
    return next((index for index, (a, b) in enumerate(pairs) if a != b), len(pairs))
