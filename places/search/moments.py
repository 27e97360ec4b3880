"""When a visitor wants a place to be open."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from places.hours import local_time
from places.search.sentence import Span

_CLOCKS = {"late": time(22, 30), "early": time(6, 30), "all_night": time(3, 30)}
_PARTS = {"open", "evening", "tomorrow", "until", *_CLOCKS}


@dataclass(frozen=True, slots=True)
class Moment:
    """A time on each place's own clock. With nothing set, it is now."""

    clock: time | None = None
    weekday: int | None = None
    tomorrow: bool = False

    def at(self, time_zone: str, now: datetime) -> datetime:
        if self.clock is None:
            return now
        local = local_time(time_zone, now)
        days = self.tomorrow if self.weekday is None else (self.weekday - local.weekday()) % 7
        return datetime.combine(local.date() + timedelta(days=days), self.clock, local.tzinfo)


def tells_time(span: Span) -> bool:
    return isinstance(span.meaning, time | int) or (
        isinstance(span.meaning, str) and span.meaning in _PARTS
    )


def read_moment(spans: Sequence[Span]) -> Moment | None:
    """A day alone, as in "a museum for Sunday", is too little to hide places for."""
    said = [span.meaning for span in spans]
    clocks = [meaning for meaning in said if isinstance(meaning, time)]
    clocks += [clock for part, clock in _CLOCKS.items() if part in said]
    if not clocks and "open" not in said:
        return None
    weekday = next((meaning for meaning in said if isinstance(meaning, int)), None)
    if clocks and "until" in said:
        clocks[0] = (datetime.combine(date.max, clocks[0]) - timedelta(minutes=1)).time()
    if "evening" in said:
        clocks.append(time(20))
    if weekday is not None or "tomorrow" in said:
        clocks.append(time(11))
    return Moment(clocks[0] if clocks else None, weekday, "tomorrow" in said)
