"""A conversation's earlier turns as the model is given them, staff's part included. Blocking."""

from html import unescape

from agents.history import MAX_EXCHANGES, NO_QUESTION, Exchange
from chat.models import Conversation, Message, Role
from chat.states import Status

_COLUMNS = ("question__source", "source", "steps", "role", "status", "handoff")


def history_before(conversation: Conversation, reply: Message) -> tuple[list[Exchange], list[str]]:
    """The exchanges, and what the visitor wrote after them that nobody has answered."""
    earlier = conversation.messages.replies().current().filter(position__lt=reply.asked_at)
    rows = list(earlier.order_by("-position").values_list(*_COLUMNS)[: 2 * MAX_EXCHANGES])
    if not any(row[-1] for row in rows):
        return [Exchange(q or NO_QUESTION, *rest[:2]) for q, *rest in rows[:MAX_EXCHANGES]][
            ::-1
        ], []

    exchanges, unanswered = [], []
    for question, source, steps, role, status, handoff in reversed(rows):
        unanswered += [question] if question else []
        if role == Role.STAFF:
            source, steps = f"[Written by a member of staff]\n{unescape(source)}", []
        elif not source or (handoff and not (question or steps)):
            continue  # held, stopped by staff before a word, or a line on who came or left
        if not steps and status == Status.COMPLETED:
            steps = [{"role": "assistant", "content": source}]
        asked = "\n".join(unanswered) or NO_QUESTION
        exchanges.append(Exchange(asked, source, steps, is_handoff=bool(handoff)))
        unanswered = []
    return exchanges, unanswered
