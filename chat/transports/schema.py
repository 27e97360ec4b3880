"""How the chat's REST calls are described in the OpenAPI schema. docs/protocol.md says more."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s

from chat.models import Role
from chat.states import Status


class ErrorSerializer(s.Serializer):
    kind = s.CharField()
    message = s.CharField()
    retry_after = s.IntegerField(required=False)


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
    activity = s.CharField(allow_null=True)
    request_id = s.CharField(allow_null=True)
    question_id = s.CharField(allow_null=True)
    language = s.CharField()
    created_at = s.DateTimeField()


class MessageSerializer(QuestionSerializer):
    question = QuestionSerializer(required=False)


class MessagePageSerializer(s.Serializer):
    results = MessageSerializer(many=True)
    previous = s.CharField(allow_null=True)


class LocationSerializer(s.Serializer):
    latitude = s.FloatField(min_value=-90, max_value=90)
    longitude = s.FloatField(min_value=-180, max_value=180)


class SendSerializer(s.Serializer):
    request_id = s.CharField(max_length=64)
    text = s.CharField(required=False)
    regenerate = s.CharField(required=False, help_text="A reply's id, in place of text.")
    location = LocationSerializer(required=False)


class ConversationSerializer(s.Serializer):
    id = s.CharField()
    token = s.CharField()
    agent = s.CharField()
    language = s.CharField()


class RefusalSerializer(s.Serializer):
    error = ErrorSerializer()


def chat_call(name: str, responses: dict[int, Any], *, token: bool = True, **options: Any) -> Any:
    auth: Any = [{"ConversationToken": []}] if token else []
    refusals = {"default": RefusalSerializer}
    return extend_schema(
        operation_id=name, tags=["chat"], auth=auth, responses={**responses, **refusals}, **options
    )
