from argparse import ArgumentParser
from io import BytesIO
from typing import Any

from django.core.management.base import BaseCommand, CommandError, no_translations

from places.exporting import FORMATS, ExportError


class Command(BaseCommand):
    help = "Writes every place to standard output, as a file that import_places reads back."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=FORMATS, default="geojson")

    @no_translations
    def handle(self, *args: Any, format: str, **options: Any) -> None:
        if format == "xlsx" and self.stdout.isatty():
            raise CommandError("Send the workbook to a file: add > places.xlsx")
        # A caller in Python may have given a stream that takes only text.
        binary = getattr(self.stdout, "buffer", None)
        file = binary or BytesIO()
        try:
            FORMATS[format].write(file)
            file.flush()
        except (ExportError, OSError) as error:
            raise CommandError(f"The export is not complete: {error}") from error
        if binary is None:
            self.stdout.write(file.getvalue().decode(), ending="")
