"""Reads the tallies back."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from django.db.models import Sum

from chat.metrics.tallies import BUCKETS, rest_of_totals
from chat.models import Tally


@dataclass(frozen=True, slots=True)
class Histogram:
    cumulative: list[int]  # one count for each of BUCKETS
    seconds: float

    @property
    def count(self) -> int:
        return self.cumulative[-1]

    @property
    def mean(self) -> float | None:
        return self.seconds / self.count if self.count else None


class Totals:
    """Every metric's sum over some days."""

    def __init__(self) -> None:
        self.by_name: defaultdict[str, Counter[str]] = defaultdict(Counter)

    @classmethod
    def ever(cls) -> "Totals":
        totals = cls()
        saved = Tally.objects.values_list("name", "label").annotate(total=Sum("value"))
        with rest_of_totals() as unsaved:
            rows = [*saved, *((name, label, v) for (_, name, label), v in unsaved.items())]
        for name, label, value in rows:
            totals.by_name[name][label] += value
        return totals

    @classmethod
    def daily(cls, days: list[date]) -> list["Totals"]:
        totals = {day: cls() for day in days}
        saved = Tally.objects.filter(day__in=days).values_list("day", "name", "label", "value")
        with rest_of_totals() as unsaved:
            rows = [*saved, *((*key, value) for key, value in unsaved.items())]
        for day, name, label, value in rows:
            if day in totals:
                totals[day].by_name[name][label] += value
        return list(totals.values())

    @classmethod
    def sum(cls, parts: Iterable["Totals"]) -> "Totals":
        totals = cls()
        for part in parts:
            for name, counts in part.by_name.items():
                totals.by_name[name].update(counts)
        return totals

    def count(self, name: str) -> int:
        return self.by_name[name].total()

    def histogram(self, name: str, label: str = "") -> Histogram:
        counts = (self.by_name[name][f"{label}:{bound}"] for bound in BUCKETS)
        return Histogram(
            list(accumulate(counts)), self.by_name[f"{name}_milliseconds"][label] / 1000
        )

    def replies(self, status: str) -> Histogram:
        return self.histogram("reply_seconds", status)

    def tokens(self, status: str) -> int:
        by_label = self.by_name["tokens"]
        return sum(count for label, count in by_label.items() if f":{status}:" in label)
