"""Reads CSV and its kin: comma, semicolon, tab or bar between the cells."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice

from django.utils.translation import gettext as _

from places.importing.columns import find_columns, has_name
from places.importing.table import ImportFileError, Row, Table, one_line, tidy

DELIMITERS = ",;\t|"
HEADER_WITHIN_ROWS = 30


def read_delimited(text: str, chosen: Mapping[str, str]) -> Table:
    delimiter, header_number = _find_header(text, chosen)
    lines = _split(text, delimiter)
    number = header_number
    try:
        header = [tidy(cell) for cell in next(islice(lines, header_number - 1, None))]
        table = Table(_column_names(header))
        for number, line in enumerate(lines, start=header_number + 1):
            cells = [tidy(cell) for cell in line]
            if any(cells) and cells != header:
                table.rows.append(_row(number, table.columns, cells))
    except csv.Error as error:
        raise ImportFileError(
            _("Row %(row)d cannot be read (%(error)s). Look for a quotation mark left open.")
            % {"row": number + 1, "error": error}
        ) from error
    return table


def _split(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(
        io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )


def _find_header(text: str, chosen: Mapping[str, str]) -> tuple[str, int]:
    """The delimiter and row that give the most usual column names; titles may come before it."""
    best_score, best = (False, 0, 0), (DELIMITERS[0], 1)
    for delimiter in DELIMITERS:
        lines = islice(_split(text[:200_000], delimiter), HEADER_WITHIN_ROWS)
        try:
            for number, line in enumerate(lines, start=1):
                cells = [one_line(cell) for cell in map(tidy, line) if cell]
                columns = find_columns([cell for cell in cells if len(cell) < 100], chosen)
                # With no name column, the first full row is the one to show in the message.
                score = (True, len(columns), 0) if has_name(columns) else (False, 0, len(cells))
                if score > best_score:
                    best_score, best = score, (delimiter, number)
        except csv.Error:
            continue  # Quotation marks make no sense with this delimiter.
    return best


def _column_names(header: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for position, cell in enumerate(header, start=1):
        name = one_line(cell) or f"Column {position}"
        seen[name] += 1
        names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return names


def _row(number: int, columns: list[str], cells: list[str]) -> Row:
    label = _("Row %(number)d") % {"number": number}
    if any(cells[len(columns) :]):
        fault = _("more cells than columns; put quotation marks around text with a comma")
        return Row(label, {}, fault=fault)
    return Row(label, {column: cell for column, cell in zip(columns, cells, strict=False) if cell})
