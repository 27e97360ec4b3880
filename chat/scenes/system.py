"""The system scenes, as a turn meets them. An agent that has none is spared their queries."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from agents.releases import LoadedRelease
from agents.scenes.interface import FlowStep
from agents.variables import State
from chat.accounts.flow import link_account
from chat.accounts.links import LINKED, links_of
from chat.notifications.flows import agree_to_daily_updates, agree_to_notifications
from chat.notifications.subscriptions import Subscriber
from chat.scenes.flows import Asking

FLOWS: dict[str, Callable[[Asking], FlowStep]] = {
    "account_linking": link_account,
    "notifications": agree_to_notifications,
    "daily_updates": agree_to_daily_updates,
}
_ENGAGEMENTS = {"notifications": "pushNotificationIntents", "daily_updates": "dailyUpdateIntents"}


@dataclass(frozen=True, slots=True)
class Standing:
    """What a visitor has linked and agreed to."""

    facts: dict[str, Any]  # fields of `user` for conditions and webhooks, as in Actions Builder
    identity: str = ""  # of their linked account, if user storage follows one


def standing_of(visitor: str, release: LoadedRelease, state: State) -> Standing:
    """Blocking."""
    used, link = release.design.flow_types, None
    agreed = dict(state.get("simulated", {}))
    if not release.is_trial and "account_linking" in used:
        link = links_of(release.agent_id, visitor).only("identity").first()
    if not release.is_trial and used & _ENGAGEMENTS.keys():
        subscriptions = Subscriber(release.agent_id, visitor).subscriptions.order_by("topic")
        for kind, topic in subscriptions.values_list("kind", "topic"):
            agreed.setdefault(kind, []).append(topic)
    facts: dict[str, Any] = {}
    if link or "account_linking" in agreed:
        facts["accountLinkingStatus"] = LINKED
    if used & _ENGAGEMENTS.keys():
        facts["engagement"] = {
            name: [{"intent": topic, "userId": visitor} for topic in agreed.get(kind, ())]
            for kind, name in _ENGAGEMENTS.items()
        }
    return Standing(facts, link.identity if link else "")
