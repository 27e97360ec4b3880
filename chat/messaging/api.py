"""Lets a program add text and a card to a conversation, whatever its channel."""

import json
from typing import Any

from django.conf import settings
from django.utils.translation import gettext as _
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from agents import database
from agents.llm.storable import storable
from agents.releases import LoadedRelease, load_release
from cards.documents import StrictSerializer
from cards.fields import FieldType
from cards.reply import render_reply
from chat.errors import Refusal, RefusedError
from chat.models import Conversation
from chat.presentation import present, showable_places
from chat.requests import is_id
from chat.runs import cues
from chat.runs.runner import runner
from chat.transports import schema
from chat.transports.rest.base import ChatView
from chat.transports.schema import chat_call

_FENCES = {ord("`"): r"\u0060", ord("~"): r"\u007e"}  # in a value, they could close the block


class NoticeSerializer(StrictSerializer):
    request_id = serializers.CharField(max_length=56)
    text = serializers.CharField(
        default="", max_length=settings.LIMITS["message_length"], help_text="Markdown."
    )
    template_id = serializers.CharField(default="", max_length=60)

    def get_fields(self) -> dict[str, serializers.Field]:
        # A serializer's attribute cannot be called "data".
        return super().get_fields() | {"data": serializers.DictField(default=dict)}

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if not (attrs["text"] or attrs["template_id"]):
            raise serializers.ValidationError("Give text, a template_id, or both.")
        return attrs


class NoticesView(ChatView):
    @chat_call(
        "send_notice",
        {200: schema.MessageSerializer, 202: schema.MessageSerializer},
        auth="ApiKey",
        request=NoticeSerializer,
    )
    def post(self, request: Request, conversation_id: str) -> Response:
        """Say text, a card or both. A repeated `request_id` gives the same message, with 200."""
        if not self.has_api_key(request):
            raise RefusedError(Refusal.FORBIDDEN)
        form = NoticeSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        wanted = form.validated_data
        conversation = Conversation.objects.filter(pk=conversation_id).first()
        if conversation is None:
            raise RefusedError(Refusal.NOT_FOUND, _("There is no such conversation."))
        block, place_ids = "", list[str]()
        if wanted["template_id"]:
            release = load_release(conversation.release_id)
            block, place_ids = card_block(release, wanted["template_id"], wanted["data"])
        source = f"{wanted['text']}\n\n{block}".strip()
        request_id = f"notice:{wanted['request_id']}"
        is_repeat = conversation.messages.filter(request_id=request_id).exists()
        notice = cues.notify(conversation.id, source, place_ids, request_id=request_id)
        if notice is None or notice.cue["text"] != source:
            raise RefusedError(Refusal.CONFLICT)
        database.wait_for(runner.start_next, conversation.id)
        code = status.HTTP_200_OK if is_repeat else status.HTTP_202_ACCEPTED
        return Response(present(conversation, [notice])[0], code)


def card_block(release: LoadedRelease, key: str, data: dict[str, Any]) -> tuple[str, list[str]]:
    """The card as a reply's source, and its places. One that would not draw is refused."""
    if key not in release.cards:
        known = ", ".join(release.cards)
        raise RefusedError(Refusal.VALIDATION, f"This conversation's cards are: {known}.")
    fields = release.cards[key].fields
    named = [data.get(field.name) for field in fields if field.type == FieldType.PLACE]
    places = showable_places([str(value) for value in named if is_id(value)])
    document = json.dumps({"template_id": key, "data": data}, ensure_ascii=False)
    source = f"```card\n{storable(document).translate(_FENCES)}\n```"
    deck = release.deck("en")
    deck.add(places)
    render_reply(source, deck.context).text()
    if deck.problems:
        raise RefusedError(Refusal.VALIDATION, " ".join(str(why) for _key, why in deck.problems))
    return source, [place.pk for place in places]
