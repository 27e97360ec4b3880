"""“Unlink” and “unsubscribe” work in any scene and on any release, with no model. Blocking."""

import re
from typing import Any

from anyascii import anyascii
from django.utils import translation
from django.utils.translation import gettext as _

from agents.releases import LoadedRelease
from chat.accounts import links
from chat.models import Conversation
from chat.notifications.subscriptions import Subscriber

_LONGEST = 60
_COMMAND = re.compile(
    r"(?:please |vui long |toi muon |minh muon |i want to )?"
    r"(?:(?P<unlink>(?:unlink|sign out|log out|logout)(?:(?: my)? account)?"
    r"|(?:huy lien ket|dang xuat)(?: tai khoan)?)"
    r"|unsubscribe(?: me)?|(?:stop|turn off)(?: the)? (?:notifications|(?:daily )?updates)"
    r"|huy dang k[iy]|(?:tat|ngung nhan) (?:thong bao|tin))"
    r"(?: please| nhe| nha| di| a)?"
)


def take(conversation: Conversation, release: LoadedRelease, text: str) -> dict[str, Any]:
    """The cue for a reply that confirms it. Empty if the text undoes nothing."""
    if len(text) > _LONGEST:
        return {}
    if not (command := _COMMAND.fullmatch(" ".join(re.findall(r"\w+", anyascii(text).lower())))):
        return {}
    agent_id, visitor = release.agent_id, conversation.visitor_key
    if release.is_trial:
        kinds = ["account_linking"] if command["unlink"] else ["notifications", "daily_updates"]
        is_undone = _forget_simulated(conversation, kinds)
    elif command["unlink"]:
        is_undone = bool(links.unlink(links.links_of(agent_id, visitor)))
    else:
        is_undone = Subscriber(agent_id, visitor).unsubscribe()
    with translation.override(conversation.language):
        words = (
            _("Your account is no longer linked.")
            if command["unlink"]
            else _("You are unsubscribed, and will get no more of these messages.")
        )
    return {"kind": "notice", "text": words} if is_undone else {}


def _forget_simulated(conversation: Conversation, kinds: list[str]) -> bool:
    simulated = conversation.state.get("simulated", {})
    forgotten = [simulated.pop(kind) for kind in kinds if kind in simulated]
    conversation.save(update_fields=["state"])
    return bool(forgotten)
