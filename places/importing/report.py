from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from places.language import AnyText


class Note(NamedTuple):
    where: AnyText
    reason: AnyText


class ColumnUse(NamedTuple):
    column: str
    field: str
    example: str


class Problem(NamedTuple):
    heading: str
    examples: list[str]


@dataclass
class Report:
    """What an import did, or would do."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Note] = field(default_factory=list)  # whole rows
    left_out: list[Note] = field(default_factory=list)  # single values of rows that were imported
    doubts: list[Note] = field(default_factory=list)  # values that were imported
    remarks: list[AnyText] = field(default_factory=list)
    columns: list[ColumnUse] = field(default_factory=list)
    preview: list[dict[str, Any]] = field(default_factory=list)  # the first places, as read

    def summary(self) -> str:
        counts = vars(self) | {"skipped": len(self.skipped)}
        return (
            _(
                "%(created)d created, %(updated)d updated, %(unchanged)d unchanged, "
                "%(skipped)d skipped."
            )
            % counts
        )

    def problems(self, examples: int | None) -> Iterator[Problem]:
        """The notes by reason, each with so many examples, or with all."""
        kinds = (
            (_("Skipped"), self.skipped),
            (_("Value left out"), self.left_out),
            (_("Worth a look"), self.doubts),
        )
        for kind, notes in kinds:
            by_reason: dict[AnyText, list[AnyText]] = {}
            for where, reason in notes:
                by_reason.setdefault(reason, []).append(where)
            for reason, wheres in by_reason.items():
                shown = list(map(str, wheres[:examples]))
                more = ["…"] if len(shown) < len(wheres) else []
                yield Problem(f"{kind} ({len(wheres)}), {reason}", shown + more)

    def lines(self, examples: int | None = 5) -> Iterator[str]:
        yield self.summary()
        for heading, wheres in self.problems(examples):
            yield f"{heading}: {'; '.join(wheres)}"
        yield from map(str, self.remarks)
