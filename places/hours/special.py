"""A place's hours for particular dates, such as Tết.

They end the text of its hours, as OpenStreetMap writes them: `7h-22h; 2027 Feb 05-2027 Feb 09 off`.
So whatever has that text has them too: search, cards, the API and exported files.
"""

import re
from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_DATE = rf"\d{{4}} (?:{'|'.join(_MONTHS)}) \d\d?"
# Hours follow the dates directly. A rule that also names weekdays is part of the usual hours.
_RULE = re.compile(rf"({_DATE})(?: ?- ?({_DATE}))?:? (off|closed|\d\d:[\d:,+-]+)")


class SpecialHours(NamedTuple):
    first_day: date
    last_day: date
    hours: str  # "off" or "08:00-12:00"

    @property
    def spans(self) -> list[tuple[str, str]]:
        """When it opens and closes; none if it stays closed."""
        return re.findall(r"([\d:]+)-?([\d:]*)", self.hours)

    def __str__(self) -> str:
        days = dict.fromkeys([self.first_day, self.last_day])
        dates = "-".join(f"{day.year:04} {_MONTHS[day.month - 1]} {day.day:02}" for day in days)
        return f"{dates} {self.hours}"


def split(opening_hours: str) -> tuple[str, list[SpecialHours]]:
    """The usual hours, as typed, and the special ones. Of those, a later one wins."""
    rules = opening_hours.split(";")
    special: list[SpecialHours] = []
    while rules and (rule := _read(rules[-1].strip())):
        special.insert(0, rule)
        rules.pop()
    return ";".join(rules), special


def join(usual: str, special: Iterable[SpecialHours]) -> str:
    return "; ".join(filter(None, [usual, *map(str, special)]))


def _read(rule: str) -> SpecialHours | None:
    match = _RULE.fullmatch(rule)
    if match is None:
        return None
    try:
        first, last = _date(match[1]), _date(match[2] or match[1])
    except ValueError:
        return None
    return SpecialHours(first, last, match[3]) if first <= last else None


def _date(text: str) -> date:
    year, month, day = text.split()
    return date(int(year), _MONTHS.index(month) + 1, int(day))
