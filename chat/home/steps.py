"""A newcomer's first steps. None is stored: each is done once its result is in the database."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from agents.builtin import DEFAULT_AGENT
from agents.models import Agent
from cards.design import PLACE_CARD
from cards.models import CardVersion
from chat.models import Channel, Conversation
from places.models.catalog import SAMPLE, Place


@dataclass(frozen=True)
class Step:
    title: str
    advice: str
    url: str
    is_done: bool


def _import_places() -> Step:
    return Step(
        _("Import your places"),
        _("A spreadsheet or a map file. You see the result before anything changes."),
        reverse("admin:places_import"),
        Place.objects.exclude(source=SAMPLE).exists(),
    )


def _try_chat() -> Step:
    return Step(
        _("Try the chat"),
        _("Ask for a place, as a visitor would."),
        "/",
        Conversation.objects.exists(),
    )


def _design_card() -> Step:
    return Step(
        _("Design a card"),
        _("Change how a place looks, or make a card from the gallery. Then publish it."),
        reverse("admin:cards_cardtemplate_changelist"),
        CardVersion.objects.exclude(template__key=PLACE_CARD, number=1).exists(),
    )


def _shape_agent() -> Step:
    # Publishing a card gives the default agent a new release, but no new revision.
    as_provided = Q(slug=DEFAULT_AGENT) & (Q(revision=1) | Q(live_release__number=1))
    return Step(
        _("Make the assistant your own"),
        _("Give an agent its name, greeting and colour. Try it in the playground, then publish."),
        reverse("admin:agents_agent_changelist"),
        Agent.objects.exclude(live_release=None).exclude(as_provided).exists(),
    )


def _connect_model() -> Step:
    return Step(
        _("Connect a language model"),
        _("Simple rules answer until you add a connection and choose it under an agent's Model."),
        reverse("admin:agents_connection_changelist"),
        bool(settings.LLM_BASE_URL)
        or Agent.objects.filter(live_release__connection__isnull=False).exists(),
    )


def _reach_visitors() -> Step:
    return Step(
        _("Put the chat where your visitors are"),
        _("Open an agent and choose Website widget, or add a channel for Zalo or Messenger."),
        reverse("admin:agents_agent_changelist"),
        Agent.objects.exclude(origins=[]).exists() or Channel.objects.exists(),
    )


def _add_colleagues() -> Step:
    return Step(
        _("Add your colleagues"),
        _("Give each one a group, such as Front desk for bookings and the inbox."),
        reverse("admin:auth_user_add"),
        get_user_model().objects.all()[1:].exists(),
    )


_PERMISSIONS = {
    _import_places: ["places.add_place", "places.change_place"],
    _try_chat: [],
    _design_card: ["cards.change_cardtemplate", "cards.publish_cardtemplate"],
    _shape_agent: ["agents.change_agent", "agents.publish_agent"],
    _connect_model: ["agents.add_connection", "agents.view_connection"],
    _reach_visitors: ["agents.change_agent", "agents.publish_agent"],
    _add_colleagues: ["auth.add_user", "auth.change_user"],
}


def steps_for(request: HttpRequest) -> list[Step]:
    return [step() for step, needed in _PERMISSIONS.items() if request.user.has_perms(needed)]
