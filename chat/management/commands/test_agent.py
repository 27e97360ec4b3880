from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import no_translations

from agents.design import InvalidDesignError
from agents.models import Agent
from chat.terminal import printable
from chat.trials.testing import Result, run_tests


class Command(BaseCommand):
    help = "Runs an agent's conversation tests against its draft, with effects simulated."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--only", action="append", default=[], metavar="NAME")

    @no_translations
    def handle(self, *args: Any, slug: str, only: list[str], **options: Any) -> None:
        if not (agent := Agent.objects.filter(slug=slug).first()):
            raise CommandError(f"No agent has the slug {slug}.")
        names = [test.name for test in agent.draft.tests]
        if unknown := [name for name in only if name not in names]:
            raise CommandError(f"{slug} has no test named {', '.join(unknown)}.")
        if not names:
            self.stdout.write(f"{slug} has no tests. Save one from its playground.")
            return
        try:
            passed = [self._report(result) for result in run_tests(agent, only)]
        except InvalidDesignError as error:
            raise CommandError(f"The draft cannot run.\n{error}") from None
        if not all(passed):
            raise CommandError(f"{passed.count(False)} of {len(passed)} tests failed.")
        self.stdout.write(f"{len(passed)} passed.")

    def _report(self, result: Result) -> bool:
        if result.fault is None:
            self.stdout.write(f"ok    {result.name}")
            return True
        last = result.fault.path[-1]
        step = f", step {last + 1}" if isinstance(last, int) else ""
        self.stdout.write(printable(f"FAIL  {result.name}{step}\n      {result.fault.message}"))
        return False
