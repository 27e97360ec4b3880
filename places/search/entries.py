"""Turning places into entries of the index."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum

from django.db import transaction

from places.models import Place, SearchEntry, SearchState
from places.search import geo, index
from places.search.terms import Kind, area_key, category_term
from places.search.words import Phrase, fold, joined_key, phrase_of

# Raise this when entries change shape; `migrate` then writes them all again.
FORMAT = 2
TOP_QUALITY = 63

_HASH_BITS = 56
_CHUNK = 900  # under SQLite's oldest limit on parameters
_LONGEST_FIELD = 2000
_CAMEL_CASE = re.compile(r"(?<=[a-z])(?=[A-ZĐ])")
_YES = {"yes", "true", "only", "có"}
_NO = {"no", "false", "none", "không", ""}
_REFERENCE = re.compile(r"wiki|source|image|url|https?:|^@|^ref\b", re.IGNORECASE)


class Field(IntEnum):
    """The lines of an entry's wording. Each holds phrases with | between them."""

    NAMES = 0
    FEATURES = 1
    ADDRESS = 2
    DESCRIPTION = 3


def quality_of(entry_id: int) -> int:
    return TOP_QUALITY - (entry_id >> _HASH_BITS)


def reindex(place_ids: Iterable[str]) -> None:
    ids = list(place_ids)
    with transaction.atomic():
        # First, because its row lock makes writers of the same entry take turns.
        SearchState.renew_stamp()
        for start in range(0, len(ids), _CHUNK):
            _write(ids[start : start + _CHUNK])
        if len(ids) > _CHUNK:
            index.refresh_statistics()


def complete_index() -> None:
    """Index every place that has no entry, or one in an older format."""
    with transaction.atomic():
        if not SearchState.objects.filter(entry_format=FORMAT).exists():
            SearchEntry.objects.all().delete()
        missing = Place.objects.exclude(pk__in=SearchEntry.objects.values("place"))
        reindex(missing.values_list("pk", flat=True))
        SearchState.objects.update(entry_format=FORMAT)


def indexed_under(category_key: str) -> list[str]:
    indexed = Place.objects.filter(pk__in=index.place_ids(category_term(category_key)))
    return list(indexed.values_list("pk", flat=True))


def _write(ids: list[str]) -> None:
    categories = defaultdict(list)
    links = Place.categories.through.objects.filter(place__in=ids)
    for place_id, key in links.values_list("place_id", "category_id"):
        categories[place_id].append(key)
    entries = [_entry(place, categories[place.pk]) for place in Place.objects.filter(pk__in=ids)]
    SearchEntry.objects.filter(place__in=ids).delete()
    # FTS5 flushes to disk whenever an id is lower than the one before.
    SearchEntry.objects.bulk_create(sorted(entries, key=lambda entry: entry.id))


def _entry(place: Place, category_keys: list[str]) -> SearchEntry:
    fields = [
        _phrases(_names(place)),
        _phrases(_features(place)),
        [phrase_of(part) for part in (place.address, place.district, place.city)],
        _phrases(re.split(r"[.,;:!?\n]", place.description[:_LONGEST_FIELD])),
    ]
    terms: set[str] = set()
    for field, phrases in enumerate(fields):
        letter = Kind.ADDRESS_WORD.value if field == Field.ADDRESS else Kind.WORD.value
        terms.update(letter + fold(word) for phrase in phrases for word in phrase)
    for name in fields[Field.NAMES]:
        terms.add(Kind.WHOLE_NAME + joined_key(name))
        terms.update(Kind.NAME_WORD + fold(word) for word in name)
    terms.update(map(category_term, category_keys))
    for kind, area in ((Kind.CITY, place.city), (Kind.DISTRICT, place.district)):
        if area:
            terms.add(kind + area_key(area))
    if place.latitude is not None and place.longitude is not None:
        terms.update(Kind.CELL + cell for cell in geo.cells_at((place.latitude, place.longitude)))
    terms.add(f"{Kind.PRICE}{place.price_level or 0}")
    terms.add(f"{Kind.HOURS}{int(bool(place.opening_hours))}")
    digest = hashlib.blake2b(place.pk.encode(), digest_size=_HASH_BITS // 8).digest()
    return SearchEntry(
        id=(TOP_QUALITY - _quality(place)) << _HASH_BITS | int.from_bytes(digest),
        place_id=place.pk,
        terms=" ".join(sorted(terms)),
        wording="\n".join("|".join(map(" ".join, field)) for field in fields),
    )


def _phrases(texts: Iterable[str]) -> list[Phrase]:
    return list(dict.fromkeys(filter(None, map(phrase_of, texts))))


def _names(place: Place) -> Iterator[str]:
    others = place.other_names[:_LONGEST_FIELD].splitlines()
    for name in (place.name, *place.name.split(";"), *map(str, place.names.values()), *others):
        yield name
        yield _CAMEL_CASE.sub(" ", name)  # HuongGiang


def _features(place: Place) -> Iterator[str]:
    """outdoor_seating=yes is found by its key, cuisine=thai by its value, parking=no not at all."""
    for key, value in place.attributes.items():
        if _REFERENCE.search(key) or _REFERENCE.match(str(value)):
            continue
        for item in re.split(r"[;,]", str(value)[:_LONGEST_FIELD].casefold()):
            item = item.strip()
            if item in _YES:
                yield key
            elif item not in _NO:
                yield f"{item} {key}"  # as people say it: 4 stars, free entrance, thai cuisine


def _quality(place: Place) -> int:
    """How much a card for this place would tell, and how well known or liked it is."""
    points = (
        7 * bool(place.photo or place.photo_url)
        + 7 * bool(place.description)
        + 6 * bool(place.opening_hours)
        + 5 * bool(place.address)
        + 3 * bool(place.phone)
        + 3 * bool(place.website)
        + 8 * any(key.startswith("wiki") for key in place.attributes)
        + min(len(place.names), 8)
        + min(len(place.attributes), 3)
    )
    if place.rating is not None:
        points += round((place.rating - 3) * 6)
    return min(max(points, 0), TOP_QUALITY)
