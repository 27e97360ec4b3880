from argparse import ArgumentParser, ArgumentTypeError
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations
from django.db import DatabaseError
from tqdm import tqdm

from places.importing import ImportFileError, Options, Progress, import_file, import_osm_area


def field_and_column(text: str) -> tuple[str, str]:
    field, _, column = text.partition("=")
    if not field or not column:
        raise ArgumentTypeError(f"write FIELD=COLUMN, such as name=Title, not “{text}”")
    return field.strip().lower(), column


class ProgressBar(Progress):
    """On standard error, and only if that is a terminal."""

    def __init__(self, is_wanted: bool) -> None:
        self._bar = tqdm(disable=None if is_wanted else True, leave=False, unit=" rows")
        self._step = ""

    def update(self, step: str, done: int = 0, total: int = 0) -> None:
        if step != self._step or not done:
            self._step = step
            self._bar.set_description(step, refresh=False)
            self._bar.reset(total)
        self._bar.update(done - self._bar.n)

    def close(self) -> None:
        self._bar.close()


class Command(BaseCommand):
    help = "Adds and updates places from a CSV, XLSX, GeoJSON, JSON or OpenStreetMap file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        origin = parser.add_mutually_exclusive_group(required=True)
        origin.add_argument("file", type=Path, nargs="?")
        origin.add_argument(
            "--osm-area", metavar="NAME", help="ask OpenStreetMap for a city's or district's places"
        )
        parser.add_argument(
            "--map",
            type=field_and_column,
            action="append",
            default=[],
            dest="columns",
            metavar="FIELD=COLUMN",
            help="fill a field from a column whose name is not recognised",
        )
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")
        parser.add_argument("--encoding", default="utf-8", help="if the file is not UTF-8")
        parser.add_argument("--sheet", default="", help="read only this sheet of a workbook")
        parser.add_argument("--category", default="", help="for rows that name none")
        parser.add_argument("--attribution", default="", help="credit to show to visitors")
        parser.add_argument(
            "--source", default="", help="a name that the file's row ids belong to (its path)"
        )

    @no_translations
    def handle(
        self, *args: Any, file: Path | None, osm_area: str, verbosity: int, **given: Any
    ) -> None:
        options = Options(**{name: given[name] for name in Options._fields if name in given})
        try:
            with closing(ProgressBar(verbosity > 0)) as progress:
                if file:
                    report = import_file(Path(file), options, progress)
                else:
                    report = import_osm_area(osm_area, options, progress)
        except ImportFileError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(
                f"Nothing was imported. The database said: {error}\nIf it is new, run migrate."
            ) from error
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing was imported.", returncode=130) from None
        lines = ["Dry run: nothing was changed. An import would give:"] if options.dry_run else []
        lines += report.lines(examples=None if verbosity > 1 else 5)
        self.stdout.write("\n".join(lines))
