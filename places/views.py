from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from places import hours
from places.attributes import facts
from places.attribution import credit_url
from places.language import active_language
from places.models import Place
from places.prose import render_prose
from places.queries import PageQuery
from places.search import search
from places.summary import summarize

PAGE_SIZE = 24


@require_safe
def place_list(request: HttpRequest) -> HttpResponse:
    query = PageQuery(data=request.GET)
    if not query.is_valid() and "page" in query.errors:
        raise Http404
    page = query.validated_data.get("page", 1)
    context: dict[str, Any] = {"q": request.GET.get("q", ""), "page": page}
    if query.errors:
        return render(request, "places/list.html", context | {"errors": query.errors}, status=400)
    now = timezone.now()
    results = search(query.validated_data["q"], limit=PAGE_SIZE, offset=(page - 1) * PAGE_SIZE)
    if page > 1 and not results.places:
        raise Http404
    context |= {
        "places": [summarize(place, active_language(), now) for place in results.places],
        "has_more": results.has_more,
        "credits": _credits(results.places),
    }
    return render(request, "places/list.html", context)


@require_safe
def place_detail(request: HttpRequest, pk: str) -> HttpResponse:
    place = get_object_or_404(Place.objects.published().prefetch_related("categories"), pk=pk)
    now = timezone.now()
    summary = summarize(place, active_language(), now)
    names = [place.name, place.name_in("vi"), place.name_in("en"), *place.other_names.splitlines()]
    context = {
        "place": summary,
        "other_names": [name for name in dict.fromkeys(names) if name and name != summary["name"]],
        "description": render_prose(place.description),
        "week": hours.week_hours(place.opening_hours, place.time_zone, now),
        "facts": facts(place.attributes),
        "credits": _credits([place]),
    }
    return render(request, "places/detail.html", context)


def _credits(places: list[Place]) -> list[tuple[str, str]]:
    return [(text, credit_url(text)) for text in sorted({p.attribution for p in places}) if text]
