"""Open or closed: the one answer behind cards, pages and the search filter."""

from collections.abc import Iterator
from datetime import date, datetime, time
from functools import lru_cache
from itertools import zip_longest
from typing import Literal, NamedTuple

from places.hours import holidays
from places.hours.schedule import CACHE_SIZE, DAY, Period, Schedule, read
from places.hours.zones import local_time

Status = Literal["open", "closed", "unknown"]

# A place that is open "till late" is taken to have closed by then.
_END_OF_NIGHT = time(6)


class OpeningState(NamedTuple):
    status: Status
    changes_at: datetime | None = None  # on the place's clock; None if not within a week


def opening_state(opening_hours: str, time_zone: str, at: datetime) -> OpeningState:
    """Whether a place is open at an aware moment. Missing or unreadable hours are unknown."""
    if not opening_hours:
        return OpeningState("unknown")
    now = local_time(time_zone, at)
    periods = _periods_around(opening_hours, now.date(), _holidays_for(opening_hours))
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
    has_no_end = period.end - clock > 7 * DAY or period.is_open_ended
    return OpeningState("open", None if has_no_end else period.end.replace(tzinfo=now.tzinfo))


def week_hours(opening_hours: str, time_zone: str, at: datetime) -> dict[date, list[Period]]:
    """Seven days from the place's today, or nothing when the hours are unknown."""
    return read(opening_hours).days(_week_from(time_zone, at), _holidays_for(opening_hours))


def usual_hours(
    opening_hours: str, time_zone: str, at: datetime, *, on_holidays: bool = False
) -> dict[int, list[Period]]:
    """The coming week as it would be with no special date, by weekday from Monday.

    None of its days is a holiday, or else all are.
    """
    usual = Schedule(read(opening_hours).usual, special=[])
    dates = _week_from(time_zone, at)
    week = usual.days(dates, holidays.Calendar(frozenset(dates if on_holidays else ())))
    return {day.weekday(): week[day] for day in sorted(week, key=date.weekday)}


def is_readable(opening_hours: str) -> bool:
    return read(opening_hours).usual is not None


def is_open_ended(opening_hours: str) -> bool:
    """Whether any of the hours, like `17:00+`, name no closing time."""
    schedule = read(opening_hours)
    dated = any("+" in rule.hours for rule in schedule.special)
    return dated or (schedule.usual is not None and schedule.usual.open_ends is not None)


def prepare(opening_hours: str) -> None:
    """Reads what `opening_state` needs of the database, so that it can run on the event loop."""
    _holidays_for(opening_hours)


def _week_from(time_zone: str, at: datetime) -> list[date]:
    today = local_time(time_zone, at).date()
    return [today + n * DAY for n in range(7)]


def _holidays_for(opening_hours: str) -> holidays.Calendar:
    return holidays.current() if read(opening_hours).heeds_holidays else holidays.NO_HOLIDAYS


@lru_cache(maxsize=CACHE_SIZE)
def _periods_around(
    opening_hours: str, today: date, calendar: holidays.Calendar
) -> tuple[Period, ...] | None:
    """From yesterday to over a week ahead, with periods that touch joined. None if unknown."""
    days = read(opening_hours).days([today + n * DAY for n in range(-1, 9)], calendar)
    joined: list[Period] = []
    for period in _with_late_nights([period for periods in days.values() for period in periods]):
        if joined and period.start <= joined[-1].end and period.certain == joined[-1].certain:
            last = max(joined[-1], period, key=lambda period: period.end)
            joined[-1] = last._replace(start=joined[-1].start)
        else:
            joined.append(period)
    return tuple(joined) if days else None


def _with_late_nights(periods: list[Period]) -> Iterator[Period]:
    """After an open end the status is unknown, until the morning or the next opening."""
    for period, following in zip_longest(periods, periods[1:]):
        yield period
        if period.is_open_ended:
            morning = datetime.combine(period.start.date() + DAY, _END_OF_NIGHT)
            end = min(morning, following.start) if following else morning
            if end > period.end:
                yield Period(period.end, end, certain=False)
