from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from agents.design import AgentDesign
from agents.models import Agent
from agents.publishing import publish
from cards.builtin import provide_place_card

DEFAULT_AGENT = "guide"
_PROMPT = (
    "You are a friendly local guide. You help visitors choose among the places in this catalog. "
    "Keep answers short, and say in a few words why each place suits what they asked for."
)


def is_migrated() -> bool:
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def provide_default_agent(**_signal: Any) -> None:
    """After `migrate`: the place card and the default agent, published, unless they exist."""
    if not is_migrated():
        return
    with transaction.atomic():
        provide_place_card()
        if not Agent.objects.filter(slug=DEFAULT_AGENT).exists():
            agent = Agent(slug=DEFAULT_AGENT)
            agent.save_draft(AgentDesign(name="Placard", prompt=_PROMPT))
            publish(agent)
