import json
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import no_translations

from cards.rendering import draw_published
from cards.tabs import TABS


class Command(BaseCommand):
    help = "Prints a published card, drawn with the data in a JSON file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("card", metavar="KEY[@VERSION]")
        parser.add_argument("--type", choices=TABS, default="web")
        parser.add_argument("--data", type=Path, required=True, metavar="FILE")
        parser.add_argument("--allow", action="append", default=[], metavar="HOST")
        parser.add_argument("--language", choices=["vi", "en"])

    @no_translations
    def handle(self, *args: Any, card: str, data: Path, **options: Any) -> None:
        key, _, version = card.partition("@")
        if version and not version.isdecimal():
            raise CommandError(f"A version is a number, as in {key}@3.")
        try:
            values = json.loads(data.read_bytes())
        except (OSError, ValueError, RecursionError) as error:
            raise CommandError(f"{data} cannot be read as JSON: {error}") from None
        if not isinstance(values, dict):
            raise CommandError(f"{data} must hold an object with a value for each field.")
        number = int(version) if version else None
        drawing = draw_published(
            key, options["type"], values, options["allow"], number, options["language"]
        )
        self.stdout.write(drawing.output)
        if drawing.is_fallback:
            raise CommandError(" ".join(map(str, drawing.problems)))
        for warning in [
            *map(str, drawing.problems),
            *(f"Not allowed: {url}" for url in drawing.refused_urls),
        ]:
            self.stderr.write(warning)
