"""Each agent's daily token budget."""

import time
from collections import Counter

from django.db.models import Sum
from django.utils import timezone

from agents.llm.interface import Usage
from agents.model_choice import is_rule_based
from agents.models import Agent
from agents.releases import LoadedRelease
from chat.errors import Refusal, RefusedError
from chat.metrics import tallies
from chat.models import Tally

# What is left is read again after this long, and counted down in memory meanwhile.
_FRESH_SECONDS = 2
_read_at: dict[str, float] = {}
_left: Counter[str] = Counter()


def check(release: LoadedRelease) -> None:
    """Refuse if today's tokens are used. Blocking."""
    if is_rule_based(release.design):
        return
    slug = release.agent_slug
    if time.monotonic() - _read_at.get(slug, float("-inf")) > _FRESH_SECONDS:
        budget = Agent.objects.values_list("daily_token_budget", flat=True).get(pk=release.agent_id)
        _left[slug], _read_at[slug] = budget - _used_today(slug), time.monotonic()
    if _left[slug] <= 0:
        raise RefusedError(Refusal.BUDGET)


def spend(agent_slug: str, status: str, usage: Usage) -> None:
    tallies.count("tokens", usage.input_tokens, f"{agent_slug}:{status}:input")
    tallies.count("tokens", usage.output_tokens, f"{agent_slug}:{status}:output")
    _left[agent_slug] -= usage.input_tokens + usage.output_tokens


def _used_today(agent_slug: str) -> int:
    today, prefix = timezone.localdate(), f"{agent_slug}:"
    saved = Tally.objects.filter(day=today, name="tokens", label__startswith=prefix)
    with tallies.rest_of_totals() as unsaved:
        return saved.aggregate(total=Sum("value", default=0))["total"] + sum(
            amount
            for (day, name, label), amount in unsaved.items()
            if (day, name) == (today, "tokens") and label.startswith(prefix)
        )
