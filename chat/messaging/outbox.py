"""The outbox's rows: which part goes next, and what became of it. Blocking."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.handoff.holding import is_exempt
from chat.messaging.errors import OF_THE_CHANNEL, PASSING, PlatformError, Reason
from chat.messaging.health import report_problem
from chat.messaging.models import Contact, Delivery
from chat.models import Handoff, Message, Role
from chat.runs.leases import LEASE

Status = Delivery.Status

# The pause doubles from a second to five minutes, so this is about half an hour.
MAX_ATTEMPTS = 15
_LONGEST_PAUSE_SECONDS = 300
_LONGEST_WAIT_SECONDS = 3600


def lock_contact(visitor: str) -> Contact | None:
    contacts = Contact.objects.select_related("channel")
    return contacts.select_for_update(of=["self"], no_key=True).filter(pk=visitor).first()


def has_waiting(visitor: str) -> bool:
    return Delivery.objects.filter(contact=visitor, status__in=Delivery.UNDER_WAY).exists()


@transaction.atomic
def claim(visitor: str) -> Delivery | float | None:
    """The person's next part, now ours to send; or the seconds until there may be one."""
    contact = lock_contact(visitor)
    while contact and (delivery := _first_in_line(contact)):
        now = timezone.now()
        if delivery.due_at > now:
            return (delivery.due_at - now).total_seconds()
        try:
            _check(delivery)
        except PlatformError as error:
            _fail(delivery, error)
            continue
        delivery.status, delivery.due_at = Status.SENDING, now + LEASE
        delivery.attempts, delivery.attempted_at = delivery.attempts + 1, now
        delivery.save(update_fields=["status", "due_at", "attempts", "attempted_at"])
        return delivery
    return None


def _first_in_line(contact: Contact) -> Delivery | None:
    # A part that staff put back in line has an early id, yet must wait for one in flight.
    under_way = contact.deliveries.filter(status__in=Delivery.UNDER_WAY)
    return under_way.order_by("status", "pk").first()


def _check(delivery: Delivery) -> None:
    contact = delivery.contact
    if delivery.status == Status.SENDING:
        raise PlatformError(Reason.UNKNOWN, _("The process that was sending it stopped."))
    if not contact.channel.serves(contact):
        raise PlatformError(Reason.CHANNEL_OFF)
    limits = contact.channel.adapter.limits
    window = limits.staff_window if delivery.is_from_staff else limits.window
    if window and contact.silence > window:
        raise PlatformError(Reason.WINDOW)
    if _would_talk_over_staff(delivery):
        raise PlatformError(Reason.TAKEN_OVER)


def _would_talk_over_staff(delivery: Delivery) -> bool:
    if delivery.is_sent_again:
        return False
    taken_over = Message.objects.filter(conversation__handoff__status=Handoff.Status.TAKEN)
    reply = taken_over.filter(pk=delivery.message_id, role=Role.ASSISTANT).first()
    return reply is not None and not (reply.handoff or reply.has_acted or is_exempt(reply))


def renew(delivery_ids: Collection[int]) -> None:
    sending = Delivery.objects.filter(pk__in=delivery_ids, status=Status.SENDING)
    sending.update(due_at=timezone.now() + LEASE)


@transaction.atomic
def settle(delivery: Delivery, outcome: str | PlatformError) -> None:
    """Store the platform's id for a part, or why it gave none."""
    lock_contact(delivery.contact_id)
    if isinstance(outcome, PlatformError):
        _fail(delivery, outcome)
        return
    mark_sent(delivery, outcome)
    delivery.contact.channel.stamp("sent_at")
    delivery.contact.channel.note_problem(None)


def mark_sent(delivery: Delivery, external_id: str) -> None:
    sent = {"status": Status.SENT, "external_id": external_id, "reason": "", "detail": ""}
    Delivery.objects.filter(pk=delivery.pk).update(**sent, translations=None)


def _fail(delivery: Delivery, error: PlatformError) -> None:
    channel, is_unknown = delivery.contact.channel, error.reason == Reason.UNKNOWN
    row = Delivery.objects.filter(pk=delivery.pk).exclude(status=Status.SENT)  # by its echo
    why = {"reason": error.reason, "detail": str(error.detail), "translations": error.translations}
    is_safe_to_repeat = error.reason in PASSING or (is_unknown and channel.limits.drops_repeats)
    if is_safe_to_repeat and delivery.attempts < MAX_ATTEMPTS:
        pause = min(2 ** (delivery.attempts - 1), _LONGEST_PAUSE_SECONDS)
        wait = timedelta(seconds=max(pause, min(error.wait, _LONGEST_WAIT_SECONDS)))
        row.update(status=Status.WAITING, due_at=timezone.now() + wait, **why)
    elif is_unknown:
        row.update(status=Status.UNKNOWN, **why)
    elif row.update(status=Status.FAILED, **why):
        # The rest would mislead without it: a "Confirm?" with nothing above it, for one.
        rest = Delivery.objects.filter(message=delivery.message_id, status=Status.WAITING)
        rest.update(status=Status.FAILED, reason=Reason.EARLIER_PART)
        if error.reason in (*OF_THE_CHANNEL, *PASSING):
            report_problem(channel, error)


def send_again(chosen: QuerySet[Delivery]) -> int:
    """Put these back in line, with the other parts that their messages still lack."""
    chosen = chosen.filter(status__in=Delivery.NEEDS_STAFF)
    lacking = Q(message__in=chosen.values("message"), status=Status.FAILED)
    again = Delivery.objects.filter(Q(pk__in=chosen.values("pk")) | lacking)
    return again.update(status=Status.WAITING, due_at=timezone.now(), attempts=0)
