"""Which rows of a table are places, and the record that each gives."""

import re
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from django.utils.functional import lazy
from django.utils.translation import gettext

from places.attribution import OSM_CREDIT
from places.importing import fields, osm
from places.importing.cells import Cells
from places.importing.columns import (
    IGNORE,
    TRANSLATED_NAME,
    ColumnError,
    attribute_label,
    check_columns,
    describe,
    find_columns,
)
from places.importing.options import Options
from places.importing.progress import Progress
from places.importing.report import Note, Report
from places.importing.table import ImportFileError, Row, Table
from places.language import AnyText
from places.language import StaffText as _
from places.models.catalog import OPENSTREETMAP, Place

MAX_ROWS = 300_000
_SAMPLE_ROWS = 100
_PREVIEW_ROWS = 10

_TOTAL = re.compile(
    r"(?:(?:grand |sub)?total|sum|tổng(?: cộng| số)?|cộng)(?: ?:(?: ?\d.*)?)?", re.I
)
_SECTION_NUMBER = re.compile(r"[IVX]+\.?")  # Official lists number their districts so.
_MAX_LENGTHS = {field.name: field.max_length for field in Place._meta.fields if field.max_length}


@dataclass(slots=True)
class Record:
    """What a file says of one place. What it does not speak of is absent, and stays as it is."""

    fields: dict[str, Any]
    categories: list[str] | None = None
    # The attributes and "name:xx" that the file has columns for, in lower case. None means all.
    scope: frozenset[str] | None = None
    label: AnyText = ""

    def preview(self) -> dict[str, Any]:
        details = [f"{label}: {text}" for label, text in self.fields["attributes"].items()]
        return self.fields | {"categories": self.categories, "details": details}


class _SkippedRowError(Exception):
    """Its text says why."""


class RecordReader:
    """Each step takes the cells it understands from a row; those left over become attributes."""

    def __init__(self, table: Table, options: Options, report: Report) -> None:
        self.table, self.options, self.report = table, options, report
        rows = iter(table.rows)
        sample = list(islice(rows, _SAMPLE_ROWS))
        if not sample:
            raise ImportFileError(_("The file holds no places."))
        self.rows = chain(sample, rows)
        is_export = "placard_id" in table.columns
        self.is_osm = not is_export and (table.from_osm or any(osm.osm_id(r.cells) for r in sample))
        chosen = {column for _field, column in options.columns}
        misleading = osm.MISLEADING_COLUMNS - chosen if self.is_osm else set()
        header = [column for column in table.columns if column not in misleading]
        self.columns = find_columns(header, options.columns, sample)
        uses = describe(self.columns, table.columns, sample)
        check_columns(self.columns, uses, options.columns)
        report.columns = [] if self.is_osm else uses
        self.languages = {
            column: language[1]
            for field, columns in self.columns.items()
            if (language := TRANSLATED_NAME.fullmatch(field))
            for column in reversed(columns)
        }
        self.labels = {column: attribute_label(column) for column in table.columns}
        mentioned = frozenset(map(str.lower, [*self.labels.values(), *self.columns]))
        self.scope = None if self.is_osm else mentioned
        self._seen: set[str | int] = set()

    def read(self, progress: Progress) -> list[Record]:
        records: list[Record] = []
        for batch in progress.batches(gettext("Reading rows"), self.rows, self.table.size):
            records += filter(None, map(self._read_once, batch))
            if len(records) + len(self.report.skipped) > MAX_ROWS:
                raise ImportFileError(_("The file has more than %d rows. Split it.") % MAX_ROWS)
        if not records:
            raise ColumnError(lazy(self._why_none, str)(), "", self.report.columns)
        self.report.preview = [record.preview() for record in records[:_PREVIEW_ROWS]]
        return records

    def _why_none(self) -> str:
        return "\n".join([gettext("No row could be imported."), *self.report.lines()])

    def _read_once(self, row: Row) -> Record | None:
        cells = Cells(row, self.columns, self.report)
        osm_id = osm.osm_id(row.cells) if self.is_osm else ""
        ignored = cells.take_all(IGNORE)
        try:
            if len(row.cells) == 1 and any(map(_SECTION_NUMBER.fullmatch, ignored)):
                raise _SkippedRowError(_("a heading, not a place"))
            identity = osm_id or hash((frozenset(row.cells.items()), row.point))
            if row.fault or identity in self._seen:
                raise _SkippedRowError(row.fault or _("repeats an earlier one"))
            record = self._read(cells, osm_id)
        except _SkippedRowError as reason:
            self.report.skipped.append(Note(row.label, reason.args[0]))
            return None
        self._seen.add(identity)
        return record

    def _read(self, cells: Cells, osm_id: str) -> Record:
        row = cells.row
        place = fields.take_names(cells, self.languages)
        if not 0 < len(place["name"]) <= _MAX_LENGTHS["name"]:
            raise _SkippedRowError(_("the name is too long") if place["name"] else _("no name"))
        if self.is_osm and not osm.is_picture(row.cells.get("image", "")):
            row.cells.pop("image", None)
        categories = self._categories(cells, place["name"])
        place |= fields.take_address(cells)
        has_details = place.get("address") or categories or row.point or "placard_id" in row.cells
        if not has_details and _TOTAL.fullmatch(place["name"]):
            raise _SkippedRowError(_("a total, not a place"))
        place |= {"source": self.options.source, "source_id": ""}
        place |= fields.take_simple_fields(cells)
        place |= fields.take_location(cells, has_geometry=self.table.has_geometry)
        place |= fields.take_hours(cells)
        place |= fields.take_price(cells)
        place |= fields.take_phone(cells, place, is_typed=not (self.is_osm or place.get("id")))
        place |= self._origin(cells, place, osm_id)
        place["attributes"] = self._attributes(cells) | place.get("attributes", {})
        if osm_id and not place.get("city"):  # Most extracts leave it out; another may know it.
            place.pop("city", None)
        if self.options.category and not categories:
            categories = [self.options.category]
        return Record(_within_limits(cells, place), categories, self.scope, row.label)

    def _categories(self, cells: Cells, name: str) -> list[str] | None:
        if self.is_osm:
            return fields.take_categories(cells) + osm.take_categories(cells.row.cells, name)
        return fields.take_categories(cells) if cells.has_column_for("category") else None

    def _origin(self, cells: Cells, place: dict[str, Any], osm_id: str) -> dict[str, Any]:
        origin = {}
        source, source_id = cells.take("placard_source"), cells.take("placard_source_id")
        if place.get("id"):
            origin = {"source": source, "source_id": source_id}
        elif osm_id:
            origin = {"source": OPENSTREETMAP, "source_id": osm_id}
        credit = self.options.attribution or place.get("attribution")
        if credit or self.is_osm:
            origin["attribution"] = credit or OSM_CREDIT
        return origin

    def _attributes(self, cells: Cells) -> dict[str, str]:
        cells.take_all("id")
        return {
            self.labels[column]: text
            for column, text in cells.row.cells.items()
            if not column.startswith("@") and not (self.is_osm and osm.is_noise(column))
        }


def _within_limits(cells: Cells, place: dict[str, Any]) -> dict[str, Any]:
    for field in place.keys() & _MAX_LENGTHS.keys():
        if len(place[field]) > _MAX_LENGTHS[field]:
            reason = _("longer than %d characters") % _MAX_LENGTHS[field]
            cells.leave_out(field, place.pop(field), reason)
    return place
