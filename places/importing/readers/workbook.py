"""Reads XLSX: the sheet that looks most like a list of places, and any with the same columns."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from io import BytesIO
from itertools import chain
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.utils.translation import gettext as _

from places.importing.options import Options
from places.importing.readers.grid import Header, find_header, rows_under
from places.importing.table import ImportFileError, Row, Table, tidy

MAX_UNPACKED_MEGABYTES = 400
# A row is as wide as its last cell, so a small file can describe a vast grid.
MAX_CELLS = 50_000_000

_PADDED = re.compile(r"0[0 .\\-]*0")  # a format such as 0000 000 000
_ESCAPED = re.compile(r"_x(00[01][0-9A-F])_")  # how Excel writes control characters


def read_workbook(path: Path, options: Options) -> Table:
    from openpyxl import load_workbook  # slow to load, and most processes never need it

    content = BytesIO(path.read_bytes())
    with _reading():
        if sum(part.file_size for part in ZipFile(content).infolist()) > (
            MAX_UNPACKED_MEGABYTES * 2**20
        ):
            raise ImportFileError(
                _("Unpacked, the workbook is larger than %d MB. Split it, or save it as CSV.")
                % MAX_UNPACKED_MEGABYTES
            )
        workbook = load_workbook(content, read_only=True, data_only=True, keep_links=False)
    sheets = _choose(workbook.worksheets, options.sheet)
    sizes = {sheet: sheet.max_row or 0 for sheet in sheets}
    headers = {sheet: find_header(_lines(sheet), options.columns) for sheet in sheets}
    best = max(headers.values(), key=lambda header: header.likelihood, default=Header())
    alike = [sheet for sheet in sheets if set(headers[sheet].cells) == set(best.cells)]
    rows = chain.from_iterable(_rows(sheet, headers[sheet], len(alike) > 1) for sheet in alike)
    table = Table(best.columns, rows, sum(sizes[sheet] for sheet in alike))
    if others := [sheet.title for sheet in sheets if sheet not in alike and headers[sheet].cells]:
        table.remarks.append(_("Sheets with other columns were not read: %s.") % ", ".join(others))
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
    lines = (cells[: len(header.cells)] for cells in _lines(sheet))
    return rows_under(header, lines, sheet=sheet.title if is_one_of_several else "")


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
