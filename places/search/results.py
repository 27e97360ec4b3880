"""Search for a visitor, who wants the best places first."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice

from django.db.models import Prefetch
from django.utils import timezone

from places.models import Category, Place
from places.search import geo, index, misses, vocabulary
from places.search.areas import Region
from places.search.filters import in_category, region_named, with_attributes
from places.search.finder import NEAR_METRES, Finder, Finding
from places.search.query import Query, Slot, continued
from places.search.ranking import Criteria, Hit, without_repeats
from places.search.reading import read
from places.search.scope import WHOLE_CATALOG, Scope
from places.search.sentence import MAX_CHARACTERS, cut

_POINT_METRES = 500


@dataclass(frozen=True, slots=True)
class Results:
    places: list[Place]
    has_more: bool
    text: str = ""  # the whole question, with whatever an earlier one added to it
    finding: Finding | None = None  # how the text was read, and what of it could not be honoured
    distances: dict[str, float] = field(default_factory=dict)  # metres, by id


def search(
    text: str = "",
    *,
    scope: Scope = WHOLE_CATALOG,
    category: str = "",
    area: str = "",
    attributes: Mapping[str, str] | None = None,
    min_price: int | None = None,
    max_price: int | None = None,
    min_rating: float | None = None,
    open_at: datetime | None = None,
    near: geo.Point | str | None = None,
    near_place: Place | None = None,
    radius: float | None = None,
    visitor: geo.Point | None = None,
    after: str = "",
    limit: int = 10,
    offset: int = 0,
    list_repeats: bool = True,
    now: datetime | None = None,
) -> Results:
    """Published places, best first. `text` is a name, a few words or a whole sentence.

    The filters are strict: a place with an unknown value does not pass them.

    scope: no place outside it is returned, though one may still be searched near.
    category: a category's key.
    area: any name of an area, a city or a district. `filter_choices()` lists some.
    attributes: names and values that a place must all have, such as {"wifi": "yes"}.
    min_price, max_price: levels from 1 to 4.
    open_at: a moment with a time zone.
    near: a point, or the name of an area or a place. The closest come first.
    near_place: the same, but leaves that place out.
    radius: in metres. By default there is none around a point, and it is 2 km otherwise.
    visitor: where the visitor is. Used only if the text says "near me".
    after: an earlier question that `text` may only be changing, as "cheaper" does.
    list_repeats: whether a page of the whole catalog has both copies of a place that the data
        holds twice. With any text or filter, it never does.

    Text that finds nothing, with no filter or scope to blame, is recorded for staff.
    """
    unfiltered = Criteria(now or timezone.now())
    known = vocabulary.current()
    given = replace(
        unfiltered,
        needs=(*([in_category(category)] if category else ()), *with_attributes(attributes or {})),
        areas=((region_named(area, known),),) if area else (),
        open=open_at,
        prices=_price_levels(min_price, max_price),
        min_rating=min_rating,
    )
    if scope != WHOLE_CATALOG:
        given = scope.narrow(given, known)
    is_filtered = given != unfiltered or radius is not None or near_place is not None
    usual_radius = NEAR_METRES if near_place or isinstance(near, str) else math.inf
    if near_place and near_place.point:
        near = near_place.point
        given = replace(given, other_than=near_place.pk)
    elif near and isinstance(near, str):
        near = Finder(known, unfiltered).centre_named(near)
        if near is None:
            return Results([], False, text, Finding(Query(), unmet=["landmark"]))
        is_filtered = True
    if near and not isinstance(near, str):
        around = geo.Circle(near, usual_radius if radius is None else radius)
        given = replace(given, around=around, bounds=None if radius is None else around)

    text = text[:MAX_CHARACTERS]
    if not text.strip() and given == unfiltered:
        rows = index.listing(offset, limit + 1)
        page = map(Hit, rows[:limit])
        places = _places(page if list_repeats else without_repeats(page, known), scope)
        return Results(places, len(rows) > limit)
    finder = Finder(known, given, visitor)
    results = _found(finder, _questions(text, after, known, visitor), scope, offset, limit)
    if not (results.places or offset or is_filtered):
        misses.note(cut(results.text, known))
    misses.save()
    return results


def asks_nothing(text: str) -> bool:
    """Whether search takes all of it for filler."""
    known = vocabulary.current(vocabulary.RECENT)
    return replace(read(cut(text, known), known), said={}) == Query(said={})


def _price_levels(lowest: int | None, highest: int | None) -> tuple[int, ...] | None:
    if lowest is None and highest is None:
        return None
    lowest, highest = lowest or 1, 4 if highest is None else highest
    return tuple(level for level in Place.Price.values if lowest <= level <= highest)


def _found(finder: Finder, questions: list[str], scope: Scope, offset: int, limit: int) -> Results:
    for whole in questions:
        finding = finder.find(whole)
        hits = list(islice(without_repeats(finding.hits, finder.vocabulary), offset + limit + 1))
        if hits:
            break
    page = hits[offset : offset + limit]
    if finding.query.best and page and all(hit.row.rating is None for hit in page):
        finding.unmet.append("rating")
    # How far the middle of a lake or a district is tells a visitor nothing.
    centre = finding.query.near
    measured = [] if isinstance(centre, Region) and centre.size > _POINT_METRES else page
    return Results(
        places=_places(page, scope),
        has_more=len(hits) > offset + limit,
        text=whole,
        finding=finding,
        distances={hit.row.place_id: hit.distance for hit in measured if hit.distance is not None},
    )


def _questions(
    text: str, after: str, known: vocabulary.Vocabulary, visitor: geo.Point | None
) -> list[str]:
    if not after:
        return [text]
    sentence, earlier = cut(text, known), cut(after, known)
    query, previous = read(sentence, known), read(earlier, known)
    whole = continued(previous, text, query)
    # A landmark's bare name asks for that landmark, unless it answers "near where?".
    says_near = any(span.meaning == "near" for span in earlier.spans)
    lacks_centre = (previous.near_visitor and not visitor) or (says_near and not previous.near)
    if len(sentence.spans) == 1 and isinstance(query.near, Region) and not lacks_centre:
        return [text]
    # A name is worth finding even outside the area that the talk has been about.
    is_carried = query.typed_words and not query.said[Slot.WHERE]
    return [whole, text] if is_carried and whole != text else [whole]


def _places(hits: Iterable[Hit], scope: Scope) -> list[Place]:
    ids = [hit.row.place_id for hit in hits]
    # Given no queryset, Django would build the manager's own again for each place.
    categories = Prefetch("categories", Category.objects.all())
    found = scope.places().prefetch_related(categories).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
