"""The built-in booking, from the visitor's request to the staff's answer. Blocking."""

from datetime import datetime

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from agents.design.tools import BookingTool
from agents.tools.booking import in_words
from chat.actions import ledger
from chat.alerts import alert_staff
from chat.models import Action, Booking, Conversation
from places.models import Place

Status = Booking.Status


def same_as(action: Action) -> Booking | None:
    """The visitor's live booking for the same place and time."""
    request, own = action.effect.request, Q(action__conversation=action.conversation_id)
    return Booking.objects.filter(
        own | Q(visitor=action.visitor) if action.visitor else own,
        place=request["place_id"],
        starts_at=request["starts_at"],
        status__in=Booking.LIVE,
    ).first()


def make(action: Action, tool: BookingTool) -> None:
    request = action.effect.request
    place = Place.objects.get(pk=request["place_id"])
    booking = Booking.objects.create(
        action=action,
        visitor=action.visitor,
        place_name=place.name,
        time_zone=place.time_zone,
        notify=tool.notify,
        **request | {"starts_at": datetime.fromisoformat(request["starts_at"])},
    )
    _alert(booking)


def cancel(action: Action) -> None:
    booking = Booking.objects.select_for_update().filter(action=action).first()
    if booking and booking.is_live:
        booking.status = Status.CANCELLED
        booking.save(update_fields=["status"])
        _alert(booking)


@transaction.atomic
def answer(booking_id: int, status: str, message: str, user: User) -> bool:
    """Accept or decline, and tell the visitor. False if the booking no longer allows it."""
    ledger.lock_conversations(Conversation.objects.filter(actions__booking=booking_id).first())
    open_to_it = Booking.objects.filter(pk=booking_id, status__in=Booking.LIVE)
    if not open_to_it.exclude(status=status).update(
        status=status, answer=message, answered_by=user
    ):
        return False
    if action := Action.objects.filter(booking=booking_id).first():
        ledger.tell_visitor(action)
    return True


def _alert(booking: Booking) -> None:
    with translation.override(settings.LANGUAGE_CODE):
        is_new = booking.status == Status.PENDING
        subject = _("New booking: %s") if is_new else _("Booking cancelled: %s")
        facts = [
            (_("When"), in_words(booking.local_start, settings.LANGUAGE_CODE)),
            (_("People"), booking.party_size),
            (_("Booked for"), booking.name),
            (_("Phone"), booking.phone),
            (_("Note"), booking.note),
        ]
        alert_staff(
            "chat.change_booking",
            subject % booking,
            [f"{label}: {value}" for label, value in facts if value],
            reverse("admin:chat_booking_change", args=[booking.pk]),
            booking.notify,
        )
