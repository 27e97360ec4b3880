"""The REST API for agents' drafts and releases. Every call needs an API key."""

from typing import Any

from django.db import IntegrityError
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import mixins, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from agents import publishing
from agents.design import InvalidDesignError
from agents.models import Agent, Release
from agents.serializers import (
    AgentSerializer,
    AgentSummarySerializer,
    ReleaseSerializer,
    ReleaseSummarySerializer,
    described,
)
from cards.api import ConflictError, Pages
from cards.models import StaleDraftError
from cards.serializers import PublishSerializer


class AgentView(mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet):
    pagination_class = Pages
    summary_class: Any  # a list leaves out the designs, which can be large

    def get_serializer_class(self) -> Any:
        return self.summary_class if self.action == "list" else self.serializer_class

    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case InvalidDesignError():
                return Response({"faults": described(exc.faults)}, status.HTTP_400_BAD_REQUEST)
            case StaleDraftError():
                exc = ConflictError("The draft has changed since that revision. Read it again.")
            case IntegrityError():
                exc = ConflictError("An agent with this slug exists.")
        return super().handle_exception(exc)


@extend_schema(tags=["agents"])
class AgentViewSet(mixins.CreateModelMixin, mixins.UpdateModelMixin, AgentView):
    """Agents and their drafts. A `draft` is replaced whole."""

    queryset = Agent.objects.select_related("live_release")
    serializer_class = AgentSerializer
    summary_class = AgentSummarySerializer
    lookup_field = "slug"
    lookup_value_regex = r"[-\w]+"
    http_method_names = ["get", "post", "patch", "head", "options"]


@extend_schema(tags=["agents"])
@extend_schema_view(create=extend_schema(request=PublishSerializer))
class ReleaseViewSet(AgentView):
    """The releases of an agent, newest first."""

    queryset = Release.objects.none()  # names the model for the schema
    serializer_class = ReleaseSerializer
    summary_class = ReleaseSummarySerializer
    lookup_field = "number"
    lookup_value_regex = r"\d{1,9}"

    def get_queryset(self) -> QuerySet[Release]:
        releases = Release.objects.published().filter(agent=self.agent())
        return releases.select_related("author").defer("document").order_by("-number")

    def agent(self) -> Agent:
        return get_object_or_404(Agent, slug=self.kwargs["slug"])

    def create(self, request: Request, **kwargs: Any) -> Response:
        """Test and publish the draft, or with `roll_back_to`, an old release as a new one."""
        wanted = PublishSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        agent = self.agent()
        agent.revision = wanted.validated_data.get("revision", agent.revision)
        if number := wanted.validated_data.get("roll_back_to"):
            release = publishing.roll_back(agent, get_object_or_404(agent.releases, number=number))
        else:
            release = publishing.publish(agent, note=wanted.validated_data["note"])
        return Response(ReleaseSerializer(release).data, status.HTTP_201_CREATED)
