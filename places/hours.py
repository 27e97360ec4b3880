"""Opening hours in OpenStreetMap syntax, read in the place's own time zone."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import Literal, NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from opening_hours import OpeningHours, State, validate

Status = Literal["open", "closed", "unknown"]

DAY = timedelta(days=1)
# A large catalog holds a few thousand distinct expressions, and a search may read them all.
CACHE_SIZE = 8192

_TIME_SPAN = re.compile(r"(\d\d):(\d\d)-(\d\d):(\d\d)")


class OpeningState(NamedTuple):
    status: Status
    changes_at: datetime | None = None  # on the place's clock; None if not within a week


class Period(NamedTuple):
    """A stretch of opening on the place's wall clock. It may end on the next day."""

    start: datetime
    end: datetime
    certain: bool  # "by appointment" is not

    @property
    def is_all_day(self) -> bool:
        return self.start.time() == time.min and self.end - self.start >= DAY


@dataclass(frozen=True)
class _Schedule:
    """An expression split at midnight.

    In the syntax, a rule for Saturday cancels the end of Friday's `18:00-02:00`, which nobody
    who writes hours intends. So each day's small hours are evaluated apart, as if they fell on
    the day whose rule gave them.
    """

    text: str
    until_midnight: OpeningHours
    small_hours: OpeningHours

    def periods_on(self, day: date) -> list[Period]:
        midnight = datetime.combine(day + DAY, time.min)
        periods = self._evaluate(self.until_midnight, day)
        spill = self._evaluate(self.small_hours, day)
        if periods and periods[-1].end == midnight and spill and spill[0].end < midnight:
            periods[-1] = periods[-1]._replace(end=spill[0].end + DAY)
        return periods

    def opens_within_a_year(self, day: date) -> bool:
        start = datetime.combine(day, time.min)
        intervals = self.until_midnight.intervals(start, start + 366 * DAY)
        return any(state != State.CLOSED for _start, _end, state, _comment in intervals)

    def _evaluate(self, hours: OpeningHours, day: date) -> list[Period]:
        midnight = datetime.combine(day, time.min)
        return [
            # A comment makes a rule uncertain unless the rule also says "open".
            Period(start, end, state == State.OPEN and (not note or f'open "{note}"' in self.text))
            for start, end, state, note in hours.intervals(midnight, midnight + DAY)
            if state != State.CLOSED
        ]


def opening_state(opening_hours: str, time_zone: str, at: datetime) -> OpeningState:
    """Whether a place is open at an aware moment. Missing or unreadable hours are unknown."""
    if not opening_hours:
        return OpeningState("unknown")
    now = local_time(time_zone, at)
    periods = _periods_around(opening_hours, now.date())
    if periods is None:
        return OpeningState("unknown")
    clock = now.replace(tzinfo=None)
    period = next((period for period in periods if period.end > clock), None)
    if period is None:
        return OpeningState("closed")
    if clock < period.start:
        opens = period.start.replace(tzinfo=now.tzinfo)
        return OpeningState("closed", opens if period.certain else None)
    if not period.certain:
        return OpeningState("unknown")
    has_no_end = period.end - clock > 7 * DAY or is_open_ended(opening_hours)
    return OpeningState("open", None if has_no_end else period.end.replace(tzinfo=now.tzinfo))


def week_hours(opening_hours: str, time_zone: str, at: datetime) -> dict[date, list[Period]]:
    """Seven days from the place's today, or nothing when the hours are unknown."""
    today = local_time(time_zone, at).date()
    schedule = _schedule(opening_hours)
    if schedule is None or _periods_around(opening_hours, today) is None:
        return {}
    return {day: schedule.periods_on(day) for day in (today + n * DAY for n in range(7))}


def is_readable(opening_hours: str) -> bool:
    return _schedule(opening_hours) is not None


def is_open_ended(opening_hours: str) -> bool:
    """`17:00+` names no closing time. It counts as open until midnight."""
    return opening_hours.endswith("+")


def local_time(time_zone: str, at: datetime) -> datetime:
    return at.astimezone(_zone(time_zone))


def time_zone_at(latitude: float, longitude: float) -> str:
    import tzfpy  # Its map takes 30 MB, which a process that saves no place can do without.

    return tzfpy.get_tz(longitude, latitude)


@lru_cache(maxsize=1024)
def _zone(name: str) -> ZoneInfo:
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        return ZoneInfo(settings.TIME_ZONE)


@lru_cache(maxsize=CACHE_SIZE)
def _schedule(opening_hours: str) -> _Schedule | None:
    text = opening_hours.strip("; \n")
    if not validate(text):
        return None
    canonical = str(OpeningHours(text))
    halves = [_TIME_SPAN.sub(half, canonical) for half in (_until_midnight, _small_hours)]
    if not all(map(validate, halves)):
        return None
    return _Schedule(text, OpeningHours(halves[0]), OpeningHours(halves[1]))


def _minutes_past_midnight(span: re.Match[str]) -> int:
    start, end = (int(span[n]) * 60 + int(span[n + 1]) for n in (1, 3))
    return end if end <= start else max(end - 24 * 60, 0)


def _until_midnight(span: re.Match[str]) -> str:
    return f"{span[1]}:{span[2]}-24:00" if _minutes_past_midnight(span) else span[0]


def _small_hours(span: re.Match[str]) -> str:
    minutes = _minutes_past_midnight(span)
    # The syntax has no empty span. `periods_on` ignores one that runs to the end of the day.
    return f"00:00-{minutes // 60:02}:{minutes % 60:02}" if minutes else "23:59-24:00"


@lru_cache(maxsize=CACHE_SIZE)
def _periods_around(opening_hours: str, today: date) -> tuple[Period, ...] | None:
    """From yesterday to over a week ahead, with periods that touch joined. None if unknown."""
    schedule = _schedule(opening_hours)
    if schedule is None:
        return None
    joined: list[Period] = []
    for offset in range(-1, 9):
        for period in schedule.periods_on(today + offset * DAY):
            if joined and period.start <= joined[-1].end and period.certain == joined[-1].certain:
                joined[-1] = joined[-1]._replace(end=max(joined[-1].end, period.end))
            else:
                joined.append(period)
    # "PH off" alone names no hours; it does not say that the place is always closed.
    says_closed = schedule.text.lower() in ("closed", "off")
    if joined or says_closed or schedule.opens_within_a_year(today):
        return tuple(joined)
    return None
