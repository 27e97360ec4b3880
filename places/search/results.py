"""The two ways into search: best places for a visitor, and every match for staff."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import islice

from django.db.models import Q, QuerySet
from django.utils import timezone

from places.models import Place
from places.search import geo, index, vocabulary
from places.search.areas import Region
from places.search.finder import NEAR_METRES, Finder, Finding
from places.search.needs import Need, Role
from places.search.query import Slot, continued, read
from places.search.ranking import Criteria, without_repeats
from places.search.sentence import MAX_CHARACTERS, Span, cut
from places.search.terms import NOTHING, Condition, Kind, all_of, any_of, anywhere, category_term
from places.search.words import joined_key, phrase_of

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
    near: geo.Point | None = None,
    open_at: datetime | None = None,
    limit: int = 10,
    offset: int = 0,
    near_place: Place | None = None,
    category: str = "",
    max_price: int | None = None,
    min_rating: float | None = None,
    after: str = "",
    now: datetime | None = None,
) -> Results:
    """Published places, best first. `text` is a name, a few words or a whole sentence.

    The filters are strict: a place with unknown hours, price or rating does not pass them.
    `after` is an earlier question that `text` may only be changing, as "cheaper" does.
    """
    given = Criteria(
        now=now or timezone.now(),
        needs=(_in_category(category),) if category else (),
        around=geo.Circle(near, float("inf")) if near else None,
        open=open_at,
        prices=tuple(range(1, min(max_price, 4) + 1)) if max_price is not None else None,
        min_rating=min_rating,
    )
    text = text[:MAX_CHARACTERS]
    if not text.strip() and not near_place and given == Criteria(given.now):
        ids = index.listing(offset, limit + 1)
        return Results(_places(ids[:limit]), len(ids) > limit)

    known = vocabulary.current()
    if near_place and near_place.latitude is not None and near_place.longitude is not None:
        around = geo.Circle((near_place.latitude, near_place.longitude), NEAR_METRES)
        given = replace(given, around=around, other_than=near_place.pk)
    for whole in _questions(text, after, known):
        finding = Finder(known, given).find(whole)
        hits = list(islice(without_repeats(finding.hits, known), offset + limit + 1))
        if hits:
            break
    page = hits[offset : offset + limit]
    if finding.query.best and page and all(hit.row.rating is None for hit in page):
        finding.unmet.append("rating")
    # How far the middle of a lake or a district is tells a visitor nothing.
    centre = finding.query.near
    measured = [] if isinstance(centre, Region) and centre.size > _POINT_METRES else page
    return Results(
        places=_places([hit.row.place_id for hit in page]),
        has_more=len(hits) > offset + limit,
        text=whole,
        finding=finding,
        distances={hit.row.place_id: hit.distance for hit in measured if hit.distance is not None},
    )


def matching(queryset: QuerySet[Place], text: str) -> QuerySet[Place]:
    """Narrow to the places, published or not, that hold or are all that `text` says, in any order.

    Nothing is ranked or given up, accents are ignored, and words may be unfinished.
    """
    if not text.strip():
        return queryset
    spans = cut(text, vocabulary.current()).spans
    telling = [span for span in spans if span.names_something] or spans
    by_parts = all_of(map(_as_typed_or_meant, telling)) or NOTHING
    by_name = Kind.WHOLE_NAME + joined_key(phrase_of(text[:MAX_CHARACTERS]))
    found = Q(pk__in=index.place_ids(any_of([by_parts, by_name])))
    return queryset.filter(found | Q(pk=text.strip()) if text.strip().isalnum() else found)


def _as_typed_or_meant(span: Span) -> Condition | None:
    keys = [word.key for word in span.words]
    if isinstance(span.meaning, Need):
        return any_of([all_of(map(anywhere, keys)), span.meaning.condition])
    if isinstance(span.meaning, Region):
        return any_of([all_of(map(anywhere, keys)), *span.meaning.terms])
    return all_of(anywhere(key, unfinished=not key.isdigit()) for key in keys)


def _questions(text: str, after: str, known: vocabulary.Vocabulary) -> list[str]:
    if not after:
        return [text]
    query = read(cut(text, known), known)
    whole = continued(read(cut(after, known), known), text, query)
    # A name is worth finding even outside the area that the talk has been about.
    is_carried = query.typed_words and not query.said[Slot.WHERE]
    return [whole, text] if is_carried and whole != text else [whole]


def _in_category(key: str) -> Need:
    return Need(Role.BROAD, {"vi": key, "en": key}, categories=frozenset([category_term(key)]))


def _places(ids: list[str]) -> list[Place]:
    found = Place.objects.published().prefetch_related("categories").in_bulk(ids)
    return [found[pk] for pk in ids if pk in found]
