"""Which columns of a file fill which fields."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from anyascii import anyascii

from places.datafiles import read_data
from places.importing import values
from places.importing.options import Choices
from places.importing.report import ColumnUse
from places.importing.table import ImportFileError, Row, one_line, tidy
from places.language import AnyText
from places.language import StaffText as _

ATTRIBUTE = "attribute"
IGNORE = "ignore"
TRANSLATED_NAME = re.compile(r"name:([a-z]{2,3})")

# Nested JSON, such as {"location": {"lat": 21}}, reaches us as "location:lat".
_WRAPPERS = re.compile(r"^(?:(?:location|geo|geometry|position|coord\w*|gps|address|contact)[:.])+")
_REMARK = re.compile(r"[(\[].*[)\]]\W*$")  # "Latitude (WGS84)"

Columns = dict[str, list[str]]  # field → its columns, the most dependable first


class ColumnError(ImportFileError):
    """The file was read, and choosing its columns may be all that it needs."""

    def __init__(self, cause: AnyText, remedy: AnyText, uses: list[ColumnUse]) -> None:
        found = ", ".join(use.column for use in uses)[:2000]
        listing = _("The columns are: %s.") % found if found else ""
        super().__init__(cause, f"{listing} {remedy}")
        self.uses = uses


def find_columns(header: Iterable[str], chosen: Choices, sample: Sequence[Row] = ()) -> Columns:
    """The columns recognised by name, with the user's chosen ones instead."""
    header = list(header)
    columns: Columns = {}
    for field, wanted in chosen:
        if column := _named(wanted, header):
            columns.setdefault(field, []).append(column)
    settled = columns.keys() - {IGNORE}
    taken = {column for found in columns.values() for column in found}
    recognised = sorted(
        # A column such as @city was computed for the whole file, so it beats what people typed.
        (not column.startswith("@"), usual, column)
        for column in header
        if column not in taken and (usual := recognise(column))
    )
    has_closes = "closes" in settled or any(found[1][1] == "closes" for found in recognised)
    for _typed, (_rank, field), column in recognised:
        field = _judge_by_content(field, column, sample)
        if field == "opens" and not has_closes:
            field = "opening_hours"
        if field not in settled:
            columns.setdefault(field, []).append(column)
    return columns


def has_name(columns: Columns) -> bool:
    return any(field == "name" or TRANSLATED_NAME.fullmatch(field) for field in columns)


def describe(columns: Columns, header: list[str], sample: Sequence[Row]) -> list[ColumnUse]:
    fields = {column: field for field, found in columns.items() for column in found}
    examples = {column: text for row in reversed(sample) for column, text in row.cells.items()}
    return [ColumnUse(c, fields.get(c, ATTRIBUTE), examples.get(c, "")[:100]) for c in header]


def attribute_label(column: str) -> str:
    """Staff edit attributes as lines of "label: value", so a label cannot hold ": "."""
    return column.replace(": ", " ").removesuffix(":")


def check_fields(chosen: Choices) -> None:
    fields = [*read_data("columns"), ATTRIBUTE]
    for field, _column in chosen:
        if field not in fields and not TRANSLATED_NAME.fullmatch(field):
            raise ImportFileError(
                _("There is no field “%(field)s”. The fields are: %(fields)s.")
                % {"field": field, "fields": ", ".join(fields)}
            )


def check_columns(columns: Columns, uses: list[ColumnUse], chosen: Choices) -> None:
    header = [use.column for use in uses]
    for _field, column in chosen:
        if not _named(column, header):
            raise ColumnError(_("There is no column “%s”.") % column, "", uses)
    if not has_name(columns):
        cause = _("No column holds the places’ names.")
        raise ColumnError(cause, _("Choose one with --map name=COLUMN."), uses)


@lru_cache(maxsize=4096)
def recognise(column: str) -> tuple[int, str] | None:
    """The field that such a column usually fills, after the rank of this name for it."""
    column = column.lower()
    if TRANSLATED_NAME.fullmatch(column):
        return 0, column
    if column in ("#", "#property"):
        return 0, IGNORE
    # With its accents first: quán is a name and quận a district.
    spellings = [column, _squash(column), _squash(_REMARK.sub("", column))]
    if _WRAPPERS.match(column) and not column.endswith(("name", "id", "type")):
        spellings.append(_squash(_WRAPPERS.sub("", column)))
    if usual := next(filter(None, map(_spellings().get, spellings)), None):
        return usual
    # In two languages, "Tên / Name", both halves mean one field.
    halves = [_spellings().get(_squash(half)) for half in re.split(r"[/|]| - ", column)]
    first, last = halves[0], halves[-1]
    return first if len(halves) == 2 and first and last and first[1] == last[1] else None


def _judge_by_content(field: str, column: str, sample: Sequence[Row]) -> str:
    """A "location" may be a point or an address, and an "area" a district or square metres."""
    cells = [row.cells[column] for row in sample if column in row.cells]
    match _squash(column):
        case "location" | "vitri" if cells and not any(map(values.is_point, cells)):
            return "address"
        case "position" | "geometry" if not any(map(values.is_point, cells)):
            return ATTRIBUTE
        case "area" if cells and all(cell[0].isdigit() for cell in cells):
            return ATTRIBUTE
        case "open" | "close" if cells and not re.search(r"\d", "".join(cells)):
            return ATTRIBUTE
    return field


def _named(wanted: str, header: list[str]) -> str | None:
    wanted = one_line(tidy(wanted))
    if wanted in header:
        return wanted
    return next((column for column in header if _squash(column) == _squash(wanted)), None)


@lru_cache(maxsize=4096)
def _squash(column: str) -> str:
    return re.sub(r"[^a-z0-9]", "", anyascii(column).lower()) or column


@cache
def _spellings() -> dict[str, tuple[int, str]]:
    return {
        spelling: (rank, field)
        for field, names in read_data("columns").items()
        for rank, name in enumerate([*names.split(", "), field])
        for spelling in (name.lower(), _squash(name))
    }
