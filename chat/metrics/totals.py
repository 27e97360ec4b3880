"""Reads the tallies back. Blocking.

This process's counts are saved first. Were they added to what is read, a save under way could have
them counted twice, and Prometheus takes a total that then falls for a restart.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from itertools import accumulate

from django.db.models import QuerySet, Sum

from agents import database
from chat.metrics.tallies import BUCKETS, save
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
        for name, label, value in _all().values_list("name", "label").annotate(total=Sum("value")):
            totals.by_name[name][label] += value
        return totals

    @classmethod
    def daily(cls, days: list[date]) -> list["Totals"]:
        totals = {day: cls() for day in days}
        saved = _all().filter(day__in=days).values_list("day", "name", "label", "value")
        for day, name, label, value in saved:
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


def _all() -> QuerySet[Tally]:
    database.write_in_turn(save)
    return Tally.objects.all()
