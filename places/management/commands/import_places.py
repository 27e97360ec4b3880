from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from places.importing import ImportFileError, import_file


def field_and_column(text: str) -> tuple[str, str]:
    field, _, column = text.partition("=")
    if not field or not column:
        raise ArgumentTypeError(f"write FIELD=COLUMN, such as name=Title, not “{text}”")
    return field.strip().lower(), column


class Command(BaseCommand):
    help = "Adds and updates places from a CSV or GeoJSON file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--map",
            type=field_and_column,
            action="append",
            default=[],
            metavar="FIELD=COLUMN",
            help="fill a field from a column whose name is not recognised",
        )
        parser.add_argument("--dry-run", action="store_true", help="report, but change nothing")
        parser.add_argument("--encoding", default="utf-8", help="if the file is not UTF-8")
        parser.add_argument("--attribution", default="", help="credit to show to visitors")
        parser.add_argument(
            "--source", default="", help="a name that the file's row ids belong to (its path)"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            report = import_file(
                Path(options["file"]),
                columns=dict(options["map"]),
                encoding=options["encoding"],
                source=options["source"],
                attribution=options["attribution"],
                dry_run=options["dry_run"],
            )
        except ImportFileError as error:
            raise CommandError(error) from error
        except DatabaseError as error:
            raise CommandError(
                f"Nothing was imported. The database said: {error}\nIf it is new, run migrate."
            ) from error
        if options["dry_run"]:
            self.stdout.write("Dry run: nothing was changed. An import would give:")
        for line in report.lines():
            self.stdout.write(line)
