"""Reads XLSX: the sheet that looks most like a list of places, and any with the same columns."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from places.importing.options import Options
from places.importing.readers.grid import Header, find_header, rows_under
from places.importing.table import ImportFileError, Row, Table, tidy
from places.language import StaffText as _

MAX_UNPACKED_MEGABYTES = 400
# A row is as wide as its last cell, so a small file can describe a vast grid.
MAX_CELLS = 50_000_000

_PADDED = re.compile(r"0[0 .\\-]*0")  # a format such as 0000 000 000
# A program that writes workbooks leaves calculating to the spreadsheet that opens them.
_FORMULA_WITHOUT_RESULT = re.compile(
    rb'<c r="\w+"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>'
)
_MERGED = re.compile(rb'<mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]{1,3}(\d{1,7})"')
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")  # how Excel writes control characters


def read_workbook(path: Path, options: Options) -> Table:
    from openpyxl import load_workbook  # slow to load, and most processes never need it

    content = BytesIO(path.read_bytes())
    with _reading():
        archive = ZipFile(content)
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise ImportFileError(
                _("Unpacked, the workbook is larger than %d MB. Split it, or save it as CSV.")
                % MAX_UNPACKED_MEGABYTES
            )
        parts = [name for name in archive.namelist() if name.startswith("xl/worksheets/")]
        lacks_results = any(_FORMULA_WITHOUT_RESULT.search(archive.read(name)) for name in parts)
        workbook = load_workbook(
            content, read_only=True, data_only=not lacks_results, keep_links=False
        )
    sheets = _choose(workbook.worksheets, options.sheet)
    sizes = {sheet: sheet.max_row or 0 for sheet in sheets}
    headers = {sheet: find_header(_lines(sheet), options.columns) for sheet in sheets}
    best = max(headers.values(), key=lambda header: header.likelihood, default=Header())
    alike = [sheet for sheet in sheets if set(headers[sheet].cells) == set(best.cells)]
    rows = chain.from_iterable(_rows(sheet, headers[sheet], len(alike) > 1) for sheet in alike)
    table = Table(best.columns, rows, sum(sizes[sheet] for sheet in alike))
    if others := [sheet.title for sheet in sheets if sheet not in alike and headers[sheet].cells]:
        table.remarks.append(_("Sheets with other columns were not read: %s.") % ", ".join(others))
    if lacks_results:
        table.remarks.append(
            _("Formulas were read as text. For their results, save the file from a spreadsheet.")
        )
    return table


def _choose(sheets: list[Any], wanted: str) -> list[Any]:
    if not wanted:
        return [sheet for sheet in sheets if sheet.sheet_state == "visible"]
    if chosen := [s for s in sheets if tidy(s.title).casefold() == tidy(wanted).casefold()]:
        return chosen
    raise ImportFileError(
        _("There is no sheet “%(sheet)s”. The sheets are: %(sheets)s.")
        % {"sheet": wanted, "sheets": ", ".join(sheet.title for sheet in sheets)}
    )


def _rows(sheet: Any, header: Header, is_one_of_several: bool) -> Iterator[Row]:
    # Cells cannot slip sideways here, so those beyond the header are only notes in the margin.
    lines = (cells[: len(header.cells)] for cells in _unmerged(sheet, header))
    return rows_under(header, lines, sheet=sheet.title if is_one_of_several else "")


def _unmerged(sheet: Any, header: Header) -> Iterator[list[str]]:
    """A cell merged down several rows, such as their district, speaks for each of them."""
    from openpyxl.utils import column_index_from_string

    merges = defaultdict(list)
    with _reading(), sheet._get_source() as source:  # A streamed sheet offers no list of them.
        for letters, first, last in _MERGED.findall(source.read()):
            merges[int(first)].append((column_index_from_string(letters.decode()) - 1, int(last)))
    carried: dict[int, tuple[str, int]] = {}  # position → its text, and its last row
    for number, cells in enumerate(_lines(sheet), start=1):
        carried = {at: cell for at, cell in carried.items() if number <= cell[1]}
        for at, (text, _last) in carried.items() if any(cells) else ():
            cells += [""] * (at + 1 - len(cells))
            cells[at] = text
        for at, last in merges.get(number, ()) if number > header.number else ():
            carried[at] = "".join(cells[at : at + 1]), last
        yield cells


def _lines(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Programs other than Excel often state them wrongly.
    rows, count = sheet.iter_rows(), 0
    while count <= MAX_CELLS:
        with _reading():
            if (cells := next(rows, None)) is None:
                return
            line = ["" if cell.value is None else _text(cell) for cell in cells]
        count += len(line) + 1
        yield line
    raise ImportFileError(_("The sheet “%s” has too many cells. Split it.") % sheet.title)


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that it drops
            yield
    except ImportFileError:
        raise
    except Exception as error:  # A damaged file fails in openpyxl with almost any kind of error.
        raise ImportFileError(
            _("The file cannot be read as a workbook (%s). Save it as .xlsx, with no password.")
            % error
        ) from error


def _text(cell: Any) -> str:
    match value := cell.value:
        case str():
            return tidy(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), value))
        case bool():
            return "yes" if value else "no"
        case int() if _PADDED.fullmatch(style := cell.number_format) and style[:2] != "0.":
            return str(value).zfill(style.count("0"))
        case float():
            return f"{value:.15g}"
        case datetime():
            return value.isoformat(" ", "minutes").removesuffix(" 00:00")
        case date():
            return value.isoformat()
        case time():
            return f"{value:%H:%M}"
        case timedelta():
            return "{:02}:{:02}".format(*divmod(round(value.total_seconds() / 60), 60))
    return str(value)
