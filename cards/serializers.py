from typing import Any

from django.conf import settings
from django.db import transaction
from rest_framework import serializers

from cards.checks import faults_of
from cards.documents import (
    DesignSerializer,
    StrictSerializer,
    TemplateDocumentSerializer,
    design_document,
)
from cards.models import CardTemplate, CardVersion
from cards.tabs import TABS

_LARGEST_NUMBER = 2**31 - 1


class TemplateSerializer(TemplateDocumentSerializer):
    is_archived = serializers.BooleanField(read_only=True)
    revision = serializers.IntegerField(required=False, min_value=0, max_value=_LARGEST_NUMBER)
    version = serializers.IntegerField(read_only=True, allow_null=True, help_text="The latest.")
    faults = serializers.ListField(
        child=serializers.CharField(), read_only=True, help_text="What keeps it from publishing."
    )

    def to_representation(self, instance: CardTemplate) -> dict[str, Any]:
        return {
            "key": instance.key,
            "name": instance.name,
            **design_document(instance),
            "is_archived": instance.is_archived,
            "revision": instance.revision,
            "version": getattr(instance, "version", None),
            "faults": [str(fault) for fault in faults_of(instance.design, instance.key)],
        }

    def create(self, validated_data: dict[str, Any]) -> CardTemplate:
        key = validated_data["key"]
        return self._saved(CardTemplate(key=key, name=key))

    def update(self, instance: CardTemplate, validated_data: dict[str, Any]) -> CardTemplate:
        if "revision" not in validated_data:
            raise serializers.ValidationError({"revision": ["Give the revision that you read."]})
        if validated_data.get("key", instance.key) != instance.key:
            raise serializers.ValidationError({"key": ["A key never changes."]})
        instance.revision = validated_data["revision"]
        return self._saved(instance)

    @transaction.atomic
    def _saved(self, template: CardTemplate) -> CardTemplate:
        template.name = self.validated_data.get("name", template.name)
        template.take_design(self.design(template.design))
        template.save()
        return template


class VersionSerializer(DesignSerializer):
    number = serializers.IntegerField()
    author = serializers.CharField(allow_null=True)
    note = serializers.CharField()
    created_at = serializers.DateTimeField()

    def to_representation(self, instance: CardVersion) -> dict[str, Any]:
        return {
            "number": instance.number,
            "author": instance.author and instance.author.get_username(),
            "note": instance.note,
            "created_at": instance.created_at,
            **design_document(instance),
        }


class PublishSerializer(StrictSerializer):
    note = serializers.CharField(default="", allow_blank=True, max_length=200)
    revision = serializers.IntegerField(
        required=False, min_value=0, max_value=_LARGEST_NUMBER, help_text="Refuse any other draft."
    )
    roll_back_to = serializers.IntegerField(required=False, min_value=1, max_value=_LARGEST_NUMBER)


class RenderSerializer(StrictSerializer):
    template_id = serializers.CharField(max_length=60, write_only=True)
    version = serializers.IntegerField(
        required=False, allow_null=True, min_value=1, max_value=_LARGEST_NUMBER, write_only=True
    )
    type = serializers.ChoiceField(TABS, default="web", write_only=True)
    language = serializers.ChoiceField(settings.LANGUAGES, required=False, write_only=True)
    output = serializers.CharField(read_only=True)

    def get_fields(self) -> dict[str, serializers.Field]:
        # A serializer's attribute cannot be called "data".
        return super().get_fields() | {"data": serializers.DictField(default=dict, write_only=True)}
