"""Importing a file: a reader makes a table, its rows become records, and a plan stores them."""

from collections.abc import Callable, Mapping
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _

from places import hours
from places.importing.columns import check_fields
from places.importing.delimited import read_delimited
from places.importing.geojson import read_geojson
from places.importing.plan import Plan
from places.importing.records import RecordReader
from places.importing.report import Report
from places.importing.table import ImportFileError, Table
from places.models.catalog import SAMPLE, Place

__all__ = ["ImportFileError", "Report", "import_file"]

READERS: dict[str, Callable[[str, Mapping[str, str]], Table]] = {
    ".csv": read_delimited,
    ".tsv": read_delimited,
    ".txt": read_delimited,
    ".geojson": read_geojson,
    ".json": read_geojson,
}
MAX_MEGABYTES = 500


def import_file(
    path: Path,
    *,
    columns: Mapping[str, str] | None = None,
    encoding: str = "utf-8",
    source: str = "",
    attribution: str = "",
    dry_run: bool = False,
) -> Report:
    """Adds and updates places, all or none. `columns` maps fields to the file's column names."""
    columns = columns or {}
    check_fields(columns)
    table = _read(path, encoding, columns)
    if not table.rows:
        raise ImportFileError(_("The file holds no places."))
    report = Report()
    records = list(RecordReader(table, columns, source or str(path.resolve()), attribution, report))
    if not records:
        raise ImportFileError("\n".join([_("No row could be imported."), *report.lines()]))
    all_hours = filter(None, (record.fields.get("opening_hours") for record in records))
    report.unreadable_hours = sum(not hours.is_readable(text) for text in all_hours)

    plan = Plan(records)
    report.created, report.updated = len(plan.new), len(plan.changed)
    report.unchanged = len(records) - report.created - report.updated
    is_first = not Place.objects.exclude(source__in=["", SAMPLE]).exists()
    samples = Place.objects.published().filter(source=SAMPLE) if is_first else Place.objects.none()
    report.samples_unpublished = samples.count()
    if not dry_run:
        with transaction.atomic():
            samples.set_published(False)
            plan.apply()
    return report


def _read(path: Path, encoding: str, columns: Mapping[str, str]) -> Table:
    try:
        size = path.stat().st_size
        if path.suffix.lower() not in READERS:
            raise ImportFileError(
                _("Cannot import this kind of file. Save it as one of: %s.") % ", ".join(READERS)
            )
        if size > MAX_MEGABYTES * 2**20:
            raise ImportFileError(_("The file is larger than %d MB. Split it.") % MAX_MEGABYTES)
        text = path.read_text(encoding).removeprefix("\ufeff")
    except OSError as error:
        raise ImportFileError(f"{path}: {error.strerror}.") from error
    except LookupError as error:
        raise ImportFileError(_("There is no encoding “%s”.") % encoding) from error
    except UnicodeError as error:
        raise ImportFileError(
            _(
                "The file is not %s text. Save it as UTF-8, or name its encoding, "
                "such as --encoding cp1258 or --encoding utf-16."
            )
            % encoding.upper()
        ) from error
    if not text.strip():
        raise ImportFileError(_("The file is empty."))
    return READERS[path.suffix.lower()](text, columns)
