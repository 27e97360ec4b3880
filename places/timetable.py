"""A place's hours in words, for its page and for staff to check."""

from datetime import date, datetime
from itertools import groupby

from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from places import hours
from places.hours import special
from places.models import Place


def coming_week(place: Place, now: datetime) -> dict[date, list[str]]:
    """Seven days from the place's today, or nothing when the hours are unknown."""
    week = hours.week_hours(place.opening_hours, place.time_zone, now)
    return {day: _in_words(periods) for day, periods in week.items()}


def special_dates(place: Place, now: datetime) -> list[special.SpecialHours]:
    """Those that are not over yet."""
    today = hours.local_time(place.time_zone, now).date()
    return sorted(rule for rule in special.split(place.opening_hours)[1] if rule.last_day >= today)


def usual_week(place: Place, now: datetime) -> str:
    """`Mon–Fri: 08:00–17:00 · Sat–Sun: Closed`, and what holidays change of that."""
    week = hours.usual_hours(place.opening_hours, place.time_zone, now)
    parts = []
    for words, run in groupby(week, lambda weekday: _in_words(week[weekday])):
        days = [str(WEEKDAYS_ABBR[weekday]) for weekday in run]
        parts.append(f"{'–'.join(dict.fromkeys([days[0], days[-1]]))}: {', '.join(words)}")
    holidays = hours.usual_hours(place.opening_hours, place.time_zone, now, on_holidays=True)
    changed = (periods for weekday, periods in holidays.items() if periods != week[weekday])
    if (periods := next(changed, None)) is not None:
        parts.append(f"{_('Holidays')}: {', '.join(_in_words(periods))}")
    return " · ".join(parts)


def _in_words(periods: list[hours.Period]) -> list[str]:
    return [_period(period) for period in periods] or [_("Closed")]


def _period(period: hours.Period) -> str:
    if not period.certain:
        return _("Ask first")
    if period.is_all_day:
        return _("24 hours")
    span = f"{period.start:%H:%M}–{period.end:%H:%M}"
    return f"{span.removesuffix('–00:00')}+" if period.is_open_ended else span
