"""What the inbox shows. Each part takes the same few queries however much there is. Blocking."""

from typing import Any

from django.db.models import Count, Max, OuterRef, Prefetch, Subquery

from agents.releases import load_release
from chat.messaging.models import Delivery
from chat.models import Conversation, Handoff, Message, Role
from chat.presentation import present
from chat.transcripts.pages import Row
from places.search import search

_OPEN_SHOWN = 200
_CLOSED_SHOWN = 30
_MESSAGES_SHOWN = 100
_PLACES_SHOWN = 6


def queue() -> dict[str, list[Handoff]]:
    """Those who have waited longest come first; of the rest, the latest."""
    said = Message.objects.filter(conversation=OuterRef("pk")).order_by("-position")
    entries = (
        Handoff.objects.select_related("taken_by", "conversation__release__agent")
        .defer("conversation__release__document", "conversation__release__agent__document")
        .annotate(
            last_words=Subquery(said.filter(role=Role.USER).values("source")[:1]),
            last_role=Subquery(said.exclude(role=Role.ASSISTANT).values("role")[:1]),
        )
    )
    current = list(entries.filter(deadline__isnull=False).order_by("asked_at")[:_OPEN_SHOWN])
    return {
        "waiting": [entry for entry in current if entry.status == Handoff.Status.WAITING],
        "taken": [entry for entry in current if entry.status == Handoff.Status.TAKEN],
        "closed": list(entries.filter(deadline=None).order_by("-asked_at")[:_CLOSED_SHOWN]),
    }


def unsent_count() -> int:
    """Each is a person who may still be waiting for an answer."""
    return Delivery.objects.filter(status__in=Delivery.NEEDS_STAFF).count()


def version_of(conversation: Conversation) -> str:
    """It changes when the transcript does, which is far dearer to draw."""
    messages = conversation.messages.aggregate(Count("pk"), Max("updated_at"))
    unsent = Delivery.objects.filter(
        message__conversation=conversation, status__in=Delivery.NEEDS_STAFF
    )
    return f"{messages['pk__count']} {messages['updated_at__max']} {unsent.count()}"


def transcript(conversation: Conversation) -> list[Row]:
    unsent = Delivery.objects.filter(status__in=Delivery.NEEDS_STAFF).order_by("pk")
    latest = (
        conversation.messages.current()
        .select_related("question")
        .prefetch_related("attachments", Prefetch("deliveries", unsent, to_attr="unsent"))
        .order_by("-position")[:_MESSAGES_SHOWN]
    )
    messages = [message for message in latest if not message.is_held][::-1]
    return [Row(*row, []) for row in zip(messages, present(conversation, messages), strict=True)]


def places_for(conversation: Conversation, text: str) -> list[dict[str, Any]]:
    """Among those that the conversation's agent may offer."""
    scope = load_release(conversation.release_id).scope
    found = search(text, scope=scope, limit=_PLACES_SHOWN)
    return [{"id": p.pk, "name": p.name, "address": p.address} for p in found.places]
