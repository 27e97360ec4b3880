from dataclasses import dataclass

from places.importing.columns import Columns
from places.importing.report import Note, Report
from places.importing.table import Row, one_line
from places.language import AnyText, joined


@dataclass(slots=True)
class Cells:
    """A row's cells by the field that they fill. One that is taken leaves the row."""

    row: Row
    columns: Columns
    report: Report

    def has_column_for(self, *fields: str) -> bool:
        return not self.columns.keys().isdisjoint(fields)

    def take_with_column(self, field: str) -> tuple[str, str]:
        for column in self.columns.get(field, ()):
            if column in self.row.cells:
                return column, self.row.cells.pop(column)
        return "", ""

    def take(self, field: str) -> str:
        return self.take_with_column(field)[1]

    def take_all(self, field: str) -> list[str]:
        texts = self.row.cells
        return [texts.pop(column) for column in self.columns.get(field, ()) if column in texts]

    def leave_out(self, column: str, text: str, reason: AnyText) -> None:
        self.report.left_out.append(self._note(column, text, reason))

    def doubt(self, column: str, text: str, reason: AnyText) -> None:
        self.report.doubts.append(self._note(column, text, reason))

    def _note(self, column: str, text: str, reason: AnyText) -> Note:
        return Note(joined(self.row.label, f", {column} “{one_line(text)[:40]}”"), reason)
