"""What OpenStreetMap's ids and tags mean for a place."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from places.importing.table import Point, Row, tidy

KINDS = ("node", "way", "relation")
ID = re.compile(r"(?:node|way|relation)/[0-9]{1,19}")
CATEGORY_KEYS = ("amenity", "tourism", "shop", "leisure", "historic")
_SCENERY_KEYS = ("highway", "building", "boundary", "route", "landuse", "railway", "waterway")

# Mappers' bookkeeping and facts for drawing maps, with every `key:subkey` of theirs.
_NOISE = {
    *("addr", "area", "attraction", "barrier", "bridge", "building", "cache", "camera"),
    *("check_date", "created_by", "description", "direction", "ele", "fax", "fixme", "foot"),
    *("genus", "height", "highway", "import", "is_in", "landuse", "layer", "lit", "man_made"),
    *("mapillary", "name", "alt_name", "old_name", "official_name", "name_1", "not", "note"),
    *("old_addr", "opening_hours", "osm_id", "osm_type", "panoramax", "place", "ref", "roof"),
    *("smoothness", "source", "source_ref", "surface", "survey", "surveillance", "sym", "time"),
    *("type", "uir_adr", "urlname", "wikidata", "wikimedia_commons", "wikipedia"),
    *("changeset", "timestamp", "uid", "user", "version", "image", "brand:en", "brand:zh"),
    *("operator:type", "heritage", "level:ref", "historic", "contact:fax"),
}
# Tags that share a name with a usual column and mean something else.
MISLEADING_COLUMNS = {"type", "place", "area", "location", "@category"}

_HOUSES_OF_WORSHIP = {
    "buddhist": "pagoda",
    "christian": "church",
    "jewish": "synagogue",
    "muslim": "mosque",
    **dict.fromkeys(
        ("chinese_folk", "confucian", "hindu", "shinto", "taoist", "vietnamese_folk"), "temple"
    ),
}
# In Vietnam the first word of the name says it better than the religion tag, which is often absent.
_WORSHIP_BY_NAME = {"chùa": "pagoda", "đền": "temple", "đình": "temple", "miếu": "temple"}
_HISTORIC_KINDS = {
    *("archaeological_site", "castle", "city_gate", "fort", "memorial", "monument", "ruins", "tomb")
}


def row_of(element_id: str, tags: Iterable[tuple[str, str]], point: Point | None) -> Row:
    cells = {tidy(key): text for key, value in tags if (text := tidy(value))}
    return Row(element_id, cells | {"@id": element_id}, point)


def is_scenery(tags: Mapping[str, str]) -> bool:
    """A road, a building or the like, with nothing to say that people go there."""
    return tags.keys().isdisjoint(CATEGORY_KEYS) and not tags.keys().isdisjoint(_SCENERY_KEYS)


def osm_id(tags: Mapping[str, str]) -> str:
    """Such as "node/42", from whichever columns the exporting tool used; "" if there is none."""
    spellings = (
        tags.get("@id", ""),
        tags.get("id", ""),
        f"{tags.get('@type')}/{tags.get('@id')}",
        f"{tags.get('osm_type')}/{tags.get('osm_id')}",
    )
    return next(filter(ID.fullmatch, spellings), "")


def take_categories(tags: dict[str, str], name: str) -> list[str]:
    """Removes the tags that say what kind of place this is, and gives their category words."""
    words = []
    for key in CATEGORY_KEYS:
        for value in filter(None, map(str.strip, tags.pop(key, "").split(";"))):
            if key == "historic" and value != "no":
                words += [value, key] if value in _HISTORIC_KINDS else [key]
            elif value not in ("yes", "no"):
                words.append(value)
            elif (key, value) == ("shop", "yes"):
                words.append(key)
    if "place_of_worship" in words:
        by_name = _WORSHIP_BY_NAME.get(name.casefold().partition(" ")[0])
        if kind := by_name or _HOUSES_OF_WORSHIP.get(tags.get("religion", "")):
            words.append(kind)
    return words


def is_picture(address: str) -> bool:
    """The `image` tag often names a page about a picture."""
    return bool(re.search(r"\.(jpe?g|png|webp)$", address, re.I)) and "/wiki/" not in address


@lru_cache(maxsize=4096)
def is_noise(key: str) -> bool:
    parts = key.lower().split(":")
    return key in _NOISE or parts[0] in _NOISE or parts[-1] in ("wikidata", "wikipedia")
