from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from cards.files import export_cards
from cards.models import CardTemplate


class Command(BaseCommand):
    help = "Prints the drafts of card templates as YAML."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "keys", nargs="*", metavar="KEY", help="all but the archived by default"
        )

    def handle(self, *args: Any, keys: list[str], **options: Any) -> None:
        templates = CardTemplate.objects.filter(
            **{"key__in": keys} if keys else {"is_archived": False}
        )
        if unknown := set(keys) - {template.key for template in templates}:
            raise CommandError(f"No such card: {', '.join(sorted(unknown))}")
        self.stdout.write(export_cards(templates))
