"""A page of a conversation, each message with its trace. Blocking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.core.paginator import Page, Paginator

from agents.releases import load_release
from chat.models import Conversation, Message, Role
from chat.presentation import MessageJson, present
from chat.runs.runner import runner
from chat.transcripts.traces import Line, lines_of

MESSAGES_A_PAGE = 50


@dataclass(frozen=True, slots=True)
class Row:
    message: Message
    shown: MessageJson  # as the visitor gets it
    trace: list[Line]

    @property
    def actions(self) -> list[dict[str, Any]]:
        return [a for a in self.shown["actions"] if a["message_id"] == self.message.pk]


def page_at(conversation: Conversation, position: int) -> tuple[Page, list[Row]]:
    """The page that holds this position. Replies that were written again are there too."""
    pages = Paginator(range(1, conversation.last_position + 1), MESSAGES_A_PAGE)
    page = pages.get_page(max(position - 1, 0) // MESSAGES_A_PAGE + 1)
    wanted = conversation.messages.filter(position__range=(page.start_index(), page.end_index()))
    wanted = wanted.select_related("question").prefetch_related("attachments")
    messages = [message for message in wanted.order_by("position") if not message.is_held]
    shown, traces = present(conversation, messages), traces_of(conversation, messages)
    return page, [Row(*row) for row in zip(messages, shown, traces, strict=True)]


def traces_of(conversation: Conversation, messages: Sequence[Message]) -> list[list[Line]]:
    """Of a reply that this process is writing, the trace so far."""
    release = load_release(conversation.release_id)

    def trace_of(reply: Message) -> list[Line]:
        run = runner.runs.get(reply.pk)
        return lines_of(release, reply, run.trace() if run else reply.trace)

    return [trace_of(m) if m.role == Role.ASSISTANT else [] for m in messages]
