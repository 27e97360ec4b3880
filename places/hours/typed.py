"""Hours as people type them, in Vietnamese or English, put into OpenStreetMap's syntax.

Every word must be understood and the whole must have one meaning. A guess could show an open
place as closed, while hours that are not read are only shown as they were typed.
"""

import re
from contextlib import suppress
from itertools import pairwise
from unicodedata import normalize

from places.hours import clock
from places.hours.clock import DAY, HOUR, Time, UnclearError
from places.hours.words import (
    ALL_DAY,
    DAYS,
    EVERY_DAY,
    HOLIDAY,
    LATE,
    OFF,
    PART,
    TIME,
    TO,
    Token,
    tokens,
)

Span = tuple[int, int | None]  # minutes; "7am till late" has no end
Rule = tuple[frozenset[int], list[Span]]  # closed if there is no span

_SPAN = "H"
_OSM_DAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su", "PH")

_DAYS, _SPANS = "D(?:,?D)*+", "H(?:,?H)*+"
_CLOSED = f"{_DAYS}X|X{_DAYS}"
# One text puts its days either before their hours or after them. Hours that open it may have none.
_DAYS_FIRST = re.compile(f"{_DAYS}[,-]?{_SPANS}|{_CLOSED}|^{_SPANS}(?=[,X]|$)")
_HOURS_FIRST = re.compile(f"{_SPANS},?{_DAYS}|{_CLOSED}")
# What people add to "nghỉ" or "closed" on a day that they have already named.
_OCCASION = re.compile(r"\b(?:t[ếe]t|l[ễe]|c[ảa] ng[àa]y|all day|for|holidays?)\b", re.I)


def to_osm(text: str) -> str | None:
    """`T2-T6 8h-17h` gives `Mo,Tu,We,Th,Fr 08:00-17:00`. None if the text is unclear."""
    try:
        found = _with_spans(_with_day_ranges(_with_parts_of_day(tokens(text))))
        return "; ".join(_write(*rule) for rule in _ordered(_rules(found)))
    except UnclearError:
        return None


def one_day_to_osm(text: str) -> str | None:
    """Hours that name no days, or a word for closed. None if the text is anything else."""
    with suppress(UnclearError):
        if _shape(tokens(_OCCASION.sub("", normalize("NFC", text)))) == OFF:
            return "off"
    hours = to_osm(text)
    return hours if hours and hours[0].isdigit() and ";" not in hours else None


def _shape(found: list[Token]) -> str:
    return "".join(token.kind for token in found)


def _with_parts_of_day(found: list[Token]) -> list[Token]:
    """Gives each part of the day to its time: the one before (7h sáng) or after (sáng 7h)."""
    shape = _shape(found)
    are_headings = re.match("[^P]*(?<!T)P", shape)
    found = found.copy()
    for at in (match.start() for match in re.finditer(PART, shape)):
        before, after = shape[at - 1 : at], shape[at + 1 : at + 2]
        owner = at + 1 if after == TIME and (are_headings or before != TIME) else at - 1
        if owner < 0 or shape[owner] != TIME or found[owner].value.part:
            raise UnclearError
        found[owner] = Token(TIME, found[owner].value._replace(part=found[at].value))
    return [token for token in found if token.kind != PART]


def _with_day_ranges(found: list[Token]) -> list[Token]:
    while match := re.search("D-D", _shape(found)):
        ends = found[match.start()].value, found[match.end() - 1].value
        if any(len(days) > 1 or HOLIDAY in days for days in ends):
            raise UnclearError  # "T2-T4-T6" lists three days
        first, last = map(min, ends)
        days = frozenset((first + n) % 7 for n in range((last - first) % 7 + 1))
        found[match.start() : match.end()] = [Token(DAYS, days)]
    return found


def _with_spans(found: list[Token]) -> list[Token]:
    times = [token.value for token in found if token.kind == TIME]
    on_24_hour_clock = any(time.minutes >= 13 * HOUR and not time.part for time in times)
    result = []
    for match in re.finditer("T-[TL]|.", _shape(found)):
        first, last = found[match.start()], found[match.end() - 1]
        if first.kind == ALL_DAY or (match[0] == TIME and first.value == Time(DAY)):  # "24h"
            first = Token(_SPAN, (0, DAY))
        elif match[0] == TIME + TO + TIME:
            span = clock.span(first.value, last.value, on_24_hour_clock=on_24_hour_clock)
            first = Token(_SPAN, span)
        elif match[0] == TIME + TO + LATE and first.value.settled is not None:
            first = Token(_SPAN, (first.value.settled % DAY, None))
        result.append(first)
    return result


def _rules(found: list[Token]) -> list[Rule]:
    shape = _shape(found)
    for pattern in (_DAYS_FIRST, _HOURS_FIRST):
        if _SPAN in shape and not pattern.sub("", shape).strip(","):
            return [_rule(found[slice(*match.span())]) for match in pattern.finditer(shape)]
    raise UnclearError


def _rule(found: list[Token]) -> Rule:
    days = frozenset(day for token in found if token.kind == DAYS for day in token.value)
    return days or EVERY_DAY, [token.value for token in found if token.kind == _SPAN]


def _ordered(rules: list[Rule]) -> list[Rule]:
    """The general before the particular, since the later of two rules wins."""
    merged: dict[frozenset[int], list[Span]] = {}
    for days, spans in rules:
        if days in merged and not (spans and merged[days]):
            raise UnclearError
        merged[days] = merged.get(days, []) + spans
    ordered = sorted(merged.items(), key=lambda rule: (HOLIDAY in rule[0], -len(rule[0])))
    for at, (days, spans) in enumerate(ordered):
        if _overlap(spans):
            raise UnclearError
        for wider, usual in ordered[:at]:
            # "T2-T7 8h-11h; T2-T6 14h-17h" may add an afternoon, or replace the morning.
            replaces = days - {HOLIDAY} < wider and (not spans or _overlap(spans + usual))
            if days & wider and not replaces:
                raise UnclearError
    return ordered


def _overlap(spans: list[Span]) -> bool:
    closed = sorted((start, end or DAY) for start, end in spans)
    return any(later[0] < earlier[1] for earlier, later in pairwise(closed))


def _write(days: frozenset[int], spans: list[Span]) -> str:
    times = ",".join(
        f"{_clock(start)}+" if end is None else f"{_clock(start)}-{_clock(end)}"
        for start, end in spans
    )
    named = "" if days == EVERY_DAY else ",".join(_OSM_DAYS[day] for day in sorted(days))
    return f"{named} {times or 'off'}".strip()


def _clock(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes - DAY if minutes > DAY else minutes, HOUR))
