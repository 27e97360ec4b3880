from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils.translation import gettext as _
from django.utils.translation import override

from agents.design import AgentDesign
from agents.models import Agent
from agents.publishing import publish
from cards.builtin import provide_place_card
from places.datafiles import read_yaml

DEFAULT_AGENT = "guide"


def default_design() -> AgentDesign:
    """With its words to the model in the active language, for staff to read and change."""
    document = read_yaml("agents", "builtin")
    [intent], [scene] = document["intents"], document["scenes"]
    intent["description"] = _("The visitor wants to book a table.")
    scene["description"] = _("The visitor wants to book a table at a restaurant or bar.")
    document["prompt"] = _(
        "You are a friendly local guide. You help visitors choose among the places in this "
        "catalog. Keep answers short, and say in a few words why each place suits what they "
        "asked for."
    )
    return AgentDesign.read(document)


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def provide_default_agent(**_signal: Any) -> None:
    """After `migrate`: the place card and the default agent, published, unless they exist."""
    if not is_migrated():
        return
    with transaction.atomic(), override(settings.LANGUAGE_CODE):
        provide_place_card()
        if not Agent.objects.filter(slug=DEFAULT_AGENT).exists():
            agent = Agent(slug=DEFAULT_AGENT)
            agent.save_draft(default_design())
            publish(agent)
