from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from chat import backups


class Command(BaseCommand):
    help = "Brings back the database, uploads and keys of a backup. Stop the server first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="overwrite what is there")

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        try:
            in_the_way = backups.restore(file, replace=replace)
        except OSError as error:
            raise CommandError(f"{file} could not be restored: {error}") from None
        self.stdout.write(f"Restored {file}.")
        for variable in in_the_way:
            self.stderr.write(f"{variable} is not the backup's. Unset it to use the restored key.")
