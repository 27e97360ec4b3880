"""A conversation's earlier turns as the model is given them, staff's part included. Blocking."""

from html import unescape

from agents.history import MAX_EXCHANGES, NO_QUESTION, Exchange
from chat.models import Conversation, Message, Role

_COLUMNS = ("question__source", "source", "steps", "role", "handoff")


def history_before(conversation: Conversation, reply: Message) -> tuple[list[Exchange], list[str]]:
    """The exchanges, and what the visitor wrote after them that nobody has answered."""
    earlier = conversation.messages.replies().current().filter(position__lt=reply.asked_at)
    rows = list(earlier.order_by("-position").values_list(*_COLUMNS)[:MAX_EXCHANGES])
    exchanges, unanswered = [], []
    for question, source, steps, role, handoff in reversed(rows):
        unanswered += [question] if question else []
        if role == Role.STAFF:
            source = f"[Written by a member of staff]\n{unescape(source)}"
        elif handoff and not (steps or (question and source)):
            continue  # it was held, or only says who came or left
        if handoff and not steps:
            steps = [{"role": "assistant", "content": source}]
        asked = "\n".join(unanswered) or NO_QUESTION
        exchanges.append(Exchange(asked, source, steps, is_handoff=bool(handoff)))
        unanswered = []
    return exchanges, unanswered
