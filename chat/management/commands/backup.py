from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from chat import backups


class Command(BaseCommand):
    help = "Writes the database, uploads and keys to one ZIP file. The server may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if file.exists():
            raise CommandError(f"{file} exists. Name a new file.")
        try:
            backups.back_up(file)
        except OSError as error:
            raise CommandError(f"{file} could not be written: {error.strerror}.") from None
        self.stdout.write(f"Wrote {file}. It holds the keys, so keep it as safe as the server.")
