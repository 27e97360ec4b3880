"""Platforms echo all that the account sends: our parts, and what staff write there. Blocking."""

from django.db.models import Q

from cards.reply import literal
from chat.handoff import desk
from chat.messaging import outbox
from chat.messaging.models import Contact, Delivery
from chat.messaging.payloads import Event
from chat.messaging.transcript import attach, current_conversation, latest_conversation
from chat.models import Conversation

_IN_DOUBT = Q(status=Delivery.Status.UNKNOWN) | Q(status=Delivery.Status.WAITING, attempts__gt=0)


def take_echo(contact: Contact, echo: Event) -> bool:
    """False if it must wait, since the part that is being sent may turn out to have its id."""
    deliveries = contact.deliveries.order_by("pk")
    if ours := deliveries.filter(Q(key=echo.echo_of) | Q(external_id=echo.id)).first():
        outbox.mark_sent(ours, echo.id)
    elif deliveries.filter(status=Delivery.Status.SENDING).exists():
        return False
    elif ours := next((d for d in deliveries.filter(_IN_DOUBT) if d.part.text == echo.text), None):
        outbox.mark_sent(ours, echo.id)
    elif echo.words:
        staff_wrote_on_platform(latest_conversation(contact) or current_conversation(contact), echo)
    return True


def staff_wrote_on_platform(conversation: Conversation, echo: Event) -> None:
    """Someone answered from Zalo's or Meta's own inbox. The visitor already has the message."""
    source = "\n".join(map(literal, echo.words.splitlines()))
    attach(desk.note_platform_reply(conversation.pk, source), echo.attachments)
