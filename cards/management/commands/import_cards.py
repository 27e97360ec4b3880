from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import no_translations

from cards.files import CardFileError, import_cards, read_cards


class Command(BaseCommand):
    help = "Creates or updates the drafts of card templates from a YAML file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--publish", action="store_true", help="publish those that changed")

    @no_translations
    def handle(self, *args: Any, file: Path, publish: bool, **options: Any) -> None:
        try:
            report = import_cards(read_cards(file.read_bytes()), publish=publish)
        except (CardFileError, OSError) as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        self.stdout.write("\n".join(report))
