"""Reads CSV and its kin: comma, semicolon, tab or bar between the cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress

from places import formulas
from places.importing.options import Options
from places.importing.readers.grid import find_header, rows_under
from places.importing.table import ImportFileError, Table, tidy
from places.language import StaffText as _

DELIMITERS = ",;\t|"

_LINE = re.compile(r".*\n|.+")


def read_delimited(text: str, options: Options) -> Table:
    headers = {d: find_header(_readable_lines(text, d), options.columns) for d in DELIMITERS}
    delimiter = max(headers, key=lambda delimiter: headers[delimiter].likelihood)
    header = headers[delimiter]
    return Table(header.columns, rows_under(header, _lines(text, delimiter)), text.count("\n"))


def _lines(text: str, delimiter: str) -> Iterator[list[str]]:
    pieces = (line[0] for line in _LINE.finditer(text))  # StringIO would copy the whole file.
    count = 0
    try:
        for line in csv.reader(pieces, delimiter=delimiter, skipinitialspace=True, strict=True):
            count += 1
            yield [tidy(formulas.unescape(cell)) for cell in line]
    except csv.Error as error:
        raise ImportFileError(
            _("Row %(row)d cannot be read (%(error)s). Look for a quotation mark left open.")
            % {"row": count + 1, "error": error}
        ) from error


def _readable_lines(text: str, delimiter: str) -> Iterator[list[str]]:
    with suppress(ImportFileError):  # Quotation marks make no sense with the wrong delimiter.
        yield from _lines(text, delimiter)
