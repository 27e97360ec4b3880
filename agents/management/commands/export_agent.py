from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from agents.files import write_yaml
from agents.models import Agent


class Command(BaseCommand):
    help = "Prints an agent's draft as YAML."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        if not (agent := Agent.objects.filter(slug=slug).first()):
            raise CommandError(f"No such agent: {slug}")
        self.stdout.write(write_yaml(agent))
