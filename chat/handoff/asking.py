"""Puts a conversation in the inbox, and tells staff. Blocking."""

from datetime import timedelta

from django.conf import settings
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.handoff import Call
from chat.alerts import alert_staff
from chat.models import Conversation, Handoff, Message

PERMISSION = "chat.use_inbox"
_QUIET = timedelta(minutes=2)  # so that asking over and over does not flood a mailbox


def entry_of(conversation: Conversation) -> Handoff | None:
    handoff = Handoff.objects.select_related("taken_by").filter(pk=conversation.pk).first()
    if handoff:
        handoff.conversation = conversation
    return handoff


def page_of(handoff: Handoff) -> str:
    return reverse("admin:chat_handoff_change", args=[handoff.pk])


def call_staff(reply: Message, call: Call, agent_name: str) -> None:
    """In the transaction that completes `reply`, with its conversation locked."""
    earlier, now = entry_of(reply.conversation), timezone.now()
    if earlier and earlier.is_open:
        return
    is_repeat = bool(
        earlier and earlier.status == Handoff.Status.MISSED and now - earlier.asked_at < _QUIET
    )
    handoff = earlier if earlier and is_repeat else Handoff(reply.conversation_id)
    handoff.conversation, handoff.reason = reply.conversation, call.reason
    if call.settings.webhook_url and not is_repeat:
        handoff.webhook_due_at = now
    status = Handoff.Status.WAITING if call.is_awaited else Handoff.Status.MISSED
    handoff.move_to(status, call.settings.wait_minutes)
    if call.is_awaited:
        reply.handoff = handoff.as_json()
        Message.objects.filter(pk=reply.pk).update(handoff=reply.handoff)
    if not is_repeat:
        _email(handoff, reply, call, agent_name)


def _email(handoff: Handoff, reply: Message, call: Call, agent_name: str) -> None:
    with translation.override(settings.LANGUAGE_CODE):
        subject = _("A visitor is waiting") if call.is_awaited else _("A visitor needed a person")
        said = Truncator(reply.question.source).chars(300) if reply.question else ""
        lines = [f"{call.reason.label}.", *(f"> {line}" for line in said.splitlines())]
        alert_staff(
            PERMISSION, f"{agent_name}: {subject}", lines, page_of(handoff), call.settings.notify
        )
