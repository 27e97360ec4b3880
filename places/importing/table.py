"""What every reader makes of a file: rows of text under column names."""

import re
import unicodedata
from dataclasses import dataclass, field

Point = tuple[float, float]  # latitude, longitude

# Zero-width and control characters come along with pasted text; PostgreSQL refuses some of them.
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_EMPTY = {"?", "-", "–", "—", "N/A", "n/a", "#N/A", "NA", "NULL", "null", "NaN", "nan"}


class ImportFileError(Exception):
    """The file cannot be imported. The message says why, in words for the person who sent it."""


@dataclass(slots=True)
class Row:
    label: str  # "Row 7", for messages
    cells: dict[str, str]  # the ones that are not empty
    point: Point | None = None  # from a geometry
    fault: str = ""  # why the reader could make nothing of it


@dataclass
class Table:
    columns: list[str]
    rows: list[Row] = field(default_factory=list)
    has_geometry: bool = False
    from_osm: bool = False


def tidy(text: str) -> str:
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).strip()
    return "" if text in _EMPTY else text.replace("\r\n", "\n").replace("\r", "\n")


def one_line(text: str) -> str:
    return " ".join(text.split())
