"""Turns stored events into turns, each exactly once. Blocking."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from chat.actions import ledger
from chat.errors import Refusal, RefusedError
from chat.messaging.bursts import Burst, first_burst
from chat.messaging.delivering import AGAIN
from chat.messaging.echoes import take_echo
from chat.messaging.models import Arrival, Contact, Delivery
from chat.messaging.outbox import lock_contact
from chat.messaging.payloads import Media
from chat.messaging.transcript import attach, current_conversation, latest_conversation, record
from chat.models import Action, Conversation, Message, Role
from chat.requests import ReplyRequest, parse_location
from chat.runs import cues, intake

REMEMBERED = timedelta(days=7)  # far longer than any platform goes on redelivering
_AT_ONCE = 100


@dataclass(frozen=True, slots=True)
class Step:
    contact: Contact | None = None
    conversation_id: str = ""  # where a reply now waits to be started
    wait: float | None = None  # seconds until there is more to take


def has_waiting(visitor: str) -> bool:
    return Arrival.objects.filter(contact=visitor, is_taken=False).exists()


@transaction.atomic
def take(visitor: str) -> Step:
    contact = lock_contact(visitor)
    if contact is None:
        return Step()
    # Read first: a reply that is interrupted meanwhile must be seen here or among the arrivals.
    latest = latest_conversation(contact)
    is_answering = bool(latest and latest.messages.unfinished().exists())
    waiting = list(contact.arrivals.filter(is_taken=False).order_by("pk")[:_AT_ONCE])
    echoes = [arrival for arrival in waiting if arrival.event and arrival.as_event.is_echo]
    said = [arrival for arrival in waiting if arrival.event and not arrival.as_event.is_echo]
    for arrival in echoes:
        if take_echo(contact, arrival.as_event):
            _mark_taken([arrival])
    if said:
        contact.hear(max(arrival.as_event.at for arrival in said))

    for arrival in waiting:
        if arrival.interrupted:
            _write_again(arrival.interrupted)
            _mark_taken([arrival])
            return Step(contact, arrival.interrupted.conversation_id)

    # What comes during a reply waits for it, and then gets one reply of its own.
    if is_answering or not said:
        return Step()
    burst = first_burst(contact, said)
    if (wait := burst.seconds_to_wait(contact.channel.pause)) > 0:
        return Step(wait=wait)
    # A tester has no other way to reach a release that was published a moment ago.
    conversation = current_conversation(contact, afresh=contact.channel.is_tester_code(burst.words))
    with translation.override(conversation.language):
        try:
            _answer(contact, conversation, burst)
        except RefusedError as refusal:
            if refusal.kind == Refusal.RATE_LIMIT:
                return Step(wait=refusal.retry_after)
            record(conversation, Role.USER, burst.words, burst.attachments)
            cues.notify(conversation.id, str(refusal.message))
    _mark_taken(burst.arrivals)
    return Step(contact, conversation.id, wait=0)


def _mark_taken(arrivals: Sequence[Arrival]) -> None:
    Arrival.objects.filter(pk__in=[a.pk for a in arrivals]).update(is_taken=True, event=None)


def _answer(contact: Contact, conversation: Conversation, burst: Burst) -> None:
    asked: dict[str, object] = {"request_id": f"arrival:{burst.arrivals[0].pk}"}
    if burst.location:
        asked["location"] = dict(zip(("latitude", "longitude"), burst.location, strict=True))
    if contact.channel.is_tester_code(burst.words):
        cues.notify(conversation.id, _("You are now a tester. Ask me anything."))
    elif burst.choice or burst.has_text:
        asked |= burst.choice.request if burst.choice else {"text": burst.words}
        request = replace(ReplyRequest.parse(asked), may_decide=burst.follows_reply)
        reply = intake.accept(conversation.id, request, contact.pk, None).reply
        if reply.question:
            attach(reply.question, burst.attachments)
    elif burst.location and (last := _reply_needing_location(conversation)):
        intake.accept(
            conversation.id, ReplyRequest.parse(asked | {"regenerate": last.id}), contact.pk, None
        )
    else:
        if location := parse_location(asked.get("location")):
            Conversation.objects.filter(pk=conversation.pk).update(location=location)
        notice = _without_words(conversation, burst)
        record(conversation, Role.USER, burst.words or f"[{_('Location')}]", burst.attachments)
        if notice and not conversation.with_staff:
            cues.notify(conversation.id, notice)


def _reply_needing_location(conversation: Conversation) -> Message | None:
    last = conversation.messages.filter(position=conversation.last_position).first()
    return last if last and last.asks_for_location and last.can_regenerate else None


def _without_words(conversation: Conversation, burst: Burst) -> str:
    if burst.location:
        return _("Thank you, I know where you are now. What are you looking for nearby?")
    if any(attachment.kind != Media.STICKER for attachment in burst.attachments):
        return _("I cannot open photos, recordings or files. Please tell me in writing.")
    return "" if conversation.last_position else _("Hello! How can I help?")


def _write_again(reply: Message) -> None:
    """A decision can be taken twice with one effect. Any other turn that acted cannot."""
    if reply.has_acted and reply.cue.get("kind") != "decision":
        acted = Action.objects.filter(pk__in=reply.action_ids).order_by("created_at")
        for action in acted.exclude(status=Action.Status.SENDING):  # told once it is settled
            ledger.tell_visitor(action)
        return
    same = {"question": reply.question, "action_ids": reply.action_ids, "replaces": reply}
    cues.queue(reply.conversation_id, reply.cue, request_id=AGAIN + reply.id, **same)
    Message.objects.filter(pk=reply.pk).update(is_replaced=True)


def forget_old() -> None:
    """Drop what was kept only to tell repeats by, and the people of whom nothing else is left."""
    cutoff = timezone.now() - REMEMBERED
    Arrival.objects.filter(received_at__lt=cutoff).delete()
    settled = (Delivery.Status.SENT, Delivery.Status.DISMISSED)
    Delivery.objects.filter(status__in=settled, due_at__lt=cutoff).delete()
    talks = Exists(Conversation.objects.filter(visitor=OuterRef("pk")))
    Contact.objects.filter(~talks, is_tester=False, arrivals=None).delete()
