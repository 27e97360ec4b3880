"""A day and a time as one value."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

import regex
from django.utils.translation import gettext as _

from agents.understanding.corrections import standing
from agents.understanding.dates import Date
from agents.understanding.rules import read
from agents.understanding.times import Part, Time, moments_from_now, parts_named
from agents.understanding.values import JSON, Context, Found, only_value, positions_of

_FORMAT = "%Y-%m-%dT%H:%M"
_ISO = regex.compile(r"[12]\d{3}-\d\d-\d\d[T ]\d\d:\d\d\S*")
_DAWN = "05:00"


@dataclass(frozen=True)
class DateTime:
    """What was said earlier completes a message that gives only the other half."""

    day: str = ""
    time: str = ""

    hint = "a local date and time as YYYY-MM-DDTHH:MM"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        message = read(text)
        if soon := list(moments_from_now(message, context, asked)):
            return [message.found(match, moment.strftime(_FORMAT)) for match, moment in soon]
        every_day = Date().find(text, context, asked=False)
        dated = positions_of(every_day)
        times = [
            t for t in Time().find(text, context, asked=asked) if dated.isdisjoint(t.positions)
        ]
        times = standing(text, [time for time in times if time.explicit] or times)
        if not (days := standing(text, every_day)):
            if self.day:
                return [replace(time, value=f"{self.day}T{time.value}") for time in times]
            return [_next(time, context) for time in times]
        if self.time and not times:
            return [replace(day, value=f"{day.value}T{self.time}") for day in days]
        if len(days) != len(times):
            days = [min(days, key=lambda day: abs(day.start - time.start)) for time in times]
        return [_joined(text, *pair) for pair in zip(days, times, strict=True)]

    def check(self, value: JSON, context: Context) -> JSON:
        error = _("This is not a date with a time.")
        if not (isinstance(value, str) and _ISO.fullmatch(value)):
            return only_value(self, value, context, error)
        try:
            moment = datetime.fromisoformat(value)
        except ValueError:
            raise ValueError(error) from None
        return (moment.astimezone(context.now.tzinfo) if moment.tzinfo else moment).strftime(
            _FORMAT
        )

    def show(self, value: JSON, language: str) -> str:
        day, time = value.split("T")
        return f"{Date().show(day, language)}, {time}"


def _next(time: Found, context: Context) -> Found:
    """With no day given, the next time the clock shows it is only a guess."""
    day = context.now.date() + timedelta(time.value < f"{context.now:%H:%M}")
    return replace(time, value=f"{day}T{time.value}", sure=False)


def calendar_day(text: str, day: Found, time: Found) -> str:
    """Midnight tonight falls on tomorrow's date."""
    is_night = not {Part.EVENING, Part.NIGHT}.isdisjoint(parts_named(read(text)).values())
    is_after_midnight = is_night and time.value < _DAWN and day.value < date.max.isoformat()
    return str(date.fromisoformat(day.value) + timedelta(is_after_midnight))


def _joined(text: str, day: Found, time: Found) -> Found:
    value = f"{calendar_day(text, day, time)}T{time.value}"
    start, end = min(day.start, time.start), max(day.end, time.end)
    return Found(value, text[start:end], start, end, day.sure and time.sure, parts=(day, time))
