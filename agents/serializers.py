from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from agents import publishing
from agents.builtin import DEFAULT_AGENT
from agents.design import AgentDesign, Fault
from agents.models import Agent, Release
from cards.documents import StrictSerializer


@extend_schema_field(AgentDesign)  # type: ignore[arg-type]
class DesignField(serializers.Field):
    def to_internal_value(self, data: Any) -> AgentDesign:
        return AgentDesign.read(data)

    def to_representation(self, design: AgentDesign) -> dict[str, Any]:
        return design.document()


class FaultSerializer(serializers.Serializer):
    path = serializers.ListField(help_text='Where in the design, such as ["tools", 0, "url"].')
    message = serializers.CharField()


def described(faults: Any) -> Any:
    return FaultSerializer(faults, many=True).data


class AgentSummarySerializer(serializers.ModelSerializer):
    release = serializers.IntegerField(
        source="live_release.number", read_only=True, allow_null=True, help_text="The live one."
    )

    class Meta:
        model = Agent
        fields = ["slug", "name", "revision", "release", "streaming_share", "daily_token_budget"]


class AgentSerializer(StrictSerializer, AgentSummarySerializer):
    revision = serializers.IntegerField(
        required=False, help_text="A change of the draft needs the one that you read."
    )
    draft = DesignField()
    faults = serializers.SerializerMethodField(help_text="What keeps the draft from publishing.")

    class Meta(AgentSummarySerializer.Meta):
        fields = [*AgentSummarySerializer.Meta.fields, "draft", "faults"]

    @extend_schema_field(FaultSerializer(many=True))
    def get_faults(self, agent: Agent) -> list[Fault]:
        return described(publishing.faults_in(agent.draft))

    def validate_slug(self, slug: str) -> str:
        if getattr(self.instance, "slug", None) == DEFAULT_AGENT != slug:
            raise serializers.ValidationError("The default agent keeps its slug.")
        return slug

    def create(self, validated_data: dict[str, Any]) -> Agent:
        draft = validated_data.pop("draft")
        agent = Agent(**validated_data | {"revision": 0})
        agent.save_draft(draft)
        return agent

    @transaction.atomic
    def update(self, instance: Agent, validated_data: dict[str, Any]) -> Agent:
        revision = validated_data.pop("revision", None)
        if draft := validated_data.pop("draft", None):
            if revision is None:
                raise serializers.ValidationError(
                    {"revision": ["Give the revision that you read."]}
                )
            instance.revision = revision
            instance.save_draft(draft)
        for name, value in validated_data.items():
            setattr(instance, name, value)
        instance.save(update_fields=validated_data)
        return instance


class ReleaseSummarySerializer(serializers.ModelSerializer):
    author = serializers.StringRelatedField(allow_null=True)  # type: ignore[var-annotated]

    class Meta:
        model = Release
        fields = ["number", "author", "note", "created_at"]


class ReleaseSerializer(ReleaseSummarySerializer):
    design = DesignField()
    cards = serializers.ListField(
        source="card_versions.all", child=serializers.CharField(), help_text="Each as key@version."
    )

    class Meta(ReleaseSummarySerializer.Meta):
        fields = [*ReleaseSummarySerializer.Meta.fields, "design", "cards"]
