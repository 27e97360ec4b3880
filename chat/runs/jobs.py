"""What a run starts from. Blocking."""

import copy
from dataclasses import dataclass
from typing import Any

from agents.history import MAX_EXCHANGES, NO_QUESTION, Exchange
from agents.model_choice import model_of
from agents.releases import LoadedRelease
from agents.toolbox import Toolbox
from agents.tools import ToolContext, tools_of
from agents.turn import Turn
from chat.actions.actor import Actor, latest_actions
from chat.models import Conversation, Message
from chat.opening import variables_of


@dataclass(frozen=True, slots=True)
class Job:
    """All that a run needs, read in the transaction that leased its reply."""

    conversation: Conversation
    reply: Message
    release: LoadedRelease
    turn: Turn
    actor: Actor

    @property
    def state(self) -> Any:
        """As the turn has left it so far. `conversation.state` is as it began."""
        return self.turn.toolbox.context.variables.state


def job_for(conversation: Conversation, reply: Message, release: LoadedRelease) -> Job:
    reply.conversation = conversation
    state = copy.deepcopy(conversation.state)
    if release.counts_turns and reply.question:
        state["turns"] = state.get("turns", 0) + 1
    context = ToolContext(
        reply.language,
        release.now(),
        tuple(conversation.location) if conversation.location else None,
        variables_of(conversation, release, state),
    )
    tools = tools_of(release.design, release.scope)
    actor = Actor(reply, release, tools, context)
    is_first = reply.asked_at == 1
    turn = Turn(
        release,
        model_of(release),
        Toolbox(release.design, tools, context, actor.act),
        reply.question.source if reply.question else "",
        reply.cue,
        [] if is_first else _history(conversation, reply),
        [(id_, name) for id_, name, at in conversation.shown_places if at < reply.asked_at],
        latest_actions(conversation) if release.reaches_outside and not is_first else [],
    )
    return Job(conversation, reply, release, turn, actor)


def _history(conversation: Conversation, reply: Message) -> list[Exchange]:
    earlier = conversation.messages.replies().current().filter(position__lt=reply.asked_at)
    rows = earlier.order_by("-position").values_list("question__source", "source", "steps")
    return [
        Exchange(question or NO_QUESTION, source, steps)
        for question, source, steps in rows[:MAX_EXCHANGES]
    ][::-1]
