"""While staff are awaited or present, a reply completes with no words in it. Blocking."""

from functools import partial

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from agents.understanding.person import gives_up_waiting
from chat.handoff.asking import entry_of
from chat.models import Conversation, Handoff, Message
from chat.signals import message_stored, reply_ended
from chat.states import Status


def announce(message: Message) -> None:
    """Have the conversation's connections sent a message that no run wrote."""
    transaction.on_commit(partial(message_stored.send, Message, message_id=message.pk))


def is_exempt(reply: Message) -> bool:
    """Fixed words, such as a booking's outcome, are not the assistant talking over anyone."""
    return reply.cue.get("kind") in ("notice", "decision")


def hold(conversation: Conversation, reply: Message) -> bool:
    """Complete a waiting reply, unless it is to run. The conversation is locked."""
    handoff = entry_of(conversation)
    if handoff is None or reply.status == Status.RUNNING or is_exempt(reply):
        return False
    is_waiting = handoff.status == Handoff.Status.WAITING
    if is_waiting and reply.question and gives_up_waiting(reply.question.source):
        handoff.move_to(Handoff.Status.MISSED)
        with translation.override(reply.language):
            reply.source = _("All right, I am here. How can I help?")
    reply.conversation, reply.handoff = conversation, handoff.as_json()
    reply.move_to(Status.RUNNING)
    reply.move_to(Status.COMPLETED)
    reply.seq, reply.updated_at = reply.seq + 1, timezone.now()
    reply.save()
    reply_ended.send(Conversation, reply=reply)
    announce(reply)
    return True
