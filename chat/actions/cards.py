"""Actions as visitors see them, in the active language."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from agents.tools.booking import in_words
from cards.reply import literal
from chat.models import Action, Booking

ActionJson = dict[str, Any]
DECISIONS = ("confirm", "decline", "cancel")


def booking_of(action: Action) -> Booking | None:
    return getattr(action, "booking", None)


def label_of(decision: str) -> str:
    return {
        "confirm": pgettext("action", "Confirm"),
        "decline": pgettext("action", "Not now"),
        "cancel": _("Cancel the booking"),
    }[decision]


def present_action(action: Action) -> ActionJson:
    status, booking, effect = action.status_at(timezone.now()), booking_of(action), action.effect
    rows, status_text, decisions = effect.rows, str(status.label), []
    if is_open := status == Action.Status.PROPOSED:
        decisions = ["confirm", "decline"]
    elif booking:
        rows = [*rows, (_("Reference"), booking.reference)]
        status_text = booking.get_status_display()
        decisions = ["cancel"] if booking.is_live else []
    elif action.is_simulated and status == Action.Status.DONE:
        status_text = _("Simulated")
    return {
        "id": action.id,
        "message_id": action.message_id,
        "title": effect.title,
        "rows": [{"label": label, "value": value} for label, value in rows],
        "status": status.value,
        "booking_status": booking.status if booking else None,
        "status_text": status_text,
        "expires_at": action.deadline.isoformat(timespec="seconds") if is_open else None,
        "choices": [{"decision": d, "label": label_of(d)} for d in decisions],
    }


def as_text(action: ActionJson) -> str:
    rows = [f"{row['label']}: {' '.join(row['value'].split())}" for row in action["rows"]]
    is_open = action["status"] == Action.Status.PROPOSED
    ending = _("Reply “yes” to confirm, or “no”.") if is_open else action["status_text"]
    return "\n".join([action["title"], *rows, ending])


def news_of(action: Action, status: str, language: str) -> str:
    """What the visitor is told of it, as a reply's source."""
    if booking := booking_of(action):
        return _news_of_booking(booking, language)
    if action.is_simulated and status == Action.Status.DONE:
        return _("This is a trial, so nothing was really sent.")
    return {
        "expired": _("That confirmation has expired, so nothing was sent. Please ask again."),
        "declined": _("All right. Nothing was sent."),
        "replaced": _("That confirmation was replaced by a newer one. Nothing was sent for it."),
        "sending": _("That is already being sent."),
        "done": _("Done: %s.") % literal(action.effect.title),
        "failed": _("Sorry, that did not go through."),
        "unknown": _(
            "I could not tell whether that went through. Our staff will check, so please do not "
            "send it again."
        ),
    }[status]


def _news_of_booking(booking: Booking, language: str) -> str:
    news = {
        "pending": _(
            "Your request for %(place)s at %(time)s is with the staff. I will tell you here when "
            "they answer."
        ),
        "accepted": _("Your booking for %(place)s at %(time)s is accepted."),
        "declined": _("Sorry, %(place)s cannot take your booking at %(time)s."),
        "cancelled": _("Your booking for %(place)s at %(time)s is cancelled."),
    }[booking.status]
    place = booking.place.name_in(language) if booking.place else booking.place_name
    facts = {"place": literal(place), "time": in_words(booking.local_start, language)}
    paragraphs = [news % facts]
    if booking.answer and booking.status != Booking.Status.CANCELLED:
        paragraphs.append(f"> {literal(booking.answer)}")
    if booking.is_live:
        paragraphs.append(_("To cancel, write “cancel %s”.") % booking.reference)
    return "\n\n".join(paragraphs)
