"""The REST API for templates, versions and rendering. Every call needs an API key."""

from typing import Any

from django.core.exceptions import ValidationError as DesignError
from django.db import IntegrityError
from django.db.models import Max, ProtectedError, QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import exceptions, mixins, pagination, status, views, viewsets
from rest_framework.request import Request
from rest_framework.response import Response

from cards.design import PLACE_CARD
from cards.models import CardTemplate, CardVersion, StaleDraftError
from cards.rendering import render
from cards.serializers import (
    PublishSerializer,
    RenderSerializer,
    TemplateSerializer,
    VersionSerializer,
)


class ConflictError(exceptions.APIException):
    status_code = status.HTTP_409_CONFLICT


class Pages(pagination.PageNumberPagination):
    page_size = 50


class CardView(views.APIView):
    def handle_exception(self, exc: Exception) -> Response:
        match exc:
            case DesignError():
                exc = exceptions.ValidationError({"faults": exc.messages})
            case StaleDraftError():
                exc = ConflictError("The draft has changed since that revision. Read it again.")
            case ProtectedError():
                exc = ConflictError("A release uses this card. Archive it in the admin.")
            case IntegrityError():
                exc = ConflictError("A card with this key exists.")
        return super().handle_exception(exc)


@extend_schema(tags=["cards"])
class TemplateViewSet(CardView, viewsets.ModelViewSet):
    """Card templates and their drafts. A change needs the `revision` that it was made on."""

    queryset = CardTemplate.objects.annotate(version=Max("versions__number")).order_by("key")
    serializer_class = TemplateSerializer
    pagination_class = Pages
    lookup_field = "key"
    lookup_value_regex = r"[-\w]+"
    http_method_names = ["get", "post", "patch", "delete", "head", "options"]

    def perform_destroy(self, instance: CardTemplate) -> None:
        if instance.key == PLACE_CARD:
            raise ConflictError("The place card cannot be deleted.")
        instance.delete()


@extend_schema(tags=["cards"])
@extend_schema_view(create=extend_schema(request=PublishSerializer))
class VersionViewSet(
    CardView, mixins.ListModelMixin, mixins.RetrieveModelMixin, viewsets.GenericViewSet
):
    """The published versions of a card, newest first."""

    serializer_class = VersionSerializer
    pagination_class = Pages
    lookup_field = "number"
    lookup_value_regex = r"\d{1,9}"
    queryset = CardVersion.objects.none()  # names the model for the schema

    def get_queryset(self) -> QuerySet[CardVersion]:
        return self.template().versions.select_related("author")

    def template(self) -> CardTemplate:
        return get_object_or_404(CardTemplate, key=self.kwargs["key"])

    def create(self, request: Request, **kwargs: Any) -> Response:
        """Publish the draft, or with `roll_back_to`, an old version as a new one."""
        wanted = PublishSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        template = self.template()
        template.revision = wanted.validated_data.get("revision", template.revision)
        if number := wanted.validated_data.get("roll_back_to"):
            version = template.roll_back(get_object_or_404(template.versions, number=number))
        else:
            version = template.publish(note=wanted.validated_data["note"])
        return Response(VersionSerializer(version).data, status.HTTP_201_CREATED)


class RenderView(views.APIView):
    @extend_schema(tags=["cards"], request=RenderSerializer, responses=RenderSerializer)
    def post(self, request: Request) -> Response:
        """Draw a published card. One that cannot be drawn gives a neutral line, and a record."""
        wanted = RenderSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        return Response({"output": render(**wanted.validated_data)})
