"""Links to a conversation and to its person, for staff who may follow them."""

from dataclasses import asdict

from django.http import HttpRequest
from django.urls import reverse

from chat.models import Action, Booking, Message
from chat.people import Person


def may_see_people(request: HttpRequest) -> bool:
    return any(request.user.has_perm(f"chat.{verb}_person") for verb in ("export", "erase"))


def person_url(person: Person) -> str:
    known_by = {name: value for name, value in asdict(person).items() if value}
    return reverse("admin:chat_conversation_person", query=known_by)


def transcript_url(conversation_id: str, position: int | None = None) -> str:
    url = reverse("admin:chat_conversation_change", args=[conversation_id])
    return f"{url}?at={position}#at-{position}" if position else url


def links_from(request: HttpRequest, record: Action | Booking) -> dict[str, str]:
    links = {"person_url": person_url(Person.of(record))} if may_see_people(request) else {}
    action = record.action if isinstance(record, Booking) else record
    if action and action.conversation_id and request.user.has_perm("chat.view_conversation"):
        card = Message.objects.filter(pk=action.message_id).values_list("position", flat=True)
        links["conversation_url"] = transcript_url(action.conversation_id, card.first())
    return links
