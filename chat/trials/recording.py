"""Makes a test of a playground chat. Blocking."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from django.utils.translation import gettext as _

from agents.design import Fault, InvalidDesignError
from agents.design.tests import ConversationTest
from agents.releases import load_release
from chat.models import Conversation, Message
from chat.states import Status
from chat.transcripts.standing import Standing
from chat.trials.expectations import NO_SCENE
from chat.trials.observing import observe

_OPENING_CHARACTERS = 60


def as_test(conversation: Conversation, name: str, *, with_text: bool) -> ConversationTest:
    """One that expects what happened. Raises `InvalidDesignError`."""
    replies = list(conversation.messages.replies().current().order_by("position"))
    if not any(reply.question for reply in replies):
        raise InvalidDesignError([Fault((), _("Send a message first."))])
    if any(reply.status != Status.COMPLETED for reply in replies):
        raise InvalidDesignError([Fault((), _("A test needs a chat whose replies are all whole."))])
    states = _states(conversation, replies)
    return ConversationTest.read(
        {
            "name": name,
            "language": replies[0].language,
            "variables": states[0].get("variables", {}),
            "steps": list(_steps(conversation, replies, states, with_text=with_text)),
        }
    )


def _states(conversation: Conversation, replies: Sequence[Message]) -> list[Any]:
    """The state before each reply, and after the last."""
    states = [conversation.state]
    for reply in reversed(replies):
        states.append(states[-1] if reply.state_before is None else reply.state_before)
    return states[::-1]


def _steps(
    conversation: Conversation, replies: Sequence[Message], states: list[Any], *, with_text: bool
) -> Iterator[dict[str, Any]]:
    release = load_release(conversation.release_id)
    for start, end in _turns(replies):
        before = Standing.of(release, states[start]).variables
        seen = observe(conversation, replies[start:end], states[end])
        question = replies[start].question
        assert question
        yield {
            "say": question.source,
            "text": _opening(seen.text) if with_text else [],
            "places": list(seen.places.values()),
            "cards": seen.cards,
            "tools": seen.tools,
            "variables": {k: v for k, v in seen.after.variables.items() if v != before[k]},
            "scene": seen.after.scene or (NO_SCENE if release.design.scenes else ""),
        }


def _turns(replies: Sequence[Message]) -> Iterator[tuple[int, int]]:
    """Each answer to the visitor, with any replies that followed it unasked."""
    starts = [at for at, reply in enumerate(replies) if reply.question]
    return pairwise([*starts, len(replies)])


def _opening(text: str) -> list[str]:
    first_line = text.strip().partition("\n")[0]
    return textwrap.wrap(first_line, _OPENING_CHARACTERS)[:1]
