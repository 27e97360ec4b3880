"""Where the system scenes plug in: account linking, notifications and daily updates. Blocking.

A scene with a slot of such a type asks that type's flow for the slot's value. The flow is called
with no text to ask its question, and then with each message that is no intent. It gives its result
in a `FlowStep`, or later through `finish`, if the visitor has to leave the chat for it.
"""

from collections.abc import Callable
from typing import Any

from agents.releases import LoadedRelease
from agents.scenes.interface import FlowStep, RunFlow
from chat.models import Conversation, Message
from chat.runs import cues

Flow = Callable[[Conversation, LoadedRelease, RunFlow], FlowStep]
Facts = Callable[[Conversation, LoadedRelease], dict[str, Any]]

FLOWS: dict[str, Flow] = {}  # by slot type
# Each gives fields of `user` for conditions and webhooks, such as accountLinkingStatus.
USER_FACTS: list[Facts] = []

# What a scene is told when there is no flow for its slot, in the words of Actions Builder.
_UNAVAILABLE = {
    "account_linking": "ERROR",
    "notifications": {"permissionStatus": "PERMISSION_DENIED"},
    "daily_updates": {"status": "CANCELLED"},
}


def run(conversation: Conversation, release: LoadedRelease, request: RunFlow) -> FlowStep:
    if flow := FLOWS.get(request.slot.type):
        return flow(conversation, release, request)
    return FlowStep(result=_UNAVAILABLE[request.slot.type])


def facts_about(conversation: Conversation, release: LoadedRelease) -> dict[str, Any]:
    return {name: v for facts in USER_FACTS for name, v in facts(conversation, release).items()}


def finish(conversation_id: str, slot_type: str, result: Any, **fields: Any) -> Message | None:
    """Give the waiting scene its result. A repeated `request_id` does nothing."""
    cue = {"kind": "flow", "type": slot_type, "result": result}
    return cues.queue(conversation_id, cue, **fields)


def trigger(conversation_id: str, intent: str, **fields: Any) -> Message | None:
    """Run an intent's handler as if a button for it had been pressed."""
    return cues.queue(conversation_id, {"kind": "intent", "intent": intent}, **fields)
