"""How the chat's REST calls are described in the OpenAPI schema. docs/protocol.md says more."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s

from chat.actions.cards import DECISIONS
from chat.models import Action, Booking, Role
from chat.states import Status


class ErrorSerializer(s.Serializer):
    kind = s.CharField()
    message = s.CharField()
    retry_after = s.IntegerField(required=False)


class RowSerializer(s.Serializer):
    label = s.CharField()  # type: ignore[assignment]
    value = s.CharField(allow_blank=True)


class ChoiceSerializer(s.Serializer):
    decision = s.ChoiceField(DECISIONS)
    label = s.CharField()  # type: ignore[assignment]


class ActionSerializer(s.Serializer):
    id = s.CharField()
    message_id = s.CharField()
    title = s.CharField()
    rows = RowSerializer(many=True)
    status = s.CharField(help_text=", ".join(Action.Status.values))
    booking_status = s.CharField(allow_null=True, help_text=", ".join(Booking.Status.values))
    status_text = s.CharField()
    expires_at = s.DateTimeField(allow_null=True, help_text="While it can be confirmed.")
    choices = ChoiceSerializer(many=True)


class HandoffSerializer(s.Serializer):
    state = s.ChoiceField(["waiting", "staff", "assistant"])
    name = s.CharField(allow_blank=True)


class QuestionSerializer(s.Serializer):
    id = s.CharField()
    role = s.ChoiceField(Role.choices)
    position = s.IntegerField()
    status = s.ChoiceField([status.value for status in Status])
    seq = s.IntegerField()
    html = s.CharField(allow_blank=True)
    text = s.CharField(allow_blank=True)
    error = ErrorSerializer(allow_null=True)
    asks_for_location = s.BooleanField()
    suggestions = s.ListField(child=s.CharField())
    ends_conversation = s.BooleanField()
    handoff = HandoffSerializer(allow_null=True)
    actions = ActionSerializer(many=True)
    can_regenerate = s.BooleanField()
    rating = s.IntegerField()
    activity = s.CharField(allow_null=True)
    request_id = s.CharField(allow_null=True)
    question_id = s.CharField(allow_null=True)
    language = s.CharField()
    created_at = s.DateTimeField()


class MessageSerializer(QuestionSerializer):
    question = QuestionSerializer(required=False, allow_null=True)


class MessagePageSerializer(s.Serializer):
    results = MessageSerializer(many=True)
    previous = s.CharField(allow_null=True)


class LocationSerializer(s.Serializer):
    latitude = s.FloatField(min_value=-90, max_value=90)
    longitude = s.FloatField(min_value=-180, max_value=180)


class ButtonSerializer(s.Serializer):
    intent = s.CharField(required=False, help_text="The button's data-intent.")
    place = s.CharField(required=False, help_text="Its card's data-place-id.")


class SendSerializer(s.Serializer):
    request_id = s.CharField(max_length=64)
    text = s.CharField(required=False)
    button = ButtonSerializer(required=False, help_text="If the text is a card's button's.")
    may_decide = s.BooleanField(default=True, help_text="False if typed during a reply.")
    regenerate = s.CharField(required=False, help_text="A reply's id, in place of text.")
    action = s.CharField(required=False, help_text="An action's id, in place of text.")
    decision = s.ChoiceField(DECISIONS, required=False)
    location = LocationSerializer(required=False)


class ConversationSerializer(s.Serializer):
    id = s.CharField()
    token = s.CharField()
    agent = s.CharField()
    language = s.CharField()


class ConversationFactsSerializer(s.Serializer):
    id = s.CharField()
    agent = s.CharField()
    channel = s.CharField()
    visitor = s.CharField(allow_blank=True)
    language = s.CharField()
    variables = s.DictField()


class RefusalSerializer(s.Serializer):
    error = ErrorSerializer()


def chat_call(
    name: str, responses: dict[int, Any], auth: str | None = "ConversationToken", **options: Any
) -> Any:
    options["auth"] = [{auth: []}] if auth else []
    answers: Any = {**responses, "default": RefusalSerializer}
    return extend_schema(operation_id=name, tags=["chat"], responses=answers, **options)
