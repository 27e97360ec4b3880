"""Whether what a visitor sent decides an action. Blocking."""

import re
from typing import Any

from anyascii import anyascii
from django.db.models import Q, QuerySet
from django.utils import timezone

from agents.understanding import BUILT_IN, Context, wants_to_cancel
from chat.models import Action, Conversation
from chat.models.actions import REFERENCE_LENGTH

_LONGEST_ANSWER = 40
_CANCEL = re.compile(rf"\W*(?:cancel|huy)\W+(\w{{{REFERENCE_LENGTH}}})\W*")
_COURTESY = re.compile(r"\b(?:please|thanks?|you|cam on|nhe|nha|a|da|di|roi|luon|ok|ban)\b|\W")


def decision(action_id: str, choice: str) -> dict[str, Any]:
    return {"kind": "decision", "action": action_id, "decision": choice}


def own_actions(conversation: Conversation) -> QuerySet[Action]:
    """With the visitor's bookings from earlier conversations, which they can still cancel."""
    own = Q(conversation=conversation)
    if conversation.visitor:
        own |= Q(visitor=conversation.visitor, booking__isnull=False)
    return Action.objects.filter(own)


def typed_decision(
    conversation: Conversation, text: str, *, may_answer_card: bool
) -> dict[str, Any]:
    """A cue if the text says nothing but that, and otherwise an empty one."""
    if len(text) > _LONGEST_ANSWER:
        return {}
    if cancel := _CANCEL.fullmatch(anyascii(text).lower()):
        action = own_actions(conversation).filter(booking__reference=cancel[1].upper()).first()
        if action:
            return decision(action.id, "cancel")
    if not (may_answer_card and conversation.state.get("is_personal")):  # a proposal sets that
        return {}
    # Later on, a "yes" could be the answer to something else.
    last = conversation.messages.filter(position=conversation.last_position).values("pk")
    action = conversation.actions.filter(status=Action.Status.PROPOSED, message_id__in=last).first()
    if action is None or (is_yes := _plain_answer(text, conversation.language)) is None:
        return {}
    return decision(action.id, "confirm" if is_yes else "decline")


def _plain_answer(text: str, language: str) -> bool | None:
    if wants_to_cancel(text):
        return False
    context, rest, answers = Context(timezone.now(), language), text, set()
    while found := BUILT_IN["yes_no"].find(rest, context, asked=True):
        answers.add(found[0].value if found[0].sure else None)
        rest = rest[: found[0].start] + rest[found[0].end :]
    # "Yes, and make it five people" does not agree to what the card says.
    says_more = _COURTESY.sub("", anyascii(rest).lower()) and any(map(str.isalnum, rest))
    if says_more or not answers or None in answers:
        return None
    return all(answers)
