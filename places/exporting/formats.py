import codecs
import csv
from collections.abc import Callable
from typing import IO, Any, NamedTuple

import orjson
from django.utils.translation import gettext as _

from places import formulas
from places.exporting.rows import Rows

_LONGEST_EXCEL_CELL = 32_767


class ExportError(Exception):
    """The catalog does not fit the format. The message says why."""


def write_geojson(file: IO[bytes]) -> None:
    rows, separator = Rows(), b"\n"
    file.write(b'{"type":"FeatureCollection","features":[')
    for row in rows:
        point = [row.pop("longitude"), row.pop("latitude")]
        feature = {
            "type": "Feature",
            "id": row["placard_id"],
            "geometry": None if None in point else {"type": "Point", "coordinates": point},
            "properties": row,
        }
        file.write(separator + orjson.dumps(feature))
        separator = b",\n"
    file.write(b"\n]}\n")


def write_csv(file: IO[bytes]) -> None:
    def cell(value: Any) -> Any:
        return formulas.escape(value) if isinstance(value, str) else _yes_or_no(value)

    rows = Rows()
    writer = csv.writer(codecs.getwriter("utf-8-sig")(file))  # Excel knows UTF-8 by its BOM.
    writer.writerow(map(cell, rows.columns))
    writer.writerows(map(cell, map(row.get, rows.columns)) for row in rows)


def write_xlsx(file: IO[bytes]) -> None:
    from openpyxl import Workbook  # slow to load, and most processes never need it
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell

    def cell(value: Any) -> Any:
        if not isinstance(value, str):
            return _yes_or_no(value)
        if len(value) > _LONGEST_EXCEL_CELL:
            raise ExportError(
                _("“%s…” is too long for a cell in Excel. Export CSV or GeoJSON.") % value[:40]
            )
        if not value:
            return None
        text = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub("", value))
        # Text now, whatever it starts with, and still text after someone edits it.
        text.data_type, text.number_format = "s", "@"
        return text

    rows, workbook = Rows(), Workbook(write_only=True)
    sheet = workbook.create_sheet("Places")
    sheet.freeze_panes = "C2"
    sheet.column_dimensions["B"].width = 40
    try:
        sheet.append(list(map(cell, rows.columns)))
        for row in rows:
            sheet.append([cell(row.get(column)) for column in rows.columns])
    finally:
        sheet.close()
    workbook.save(file)


def _yes_or_no(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


class Format(NamedTuple):
    write: Callable[[IO[bytes]], None]
    content_type: str


FORMATS = {
    "geojson": Format(write_geojson, "application/geo+json"),
    "csv": Format(write_csv, "text/csv; charset=utf-8"),
    "xlsx": Format(write_xlsx, "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"),
}
