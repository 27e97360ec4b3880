"""Works out what an import changes. It only reads the database, so a dry run ends here."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext

from places.categories import CategoryFinder
from places.hours import time_zone_at
from places.ids import new_place_id
from places.importing import matching
from places.importing.matching import Fields
from places.importing.progress import Progress
from places.importing.records import Record
from places.importing.report import Note, Report
from places.language import AnyText, joined
from places.language import StaffText as _
from places.models.catalog import OPENSTREETMAP, SAMPLE, Place


class Change(NamedTuple):
    place_id: str
    fields: dict[str, Any]
    category_keys: Sequence[str] | None  # None if they stay
    edited_fields: Fields  # as they were when the change was worked out
    label: AnyText

    @property
    def is_update(self) -> bool:
        """A file that was only renamed gives its places another source, and that is no news."""
        return self.category_keys is not None or bool(self.fields.keys() - {"source"})


class Plan:
    def __init__(self, records: Sequence[Record], report: Report, progress: Progress) -> None:
        self.report = report
        self.new: list[Record] = []  # with ids, and keys for categories
        self.changes: list[Change] = []
        self.categories = CategoryFinder()

        step = gettext("Comparing with the catalog")
        progress.update(step)
        stored = Place.objects.order_by("pk").values(*matching.NEEDED_FIELDS).iterator()
        matches, self._ids = matching.match([record.fields for record in records], stored)
        for batch in progress.batches(step, self._once_each(records, matches), len(records)):
            places = Place.objects.rows_by_id([place_id for _record, place_id in batch if place_id])
            for record, place_id in batch:
                if place_id in places:
                    self._update(places[place_id], record)
                else:
                    self._create(record)
        report.created = len(self.new)
        for shown in report.preview:
            shown["categories"] = list(map(self.categories.name_for, shown["categories"] or ()))

        is_real = any(record.fields["source"] != SAMPLE for record in self.new)
        is_first = is_real and not Place.objects.exclude(source__in=["", SAMPLE]).exists()
        self.samples = Place.objects.published().filter(source=SAMPLE)
        if not is_first:
            self.samples = self.samples.none()
        if count := self.samples.count():
            report.remarks.append(_("Sample places unpublished: %d.") % count)

    def _once_each(
        self, records: Sequence[Record], matches: dict[int, str]
    ) -> Iterator[tuple[Record, str]]:
        """A row copied in an exported file brings the ids of the first along."""
        seen: set[str] = set()
        for position, record in enumerate(records):
            fields, place_id = record.fields, matches.get(position, "")
            osm_id = fields["source_id"] if fields["source"] == OPENSTREETMAP else ""
            ids = [known for known in (place_id, fields.get("id"), osm_id) if known]
            if seen.isdisjoint(ids):
                seen.update(ids)
                yield record, place_id
            else:
                reason = _("has the ids of an earlier row; empty placard_id for a new place")
                self.report.skipped.append(Note(record.label, reason))

    def _create(self, record: Record) -> None:
        fields = record.fields
        while not fields.get("id") or fields["id"] in self._ids:
            fields["id"] = new_place_id()
        self._ids.add(fields["id"])
        fields["time_zone"] = _time_zone(fields)
        record.categories = self._keys(record.categories or [])
        self.new.append(record)

    def _update(self, stored: Fields, record: Record) -> None:
        wanted = record.fields | _with_unmentioned(stored, record)
        if wanted.pop("id", ""):  # An exported row does not move its place to another list.
            del wanted["source"], wanted["source_id"]
        edited = stored["edited_fields"]
        if not wanted.get("time_zone"):
            wanted.pop("time_zone", None)
            has_moved = any(
                wanted.get(f, stored[f]) != stored[f] for f in ("latitude", "longitude")
            )
            if has_moved and edited.keys().isdisjoint(("latitude", "longitude", "time_zone")):
                wanted["time_zone"] = _time_zone(wanted)
        changes = {field: value for field, value in wanted.items() if value != stored[field]}
        kept = [field for field in changes if field in edited]
        changes = {field: value for field, value in changes.items() if field not in edited}
        keys = None
        if record.categories is not None and "categories" not in edited:
            keys = self._keys(record.categories)
            keys = None if set(keys) == set(stored["categories"]) else keys
        if kept:
            where = joined(record.label, ", ", ", ".join(kept))
            self.report.left_out.append(Note(where, _("staff have edited this in the admin")))
        change = Change(stored["id"], changes, keys, edited, record.label)
        if changes or keys is not None:
            self.changes.append(change)
        if change.is_update:
            self.report.updated += 1
        else:
            self.report.unchanged += 1

    def _keys(self, words: list[str]) -> list[str]:
        return list(dict.fromkeys(map(self.categories.key_for, words)))


def _with_unmentioned(stored: Fields, record: Record) -> dict[str, Any]:
    """Attributes and translated names stay when the file has no column for them."""
    if record.scope is None or "other_attributes" in record.scope:
        return {}
    return {
        field: {k: v for k, v in stored[field].items() if (prefix + k).lower() not in record.scope}
        | record.fields[field]
        for field, prefix in (("attributes", ""), ("names", "name:"))
        if field in record.fields
    }


def _time_zone(fields: Fields) -> str:
    if fields.get("time_zone") or fields.get("latitude") is None:
        return fields.get("time_zone", "")
    return time_zone_at(fields["latitude"], fields["longitude"])
