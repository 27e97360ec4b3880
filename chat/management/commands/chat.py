import logging
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from agents.builtin import DEFAULT_AGENT
from agents.models import Agent
from chat import terminal
from chat.errors import RefusedError
from chat.opening import Opening, open_conversation


class Command(BaseCommand):
    help = "Chats with an agent's live release. Its actions are real."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--agent", default=DEFAULT_AGENT, metavar="SLUG", dest="slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        if not (agent := Agent.objects.filter(slug=slug).first()):
            raise CommandError(f"No agent has the slug {slug}.")
        if not agent.live_release_id:
            raise CommandError(f"{slug} has not been published. Try its draft in the playground.")
        logging.disable(logging.INFO)  # or a line of the log would follow each reply
        opening = Opening(settings.LANGUAGE_CODE, terminal.CHANNEL, speaks_first=True)
        conversation, _token = open_conversation(agent, opening)
        if sys.stdin.isatty():
            self._write(f"Chatting with {terminal.printable(agent.name)}. Ctrl-D ends it.\n\n")
        try:
            with suppress(KeyboardInterrupt, EOFError):
                terminal.converse(conversation, _typed_lines(), self._write)
        except RefusedError as error:
            raise CommandError(error.message) from None

    def _write(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()


def _typed_lines() -> Iterator[str]:
    sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # type: ignore[union-attr]
    while True:
        yield input("> " if sys.stdin.isatty() else "")
