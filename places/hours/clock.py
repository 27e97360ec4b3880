"""What the two times of a span mean, on a 12-hour or a 24-hour clock."""

from typing import NamedTuple

HOUR = 60
NOON = 12 * HOUR
DAY = 24 * HOUR


class UnclearError(ValueError):
    """The text has no meaning, or more than one."""


class Time(NamedTuple):
    minutes: int  # as written: 10pm is 600
    part: str = ""  # of the day: "am", "pm", "morning", "midday", "evening" or "night"
    is_padded: bool = False  # 05:00
    is_bare: bool = False  # 5, and not 5h or 5:00

    @property
    def settled(self) -> int | None:
        """Minutes since midnight, if this time says by itself which half of the day it is in."""
        if self.minutes >= 13 * HOUR or self.minutes < HOUR:
            return self.minutes
        on_dial = self.minutes % NOON
        match self.part:
            case "am" | "morning":
                return on_dial
            case "pm":
                return on_dial + NOON
            case "midday":  # 11h trưa, 1h trưa
                return self.minutes if self.minutes >= 10 * HOUR else self.minutes + NOON
            case "evening":  # 12h tối is midnight
                return self.minutes + NOON
            case "night":  # 11h đêm, 2h đêm
                return self.minutes + NOON if self.minutes >= 6 * HOUR else self.minutes
        return self.minutes if self.is_padded else None


def span(start: Time, end: Time, *, on_24_hour_clock: bool) -> tuple[int, int]:
    """Minutes since the midnight before it starts. Other spans may have shown which clock it is."""
    opens, closes = start.settled, end.settled
    if opens is None:
        opens = _start_before(start, end)
    if closes is None:
        closes = _end_after(opens, start, end, on_24_hour_clock)
    opens %= DAY
    return opens, closes if closes > opens else closes + DAY


def _start_before(start: Time, end: Time) -> int:
    closes = end.settled
    if closes is None or not end.part or closes <= NOON or end.minutes >= 13 * HOUR:
        if end.part == "am" and closes is not None and closes < start.minutes < NOON:
            raise UnclearError  # 10-2am
        return start.minutes
    if start.minutes + NOON >= closes:
        return start.minutes  # 9-5pm
    # "5-10pm" is an evening, but "7h-10h tối" may well be a whole day.
    if start.minutes < (7 if end.part == "pm" else 5) * HOUR:
        return start.minutes + NOON
    raise UnclearError


def _end_after(opens: int, start: Time, end: Time, on_24_hour_clock: bool) -> int:
    if opens >= NOON and start.part:  # 5pm-11, 9pm-2
        later = (end.minutes, end.minutes + NOON, end.minutes + DAY)
        return next(minutes for minutes in later if minutes > opens)
    if opens >= 13 * HOUR:
        if opens < end.minutes + NOON <= DAY and opens < 18 * HOUR and end.minutes > 6 * HOUR:
            raise UnclearError  # 17h-10h
        return end.minutes
    if end.minutes > opens:
        if end.is_bare and not on_24_hour_clock and end.minutes < NOON:
            raise UnclearError  # 7-11
        if opens < 4 * HOUR and start.settled is None and not on_24_hour_clock:
            raise UnclearError  # 2h-5h
        return end.minutes
    if opens >= 6 * HOUR and end.minutes >= 4 * HOUR and not on_24_hour_clock:
        return end.minutes + NOON  # 9-5
    if end.minutes < 4 * HOUR and on_24_hour_clock:
        return end.minutes
    raise UnclearError  # 10h-2h
