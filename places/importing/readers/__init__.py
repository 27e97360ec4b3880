"""One reader for each kind of file. Every one gives a `Table`."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from places.importing.options import Options
from places.importing.readers.delimited import read_delimited
from places.importing.readers.documents import read_json, read_json_lines
from places.importing.readers.extracts import read_extract
from places.importing.readers.workbook import read_workbook
from places.importing.table import ImportFileError, Table
from places.language import StaffText as _


class Format(NamedTuple):
    read: Callable[[Path, Options], Table]
    max_megabytes: int


def _of_text(read: Callable[[str, Options], Table]) -> Format:
    return Format(lambda path, options: read(_text(path, options.encoding), options), 250)


FORMATS = {
    **dict.fromkeys((".csv", ".tsv", ".txt"), _of_text(read_delimited)),
    ".xlsx": Format(read_workbook, 50),
    **dict.fromkeys((".geojson", ".json"), _of_text(read_json)),
    **dict.fromkeys((".jsonl", ".ndjson"), _of_text(read_json_lines)),
    **dict.fromkeys((".osm", ".pbf"), Format(read_extract, 1000)),
}


def read(path: Path, options: Options) -> Table:
    try:
        return format_of(path.name, path.stat().st_size).read(path, options)
    except OSError as error:
        raise ImportFileError(f"{path}: {error.strerror or error}.") from error
    except RecursionError as error:
        raise ImportFileError(_("The file's values are nested too deeply.")) from error


def format_of(file_name: str, size: int) -> Format:
    """Refuses a file of another kind, or of too great a size, before any of it is read."""
    kind = FORMATS.get(Path(file_name).suffix.lower())
    if kind is None:
        raise ImportFileError(
            _("Cannot import this kind of file. Save it as one of: %s.") % ", ".join(FORMATS)
        )
    if size > kind.max_megabytes * 2**20:
        raise ImportFileError(_("The file is larger than %d MB. Split it.") % kind.max_megabytes)
    return kind


def _text(path: Path, encoding: str) -> str:
    try:
        text = path.read_text(encoding).removeprefix("\ufeff")
    except LookupError as error:
        raise ImportFileError(_("There is no encoding “%s”.") % encoding) from error
    except UnicodeError as error:
        raise ImportFileError(
            _("The file is not %s text. Save it as UTF-8, or name its encoding.")
            % encoding.upper(),
            _("For example, --encoding cp1258 or --encoding utf-16."),
        ) from error
    if not text or text.isspace():
        raise ImportFileError(_("The file is empty."))
    return text
