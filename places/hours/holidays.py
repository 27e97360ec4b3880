"""The catalog's holidays, kept in memory because cards are drawn where no query may be made."""

import time
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from django.apps import apps
from django.core.exceptions import SynchronousOnlyOperation

# How long a process may go on using the list after another has changed it.
FRESH_SECONDS = 2


class Calendar(NamedTuple):
    once: frozenset[date] = frozenset()
    yearly: frozenset[tuple[int, int]] = frozenset()  # month and day

    def has(self, day: date) -> bool:
        return day in self.once or (day.month, day.day) in self.yearly


NO_HOLIDAYS = Calendar()

_calendar = NO_HOLIDAYS
_read_at = float("-inf")


def current() -> Calendar:
    """On the event loop, this is the copy that was read along with the place at hand."""
    global _calendar, _read_at
    if time.monotonic() - _read_at > FRESH_SECONDS:
        with suppress(SynchronousOnlyOperation):
            _calendar, _read_at = _read(), time.monotonic()
    return _calendar


def expire() -> None:
    global _read_at
    _read_at = float("-inf")


def _read() -> Calendar:
    # By name, as the models import this package.
    holidays = list(apps.get_model("places", "Holiday").objects.all())
    days = [(day, holiday.every_year) for holiday in holidays for day in holiday.days]
    return Calendar(
        once=frozenset(day for day, every_year in days if not every_year),
        yearly=frozenset((day.month, day.day) for day, every_year in days if every_year),
    )
