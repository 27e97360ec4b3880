"""From rows of text to the fields of places."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from places.attribution import OSM_CREDIT
from places.importing import osm, values
from places.importing.columns import TRANSLATED_NAME, check_columns, find_columns
from places.importing.report import Note, Report
from places.importing.table import Point, Row, Table, one_line
from places.models.catalog import OPENSTREETMAP, Place

# Fields that come from one cell: the file's field → (the model's field, its reader, when empty).
_SIMPLE_FIELDS: dict[str, tuple[str, Callable[[str], Any], Any]] = {
    "id": ("source_id", one_line, ""),
    "district": ("district", one_line, ""),
    "city": ("city", one_line, ""),
    "website": ("website", values.website, ""),
    "photo": ("photo_url", values.photo_url, ""),
    "rating": ("rating", values.rating, None),
    "rating_count": ("rating_count", values.count, None),
    "opening_hours": ("opening_hours", values.opening_hours, ""),
    "time_zone": ("time_zone", values.time_zone, ""),
    "description": ("description", str, ""),
    "attribution": ("attribution", one_line, ""),
    "published": ("published", values.yes_or_no, True),
}
_TOTALS = {"total", "grand total", "tổng", "tổng cộng", "tổng số"}
_MAX_LENGTHS = {field.name: field.max_length for field in Place._meta.fields if field.max_length}


@dataclass(slots=True)
class Record:
    """What a file says of one place. What it does not speak of is absent, and stays as it is."""

    fields: dict[str, Any]
    categories: list[str] | None = None


class RecordReader:
    """Each step takes the cells it understands from a row; those left over become attributes."""

    def __init__(
        self, table: Table, chosen: Mapping[str, str], source: str, attribution: str, report: Report
    ) -> None:
        self.table, self.source, self.attribution, self.report = table, source, attribution, report
        self.is_osm = osm.is_osm(table)
        misleading = osm.MISLEADING_COLUMNS - set(chosen.values()) if self.is_osm else set()
        self.columns = find_columns((c for c in table.columns if c not in misleading), chosen)
        check_columns(self.columns, table.columns, chosen)
        self.languages = {
            column: language[1]
            for field, columns in self.columns.items()
            if (language := TRANSLATED_NAME.fullmatch(field))
            for column in reversed(columns)
        }

    def __iter__(self) -> Iterator[Record]:
        seen = set()
        for row in self.table.rows:
            osm_id = osm.osm_id(row.cells) if self.is_osm else ""
            self._take_all(row, "ignore")
            identity = osm_id or (*row.cells.items(), row.point)
            if row.fault:
                self.report.skipped.append(Note(row.label, row.fault))
            elif identity in seen:
                self.report.skipped.append(Note(row.label, _("repeats an earlier one")))
            elif record := self._read(row, osm_id):
                seen.add(identity)
                yield record

    def _read(self, row: Row, osm_id: str) -> Record | None:
        fields = self._names(row)
        if not 0 < len(fields["name"]) <= _MAX_LENGTHS["name"]:
            reason = _("the name is too long") if fields["name"] else _("no name")
            self.report.skipped.append(Note(row.label, reason))
            return None
        if self.is_osm and not osm.is_picture(row.cells.get("image", "")):
            row.cells.pop("image", None)
        fields |= {"source": self.source, "source_id": ""}
        for step in (self._simple_fields, self._address, self._location, self._phone, self._price):
            fields |= step(row)
        categories = self._categories(row, fields["name"])
        if fields["name"].casefold().rstrip(":") in _TOTALS and not (
            fields.get("address") or categories
        ):
            self.report.skipped.append(Note(row.label, _("a total, not a place")))
            return None
        fields["attributes"] = self._attributes(row)
        if osm_id:
            fields |= {"source": OPENSTREETMAP, "source_id": osm_id}
            if not fields.get("city"):  # Most extracts leave it out; another may have known it.
                fields.pop("city", None)
        if credit := self.attribution or fields.get("attribution") or (self.is_osm and OSM_CREDIT):
            fields["attribution"] = credit
        return Record(self._within_limits(row, fields), categories)

    def _names(self, row: Row) -> dict[str, Any]:
        names = {
            language: one_line(row.cells.pop(column))
            for column, language in self.languages.items()
            if column in row.cells
        }
        name = one_line(self._take(row, "name"))
        name = name or names.get("vi") or names.get("en") or next(iter(names.values()), "")
        fields: dict[str, Any] = {"name": name}
        if self.languages:
            fields["names"] = names
        if "other_names" in self.columns:
            others = _split(self._take_all(row, "other_names"), "[;\n]")
            fields["other_names"] = "\n".join(other for other in others if other != name)
        return fields

    def _simple_fields(self, row: Row) -> dict[str, Any]:
        fields = {}
        for field, (model_field, read, empty) in _SIMPLE_FIELDS.items():
            if field in self.columns:
                column = next((c for c in self.columns[field] if c in row.cells), "")
                text = row.cells.pop(column, "")
                try:
                    fields[model_field] = read(text) if text else empty
                except ValueError as error:
                    self._leave_out(row, column, text, str(error))
        return fields

    def _address(self, row: Row) -> dict[str, Any]:
        parts = ("address", "house_number", "street", "ward")
        if not any(part in self.columns for part in parts):
            return {}
        whole, number, street, ward = (self._take(row, part) for part in parts)
        address = ", ".join(_split([whole], ",?\n"))
        if street and street not in address:
            address = ", ".join(filter(None, [address, f"{number} {street}".strip()]))
        if ward and ward not in address.partition(",")[2]:
            address = ", ".join(filter(None, [address, ward]))
        return {"address": one_line(address)}

    def _location(self, row: Row) -> dict[str, Any]:
        parts = ("latitude", "longitude", "coordinates")
        if not self.table.has_geometry and not any(part in self.columns for part in parts):
            return {}
        latitude, longitude, both = (self._take(row, part) for part in parts)
        point: Point | None = row.point
        try:
            if point is None and (latitude or longitude):
                point = values.degrees(latitude), values.degrees(longitude)
            elif point is None and both:
                point = values.point(both)
            if point is None or point == (0, 0):  # Geocoders write 0, 0 when they find nothing.
                return {"latitude": None, "longitude": None}
            values.check_point(*point)
        except ValueError as error:
            columns = ", ".join(self.columns[part][0] for part in parts if part in self.columns)
            typed = ", ".join(map(str, row.point or filter(None, (latitude, longitude, both))))
            self._leave_out(row, "geometry" if row.point else columns, typed, str(error))
            return {}
        return {"latitude": round(point[0], 7), "longitude": round(point[1], 7)}

    def _phone(self, row: Row) -> dict[str, Any]:
        if "phone" not in self.columns:
            return {}
        return {"phone": "; ".join(dict.fromkeys(map(values.phone, self._take_all(row, "phone"))))}

    def _price(self, row: Row) -> dict[str, Any]:
        for column in self.columns.get("price", []):
            if level := values.price_level(row.cells.get(column, "")):
                del row.cells[column]
                return {"price_level": level}
        return {"price_level": None} if "price" in self.columns else {}

    def _categories(self, row: Row, name: str) -> list[str] | None:
        if "category" not in self.columns and not self.is_osm:
            return None
        words = _split([self._take(row, "category")], "[;,|\n]")
        return words + osm.take_categories(row.cells, name) if self.is_osm else words

    def _attributes(self, row: Row) -> dict[str, str]:
        self._take_all(row, "id")
        # Staff edit attributes as lines of "label: value", so a label cannot hold ": ".
        return {
            column.replace(": ", " ").removesuffix(":"): text
            for column, text in row.cells.items()
            if not column.startswith("@") and not (self.is_osm and osm.is_noise(column))
        }

    def _within_limits(self, row: Row, fields: dict[str, Any]) -> dict[str, Any]:
        for field in fields.keys() & _MAX_LENGTHS.keys():
            if len(fields[field]) > _MAX_LENGTHS[field]:
                reason = _("longer than %d characters") % _MAX_LENGTHS[field]
                self._leave_out(row, field, fields.pop(field), reason)
        return fields

    def _take(self, row: Row, field: str) -> str:
        for column in self.columns.get(field, ()):
            if column in row.cells:
                return row.cells.pop(column)
        return ""

    def _take_all(self, row: Row, field: str) -> list[str]:
        return [row.cells.pop(c) for c in self.columns.get(field, ()) if c in row.cells]

    def _leave_out(self, row: Row, column: str, text: str, reason: str) -> None:
        where = f"{row.label}, {column} “{one_line(text)[:40]}”"
        self.report.left_out.append(Note(where, reason))


def _split(cells: list[str], separator: str) -> list[str]:
    pieces = (one_line(piece) for cell in cells for piece in re.split(separator, cell))
    return list(dict.fromkeys(filter(None, pieces)))
