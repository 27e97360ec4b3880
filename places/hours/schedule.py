"""The periods that a place's hours give to each day."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from opening_hours import OpeningHours, State, validate

from places.hours import special
from places.hours.holidays import Calendar
from places.hours.typed import to_osm

DAY = timedelta(days=1)
# A large catalog holds a few thousand distinct expressions, and a search may read them all.
CACHE_SIZE = 8192

_TIME_SPAN = re.compile(r"(\d\d):(\d\d)-(\d\d):(\d\d)")
_TIME = r"(?:\d\d:\d\d|sunrise|sunset|dawn|dusk|\([^()]*\))"
_SPAN_OR_OPEN_END = re.compile(rf"{_TIME}(?:-{_TIME}\+?|\+)")
# The syntax has no empty span, so this one stands in for it and is ignored.
_NO_SPAN = "23:59-24:00"
_HOLIDAY = re.compile(r"\bPH\b(?: ([+-]\d{1,3}) days?)?")
_NAMES_HOURS = re.compile(r'\d:\d|24/7|off|closed|unknown|sun(?:rise|set)|dawn|dusk|"', re.I)
# With a space after its comma, the library takes the Sa of "Sa, Su 09:00-12:00" for open all day.
_LISTED_DAY = re.compile(r"\b(Mo|Tu|We|Th|Fr|Sa|Su|PH) *, +", re.I)
# Valid syntax that means something else to the person who typed it: "9:00-5:00" does not run
# through the night, and the afternoon of "08:00-11:00; 14:00-17:00" does not cancel the morning.
_MISLEADING = re.compile(r"(?<!\d)(?:[6-9]|1[01]):\d\d ?- ?[4-9]:\d\d|\d\s*;\s*\d\d?:\d\d")


class Period(NamedTuple):
    """A stretch of opening on the place's wall clock. It may end on the next day."""

    start: datetime
    end: datetime
    certain: bool  # "by appointment" is not
    is_open_ended: bool = False  # "17:00+" may go on after its `end`, which is midnight

    @property
    def is_all_day(self) -> bool:
        return self.start.time() == time.min and self.end - self.start >= DAY


@dataclass(frozen=True)
class Expression:
    """Hours in OpenStreetMap's syntax, split at midnight.

    In the syntax, a rule for Saturday cancels the end of Friday's `18:00-02:00`, which nobody
    who writes hours intends. So each day's small hours are evaluated apart, as if they fell on
    the day whose rule gave them.
    """

    text: str
    until_midnight: OpeningHours
    small_hours: OpeningHours
    open_ends: OpeningHours | None  # only the spans that end in "+"

    def periods_on(self, day: date) -> list[Period]:
        midnight = datetime.combine(day + DAY, time.min)
        periods = self._evaluate(self.until_midnight, day)
        if self.open_ends:
            spans = self._evaluate(self.open_ends, day)
            ends = {span.end for span in spans if span.start.time() != time(23, 59)}
            periods = [period._replace(is_open_ended=period.end in ends) for period in periods]
        spill = self._evaluate(self.small_hours, day)
        if periods and periods[-1].end == midnight and spill and spill[0].end < midnight:
            periods[-1] = periods[-1]._replace(end=spill[0].end + DAY)
        return periods

    def with_holidays(self, day: date, holidays: Calendar) -> "Expression":
        """The library's own holidays leave out Tết, so `PH` is spelled out for the day at hand."""

        def spell_out(rule: re.Match[str]) -> str:
            return "Mo-Su" if holidays.has(day - int(rule[1] or 0) * DAY) else rule[0]

        return _compile(_HOLIDAY.sub(spell_out, self.text)) or self

    def gives_hours(self, today: date) -> bool:
        """`PH off` alone does not; it does not say that the place is always closed."""
        start = datetime.combine(today, time.min)
        intervals = self.until_midnight.intervals(start, start + 366 * DAY)
        opens = any(state != State.CLOSED for _start, _end, state, _comment in intervals)
        return opens or self.text.lower() in ("closed", "off")

    def _evaluate(self, hours: OpeningHours, day: date) -> list[Period]:
        midnight = datetime.combine(day, time.min)
        return [
            # A comment makes a rule uncertain unless the rule also says "open".
            Period(start, end, state == State.OPEN and (not note or f'open "{note}"' in self.text))
            for start, end, state, note in hours.intervals(midnight, midnight + DAY)
            if state != State.CLOSED
        ]


@dataclass(frozen=True)
class Schedule:
    usual: Expression | None
    special: list[special.SpecialHours]

    @property
    def heeds_holidays(self) -> bool:
        return self.usual is not None and "PH" in self.usual.text

    def days(self, dates: list[date], holidays: Calendar) -> dict[date, list[Period]]:
        """A day whose hours are unknown is one uncertain period. Nothing if all are unknown."""
        usual = self.usual if self.usual and self.usual.gives_hours(dates[0]) else None
        known = {}
        for day in dates:
            dated = [rule.hours for rule in self.special if rule.first_day <= day <= rule.last_day]
            if hours := _compile(dated[-1]) if dated else usual:
                known[day] = hours.with_holidays(day, holidays).periods_on(day)
        return {day: known.get(day, [_unknown(day)]) for day in dates} if known else {}


@lru_cache(maxsize=CACHE_SIZE)
def read(opening_hours: str) -> Schedule:
    usual, dated = special.split(opening_hours)
    text = _LISTED_DAY.sub(r"\1,", usual.strip("; \n"))
    is_osm = _NAMES_HOURS.search(text) and not _MISLEADING.search(text) and validate(text)
    expression = text if is_osm else to_osm(text)
    return Schedule(_compile(expression) if expression else None, dated)


def _unknown(day: date) -> Period:
    midnight = datetime.combine(day, time.min)
    return Period(midnight, midnight + DAY, certain=False)


@lru_cache(maxsize=CACHE_SIZE)
def _compile(text: str) -> Expression | None:
    if not validate(text):
        return None
    canonical = str(OpeningHours(text))
    halves = [_TIME_SPAN.sub(half, canonical) for half in (_until_midnight, _small_hours)]
    if not all(map(validate, halves)):
        return None
    open_ends = _SPAN_OR_OPEN_END.sub(_if_open_ended, halves[0])
    has_open_ends = "+" in open_ends and validate(open_ends)
    return Expression(
        text,
        OpeningHours(halves[0]),
        OpeningHours(halves[1]),
        OpeningHours(open_ends) if has_open_ends else None,
    )


def _if_open_ended(span: re.Match[str]) -> str:
    return span[0] if span[0].endswith("+") else _NO_SPAN


def _minutes_past_midnight(span: re.Match[str]) -> int:
    start, end = (int(span[n]) * 60 + int(span[n + 1]) for n in (1, 3))
    return end if end <= start else max(end - 24 * 60, 0)


def _until_midnight(span: re.Match[str]) -> str:
    return f"{span[1]}:{span[2]}-24:00" if _minutes_past_midnight(span) else span[0]


def _small_hours(span: re.Match[str]) -> str:
    minutes = _minutes_past_midnight(span)
    return f"00:00-{minutes // 60:02}:{minutes % 60:02}" if minutes else _NO_SPAN
