"""A time of day in a zone, across changes of the clock."""

from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

_GRACE = timedelta(hours=1)  # for one that is due just before midnight


def next_after(now: datetime, at: time, zone: str) -> datetime:
    today = now.astimezone(ZoneInfo(zone)).date()
    moments = (_on(today + timedelta(days=days), at, zone) for days in range(3))
    return next(moment for moment in moments if moment > now)


def day_owed(now: datetime, at: time, zone: str) -> date | None:
    """Whose update may go out now. A day that has passed is not made up for."""
    today = now.astimezone(ZoneInfo(zone)).date()
    if _on(today, at, zone) <= now:
        return today
    yesterday = today - timedelta(days=1)
    return yesterday if now - _on(yesterday, at, zone) < _GRACE else None


def _on(day: date, at: time, zone: str) -> datetime:
    return datetime.combine(day, at, ZoneInfo(zone)).astimezone(UTC)
