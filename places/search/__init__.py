"""Finding places from what people type."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from places.models import Category, Place


@dataclass(frozen=True, slots=True)
class Results:
    places: list[Place]
    has_more: bool


def matching(queryset: QuerySet[Place], text: str) -> QuerySet[Place]:
    return queryset.filter(name__icontains=text[:300].replace("\0", ""))


def search(
    text: str = "",
    *,
    near: tuple[float, float] | None = None,
    open_at: datetime | None = None,
    limit: int = 10,
    offset: int = 0,
) -> Results:
    found = matching(Place.objects.published(), text).prefetch_related("categories")
    places = list(found.order_by("name")[offset : offset + limit + 1])
    return Results(places[:limit], len(places) > limit)


def starter_questions(language: str) -> list[str]:
    return [category.name_in(language) for category in Category.objects.all()[:3]]
