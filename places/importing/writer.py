"""Stores a plan, all or nothing, without keeping SQLite's one write lock from the chat.

1. New places, their categories and their search entries go in a batch at a time, as `staged`
   rows that nobody sees.
2. One transaction reveals them and updates the places that changed. That is the import.
3. If many places changed, their search entries follow, a batch at a time.

Whatever a killed process leaves of step 1 or 3, the next import clears up first.
"""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.db import DatabaseError, connection, models, transaction
from django.utils.translation import gettext

from places.importing.plan import Change, Plan
from places.importing.progress import BATCH_SIZE, Progress, batches
from places.importing.records import Record
from places.importing.report import Note
from places.importing.statements import Statements
from places.language import StaffText as _
from places.models import Category, Place, SearchEntry
from places.search.entries import entries_of, prepare_entry, write_entries
from places.search.index import Entry
from places.search.upkeep import announce_changes
from places.signals import places_changed

# SQLite has no queue: a waiting writer looks again every 100 ms, and must find the lock free.
_SECONDS_BETWEEN_TURNS = 0.12
# Each batch rewrites pages all over the indexes, so the more it holds, the less a row costs.
_STAGED_A_TURN = 5000
_SQLITE_CACHE_KIB = 64_000

Rows = list[tuple[Any, ...]]


def write(plan: Plan, progress: Progress) -> None:
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KIB}")
    writer = _Writer(progress)
    writer.discard_staged()
    try:
        writer.stage(plan)
        writer.commit(plan)
    except BaseException:
        with suppress(DatabaseError):
            writer.discard_staged()
        raise
    try:
        writer.catch_up_index()
    except (DatabaseError, KeyboardInterrupt):
        plan.report.remarks.append(
            _("The places were saved, but search has not caught up. Import the file again.")
        )


class _Writer:
    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._places = Statements(Place)
        self._links = Statements(Place.categories.through)
        self._next_turn_at = 0.0

    def stage(self, plan: Plan) -> None:
        plan.categories.save_new(staged=True)
        plan.new.sort(key=lambda record: record.fields["id"])  # Indexes then grow at one end.
        step = gettext("Writing places")
        for batch in self._progress.batches(step, plan.new, len(plan.new), _STAGED_A_TURN):
            self._stage(batch)

    def commit(self, plan: Plan) -> None:
        if not plan.new and not plan.changes:
            return
        self._progress.update(gettext("Publishing"))
        is_large = len(plan.changes) > BATCH_SIZE
        hidden = [r.fields["id"] for r in plan.new if not r.fields.get("published", True)]
        updates = self._updates(plan.changes, needs_indexing=is_large)
        with self._turn():
            if len(changes := self._still_wanted(plan)) < len(plan.changes):
                updates = self._updates(changes, needs_indexing=is_large)
            plan.samples.update(published=False)
            Category._base_manager.filter(staged=True).update(staged=False)
            Place._base_manager.filter(staged=True).update(staged=False, published=True)
            self._places.update(("published",), [(False, place_id) for place_id in hidden])
            for fields, rows in updates.items():
                self._places.update(fields, rows)
            relinked = {c.place_id: c.category_keys for c in changes if c.category_keys is not None}
            self._links.delete("place", list(relinked))
            links = [(place_id, key) for place_id, keys in relinked.items() for key in keys]
            self._links.insert(("place", "category"), links)
            places_changed.send(Place, ids=[] if is_large else [c.place_id for c in changes])
            announce_changes()

    def catch_up_index(self) -> None:
        ids = _ids(Place.objects.filter(needs_indexing=True))
        for batch in self._progress.batches(gettext("Updating search"), ids, len(ids)):
            with self._turn():
                Place.objects.filter(pk__in=batch).update(needs_indexing=False)
                entries = set(entries_of(batch))
                old = SearchEntry.objects.filter(place__in=batch).values_list(*Entry._fields)
                write_entries(list(entries.difference(old)), replace=True)
        if ids:
            announce_changes()

    def discard_staged(self) -> None:
        ids = _ids(Place._base_manager.filter(staged=True))
        for batch in self._progress.batches(
            gettext("Clearing an unfinished import"), ids, len(ids)
        ):
            with self._turn():
                SearchEntry.objects.filter(place__in=batch).delete()
                self._links.delete("place", batch)
                self._places.delete("id", batch)
        for batch in batches(_ids(Category._base_manager.filter(staged=True))):
            with self._turn():
                Statements(Category).delete("key", batch)

    def _stage(self, records: list[Record]) -> None:
        blank, unseen = self._places.defaults(), {"staged": True, "published": False}
        rows = [tuple((blank | self._places.adapt(r.fields) | unseen).values()) for r in records]
        links = [(r.fields["id"], key) for r in records for key in r.categories or ()]
        entries = [prepare_entry(r.fields, r.categories or ()) for r in records]
        with self._turn():
            self._places.insert(tuple(blank), rows)
            self._links.insert(("place", "category"), links)
            write_entries(entries)

    def _updates(self, changes: list[Change], **more: Any) -> dict[tuple[str, ...], Rows]:
        updates: dict[tuple[str, ...], Rows] = defaultdict(list)
        more = {field: value for field, value in more.items() if value}
        for change in sorted(changes, key=lambda change: change.place_id):
            if fields := self._places.adapt(change.fields) | more:
                updates[tuple(fields)].append((*fields.values(), change.place_id))
        return updates

    def _still_wanted(self, plan: Plan) -> list[Change]:
        """Leaves out places that staff have edited or deleted since the plan was made."""
        if not plan.changes:
            return []
        present = set(Place._base_manager.values_list("pk", flat=True))
        edited = dict(Place.objects.exclude(edited_fields={}).values_list("pk", "edited_fields"))
        changes = []
        for change in plan.changes:
            if (
                change.place_id in present
                and edited.get(change.place_id, {}) == change.edited_fields
            ):
                changes.append(change)
            elif change.is_update:
                plan.report.updated -= 1
                reason = _("staff changed this place during the import")
                plan.report.skipped.append(Note(change.label, reason))
        return changes

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if connection.vendor == "sqlite":
            time.sleep(max(self._next_turn_at - time.monotonic(), 0))
        with transaction.atomic():
            yield
        self._next_turn_at = time.monotonic() + _SECONDS_BETWEEN_TURNS


def _ids(rows: models.QuerySet[Any]) -> list[str]:
    return list(rows.order_by("pk").values_list("pk", flat=True))
