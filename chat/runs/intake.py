"""Stores a request exactly once. Blocking."""

from dataclasses import dataclass

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from agents.language import detect_language
from agents.releases import load_release
from chat import budget, limits
from chat.errors import Refusal, RefusedError
from chat.models import Conversation, Message, Role
from chat.requests import ReplyRequest
from chat.runs import leases
from chat.states import Status


@dataclass(frozen=True, slots=True)
class Intake:
    reply: Message
    is_new: bool
    job: leases.Job | None = None  # if the reply was free to start at once


@transaction.atomic
def accept(conversation_id: str, request: ReplyRequest, address: str, owner: str | None) -> Intake:
    """Store the request, and lease its reply to `owner` if no other is ahead of it."""
    conversation = leases.lock_conversation(conversation_id)
    ahead = 0
    if conversation.last_position:
        if earlier := _earlier_copy(conversation, request):
            return Intake(earlier, is_new=False)
        ahead = conversation.messages.unfinished().count()

    limits.check("waiting_messages", ahead)
    limits.spend("visitor_messages", conversation.id)
    limits.spend("address_messages", address)
    budget.check(load_release(conversation.release_id))

    messages = (
        _regenerate(conversation, request) if request.regenerate else _ask(conversation, request)
    )
    conversation.location = request.location or conversation.location
    reply = messages[-1]
    reply.request_id = request.request_id
    job = leases.begin(conversation, reply, owner) if owner and not ahead else None
    Message.objects.bulk_create(messages)
    Conversation.objects.filter(pk=conversation.pk).update(
        last_position=conversation.last_position,
        language=conversation.language,
        **({"location": request.location} if request.location else {}),
    )
    return Intake(reply, is_new=True, job=job)


def _earlier_copy(conversation: Conversation, request: ReplyRequest) -> Message | None:
    earlier = conversation.messages.replies().filter(request_id=request.request_id).first()
    if earlier and earlier.question:
        text = "" if earlier.replaces_id else earlier.question.source
        if (text, earlier.replaces_id) != (request.text, request.regenerate):
            raise RefusedError(Refusal.CONFLICT)
    return earlier


def _ask(conversation: Conversation, request: ReplyRequest) -> list[Message]:
    conversation.language = detect_language(request.text, conversation.language)
    question = _next_message(conversation, Role.USER, Status.COMPLETED)
    question.source = request.text
    reply = _next_message(conversation, Role.ASSISTANT, Status.ACCEPTED)
    reply.question = question
    return [question, reply]


def _regenerate(conversation: Conversation, request: ReplyRequest) -> list[Message]:
    old = conversation.messages.replies().filter(pk=request.regenerate).first()
    if old is None:
        raise RefusedError(Refusal.NOT_FOUND)
    if old.position != conversation.last_position or not old.has_ended:
        only_last = _("Only the last reply can be written again, once it has ended.")
        raise RefusedError(Refusal.CONFLICT, only_last)
    Message.objects.filter(pk=old.pk).update(is_replaced=True)
    reply = _next_message(conversation, Role.ASSISTANT, Status.ACCEPTED)
    reply.question, reply.replaces = old.question, old
    return [reply]


def _next_message(conversation: Conversation, role: Role, status: Status) -> Message:
    conversation.last_position += 1
    return Message(
        conversation=conversation,
        position=conversation.last_position,
        role=role,
        status=status,
        language=conversation.language,
    )
