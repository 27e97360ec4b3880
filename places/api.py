"""Anyone may read the published places. Writing needs an API key."""

from typing import Any

from django.db.models import QuerySet, prefetch_related_objects
from django.utils import timezone
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, status, viewsets
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework_api_key.permissions import HasAPIKey

from places.models import Place
from places.queries import SearchQuery
from places.search import search
from places.serializers import PlacePage, PlaceRecord, PlaceSerializer, describe

_PLACE = resolve_type_hint(PlaceRecord)


@extend_schema(tags=["places"])
class PlaceViewSet(mixins.DestroyModelMixin, viewsets.GenericViewSet):
    """The catalog. Reading is public; a key also shows the places that are not published."""

    serializer_class = PlaceSerializer
    lookup_value_regex = r"[-\w]+"

    def get_permissions(self) -> Any:
        return [] if self.action in ("list", "retrieve") else super().get_permissions()

    def get_queryset(self) -> QuerySet[Place]:
        places = Place.objects.prefetch_related("categories", "photos")
        if self.action == "retrieve" and not HasAPIKey().has_permission(self.request, self):
            return places.published()
        return places

    @extend_schema(
        operation_id="places_search",
        parameters=[SearchQuery],
        responses={200: resolve_type_hint(PlacePage)},
    )
    def list(self, request: Request) -> Response:
        """Published places, best first."""
        query = SearchQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        options = dict(query.validated_data)
        results = search(options.pop("q"), **options)
        prefetch_related_objects(results.places, "photos")
        at = options.get("open_at") or timezone.now()
        places = [describe(place, at) for place in results.places]
        return Response(PlacePage(results=places, has_more=results.has_more))

    @extend_schema(responses={200: _PLACE})
    def retrieve(self, request: Request, pk: str) -> Response:
        return Response(describe(self.get_object(), timezone.now()))

    @extend_schema(responses={201: _PLACE})
    def create(self, request: Request) -> Response:
        return self._write(self.get_serializer(data=request.data), status.HTTP_201_CREATED)

    @extend_schema(responses={200: _PLACE})
    def update(self, request: Request, pk: str) -> Response:
        """Like PATCH, but `name` is required."""
        return self._write(self.get_serializer(self.get_object(), data=request.data))

    @extend_schema(responses={200: _PLACE})
    def partial_update(self, request: Request, pk: str) -> Response:
        """Changes the fields that are given, which later imports then leave alone."""
        return self._write(self.get_serializer(self.get_object(), data=request.data, partial=True))

    def _write(self, serializer: Any, code: int = status.HTTP_200_OK) -> Response:
        serializer.is_valid(raise_exception=True)
        return Response(describe(serializer.save(), timezone.now()), code)
