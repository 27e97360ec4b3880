"""What every reader makes of a file: rows of text under column names."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from places.language import AnyText

Point = tuple[float, float]  # latitude, longitude

# Zero-width and control characters come along with pasted text; PostgreSQL refuses some of them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_EMPTY = {
    *("?", "-", "--", "–", "—", "N/A", "n/a", "NA", "NULL", "null", "None", "NaN", "nan", "\\N"),
    *("#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#ERROR!"),
}


class ImportFileError(Exception):
    """The file cannot be imported. `cause` says why, and `remedy` names the command's option."""

    def __init__(self, cause: AnyText, remedy: AnyText = "") -> None:
        super().__init__(f"{cause} {remedy}".strip())
        self.cause = cause


@dataclass(slots=True)
class Row:
    label: AnyText  # "Row 7", for messages
    cells: dict[str, str]  # the ones that are not empty
    point: Point | None = None  # from a geometry
    fault: AnyText = ""  # why the reader could make nothing of it


@dataclass
class Table:
    columns: list[str]
    rows: Iterable[Row]  # to be read once
    size: int  # about how many rows
    has_geometry: bool = False
    from_osm: bool = False
    remarks: list[AnyText] = field(default_factory=list)  # for the report

    @classmethod
    def of(cls, rows: list[Row], *, from_osm: bool = False) -> "Table":
        """From rows that each name their own columns. Reading the table empties the list."""
        columns = list(dict.fromkeys(column for row in rows for column in row.cells))
        has_geometry = any(row.point for row in rows)
        return cls(columns, _drain(rows), len(rows), has_geometry, from_osm)


def _drain(rows: list[Row]) -> Iterator[Row]:
    rows.reverse()
    while rows:
        row = rows.pop()
        row.cells = {column: text for column, text in row.cells.items() if text}
        yield row


def tidy(text: str) -> str:
    if not text.isprintable():
        text = _INVISIBLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = unicodedata.normalize("NFC", text).strip()
    return "" if text in _EMPTY else text


def one_line(text: str) -> str:
    return " ".join(text.split())


def centre(points: Sequence[Point]) -> Point | None:
    """Of the bounding box, which is also what Overpass calls the centre of a shape."""
    if not points:
        return None
    latitudes, longitudes = zip(*points, strict=True)
    return (min(latitudes) + max(latitudes)) / 2, (min(longitudes) + max(longitudes)) / 2
