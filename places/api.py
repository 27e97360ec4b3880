from datetime import datetime
from typing import Any

from django.shortcuts import get_object_or_404
from django.utils import timezone
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from places.language import active_language
from places.models import Place
from places.queries import SearchQuery
from places.search import search
from places.summary import summarize


class PlaceSearch(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request) -> Response:
        query = SearchQuery(data=request.query_params)
        query.is_valid(raise_exception=True)
        options = dict(query.validated_data)
        results = search(options.pop("q"), **options)
        at = options.get("open_at") or timezone.now()
        places = [_describe(place, at) for place in results.places]
        return Response({"results": places, "has_more": results.has_more})


class PlaceDetail(APIView):
    permission_classes = [AllowAny]

    def get(self, request: Request, pk: str) -> Response:
        place = get_object_or_404(Place.objects.published().prefetch_related("categories"), pk=pk)
        return Response(_describe(place, timezone.now()))


def _describe(place: Place, at: datetime) -> dict[str, Any]:
    return {
        **summarize(place, active_language(), at),
        # A program gets the same name whatever language it asks in.
        "name": place.name,
        "names": place.names,
        "other_names": place.other_names.splitlines(),
        "categories": [category.key for category in place.categories.all()],
        "district": place.district,
        "city": place.city,
        "price_level": place.price_level,
        "opening_hours": place.opening_hours,
        "time_zone": place.time_zone,
        "description": place.description,
        "attributes": place.attributes,
    }
