from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.utils.translation import gettext as _

EXAMPLES_PER_REASON = 5


class Note(NamedTuple):
    where: str
    reason: str


@dataclass
class Report:
    """What an import did, or would do."""

    created: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[Note] = field(default_factory=list)  # whole rows
    left_out: list[Note] = field(default_factory=list)  # single values of rows that were imported
    unreadable_hours: int = 0
    samples_unpublished: int = 0

    def lines(self) -> Iterator[str]:
        counts = vars(self) | {"skipped": len(self.skipped)}
        yield (
            _(
                "%(created)d created, %(updated)d updated, %(unchanged)d unchanged, "
                "%(skipped)d skipped."
            )
            % counts
        )
        yield from _by_reason(_("Skipped"), self.skipped)
        yield from _by_reason(_("Value left out"), self.left_out)
        if self.unreadable_hours:
            yield (
                _("Opening hours that are shown as typed and count as unknown: %d.")
                % self.unreadable_hours
            )
        if self.samples_unpublished:
            yield _("Sample places unpublished: %d.") % self.samples_unpublished


def _by_reason(heading: str, notes: list[Note]) -> Iterator[str]:
    places: dict[str, list[str]] = {}
    for where, reason in notes:
        places.setdefault(reason, []).append(where)
    for reason, wheres in places.items():
        more = "; …" if len(wheres) > EXAMPLES_PER_REASON else ""
        examples = "; ".join(wheres[:EXAMPLES_PER_REASON])
        yield f"{heading} ({len(wheres)}), {reason}: {examples}{more}"
