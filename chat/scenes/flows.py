"""What the system scenes are made of. Blocking.

A scene with a slot of such a type asks that type's flow for the slot's value. The flow is called
with no text to ask its question, and then with each message. It gives its result in a `FlowStep`,
or later through `finish`, if the visitor has to leave the chat for it.
"""

from dataclasses import dataclass
from typing import Any

from agents.design.scenes import Slot
from agents.releases import LoadedRelease
from agents.understanding import BUILT_IN, Context
from agents.variables import Variables
from chat.models import Conversation, Message
from chat.runs import cues


@dataclass(frozen=True, slots=True)
class Asking:
    conversation: Conversation
    release: LoadedRelease
    variables: Variables
    slot: Slot
    text: str | None

    @property
    def context(self) -> Context:
        return Context(self.release.now(), self.conversation.language)

    @property
    def simulated(self) -> dict[str, list[str]]:
        return self.variables.state.get("simulated", {})

    def simulate(self, kind: str, name: str) -> None:
        names = {*self.simulated.get(kind, ()), name}
        self.variables.state["simulated"] = self.simulated | {kind: sorted(names)}

    def yes_or_no(self) -> bool | None:
        """None unless it is beyond doubt."""
        answers = BUILT_IN["yes_no"].find(self.text or "", self.context, asked=True)
        return next((bool(answer.value) for answer in answers if answer.sure), None)


def finish(conversation_id: str, slot_type: str, result: Any) -> Message | None:
    """Give the waiting scene its result."""
    return cues.queue(conversation_id, {"kind": "flow", "type": slot_type, "result": result})


def trigger(conversation_id: str, intent: str, **fields: Any) -> Message | None:
    """Run an intent's handler as if a button for it had been pressed."""
    return cues.queue(conversation_id, {"kind": "intent", "intent": intent}, **fields)
