from collections.abc import Sequence
from typing import NamedTuple

Choices = Sequence[tuple[str, str]]  # (field, column)


class Options(NamedTuple):
    columns: Choices = ()  # where the usual names are not enough
    encoding: str = "utf-8"
    sheet: str = ""
    source: str = ""  # the list that the rows' own ids belong to
    category: str = ""  # for rows that name none
    attribution: str = ""
    dry_run: bool = False
    uploaded_as: str = ""  # the file's name, when its path says nothing
