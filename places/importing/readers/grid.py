"""What CSV files and worksheets share: a header somewhere near the top, then rows of cells."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from places.importing.columns import find_columns, has_name, recognise
from places.importing.options import Choices
from places.importing.table import Row, one_line
from places.language import StaffText as _
from places.language import joined

HEADER_WITHIN_ROWS = 30
_LONGEST_COLUMN_NAME = 100

Lines = Iterable[list[str]]  # of tidy cells


class Header(NamedTuple):
    has_name: bool = False
    score: int = 0
    number: int = 1
    cells: tuple[str, ...] = ()  # of its last row, if it has two; the upper one fills the gaps

    @property
    def likelihood(self) -> tuple[bool, int]:
        return self.has_name, self.score

    @property
    def columns(self) -> list[str]:
        seen: Counter[str] = Counter()
        names = []
        for position, cell in enumerate(self.cells, start=1):
            name = one_line(cell) or f"Column {position}"
            seen[name] += 1
            names.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
        return names


def find_header(lines: Lines, chosen: Choices) -> Header:
    """The row with the most usual column names; failing a name column, the first full row."""
    best = Header()
    for number, cells in enumerate(islice(lines, HEADER_WITHIN_ROWS), start=1):
        if best.has_name and number == best.number + 1 and _are_subheadings(cells, best):
            pairs = zip_longest(best.cells, cells, fillvalue="")
            cells = [lower or upper for upper, lower in pairs]
        names = [one_line(cell) for cell in cells if 0 < len(cell) < _LONGEST_COLUMN_NAME]
        columns = find_columns(names, chosen)
        named = has_name(columns)
        header = Header(named, len(columns) if named else len(names), number, tuple(cells))
        if header.likelihood > best.likelihood:
            best = header
    return best


def _are_subheadings(cells: list[str], header: Header) -> bool:
    """As "Vĩ độ" and "Kinh độ" are, under a "Tọa độ" that spans them both."""
    known = [at for at, cell in enumerate(cells) if cell and recognise(one_line(cell))]
    return len(known) > 1 and not all(any(header.cells[at : at + 1]) for at in known)


def _numbers_the_columns(cells: list[str]) -> bool:
    """Official forms put (1), (2), (3) under their headings."""
    numbers = [cell.strip("()") for cell in cells if cell]
    return len(numbers) > 2 and numbers == [str(n + 1) for n in range(len(numbers))]


def rows_under(header: Header, lines: Lines, *, sheet: str = "") -> Iterator[Row]:
    """`lines` are all those of the file or sheet, from its first."""
    columns, heading = header.columns, list(header.cells)
    label = _("Row %d")
    for number, cells in islice(enumerate(lines, start=1), header.number, None):
        if not any(cells) or cells == heading:
            continue
        if number == header.number + 1 and _numbers_the_columns(cells):
            continue
        where = joined(sheet, ", ", label % number) if sheet else label % number
        row = Row(where, {c: t for c, t in zip(columns, cells, strict=False) if t})
        if any(cells[len(columns) :]):
            row.fault = _("more cells than columns; put quotation marks around text with a comma")
        yield row
