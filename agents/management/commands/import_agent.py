from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.core.management.base import no_translations
from django.utils.translation import gettext_lazy as _

from agents import files, publishing
from agents.design import InvalidDesignError
from agents.design.scene_checks import scene_warnings
from agents.model_choice import is_rule_based
from agents.models import Agent
from cards.models import StaleDraftError
from places.language import in_language


class Command(BaseCommand):
    help = "Creates an agent, or replaces its draft, from YAML or an Actions Builder folder."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument("--slug", help="in place of the file's")
        parser.add_argument("--publish", action="store_true", help="check, test and publish it")

    @no_translations
    def handle(self, *args: Any, path: Path, slug: str, publish: bool, **options: Any) -> None:
        try:
            file = files.read_path(path)
            slug, faults = file.slug_or(slug), publishing.faults_in(file.design)
            if publish and faults:
                raise InvalidDesignError(faults)
        except (files.AgentFileError, InvalidDesignError, OSError) as error:
            raise CommandError(f"Nothing was imported.\n{error}") from None
        file.store_pictures()
        agent = files.store(slug, file.design)
        self.stdout.write(f"{slug}: the draft is saved.")
        warnings = scene_warnings(file.design, has_model=not is_rule_based(file.design))
        for heading, lines in (
            ("Not carried over:", file.notes),
            ("Fix before publishing:", faults),
            ("Warnings:", list(warnings)),
        ):
            if lines:
                self.stdout.write("\n  ".join([heading, *map(str, lines)]))
        if publish:
            self._publish(agent)

    def _publish(self, agent: Agent) -> None:
        if publishing.is_live(agent):
            self.stdout.write(f"{agent.slug}: it is live already.")
            return
        note = in_language(_("Imported."), settings.LANGUAGE_CODE)  # for staff, in the admin
        try:
            release = publishing.publish(agent, note=note)
        except InvalidDesignError as error:
            raise CommandError(f"It was not published.\n{error}") from None
        except StaleDraftError:
            raise CommandError("It was not published: someone changed the draft.") from None
        self.stdout.write(f"{agent.slug}: published as release {release.number}.")
