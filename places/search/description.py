"""Search in words, for whoever has to explain it: a model, or the built-in guide."""

from typing import Any

from places.models import Area
from places.search import vocabulary
from places.search.areas import Region
from places.search.contents import contents_of
from places.search.finder import Finding
from places.search.moments import Moment
from places.search.needs import Need, Role
from places.search.query import Slot
from places.search.scope import WHOLE_CATALOG, Scope
from places.search.survey import Attribute

_MOST_CATEGORIES = 40
_MOST_AREAS = 6
_MOST_ATTRIBUTES = 12
_MOST_VALUES = 4
_FEATURES = (Role.FEATURE, Role.MEASURE, Role.WISH)


def catalog_outline(scope: Scope = WHOLE_CATALOG) -> dict[str, list[str]]:
    """The commonest categories, areas and attributes. A few seconds old at most."""
    categories, regions, attributes = contents_of(scope, vocabulary.current(vocabulary.RECENT))
    cities = [region for region in regions if region.kind == Area.Kind.CITY]
    return {
        "Categories": [category.name_en for category in categories[:_MOST_CATEGORIES]],
        "Main areas": [r.labels["en"] for r in (cities if cities[1:] else regions)[:_MOST_AREAS]],
        "Attributes": list(map(_in_brief, attributes[:_MOST_ATTRIBUTES])),
    }


def _in_brief(attribute: Attribute) -> str:
    """Such as "parking", "stars (0-5)" or "cuisine (thai/indian/…)"."""
    if attribute.is_yes_or_no:
        return attribute.name[:30]
    if len(numbers := attribute.numbers.values()) > len(attribute.values) / 2:
        return f"{attribute.name[:30]} ({min(numbers):g}-{max(numbers):g})"
    more = ["…"] * (len(attribute.values) > _MOST_VALUES)
    return f"{attribute.name[:30]} ({'/'.join([*attribute.values[:_MOST_VALUES], *more])})"


def describe(finding: Finding, language: str) -> dict[str, Any]:
    """What the places were really chosen by. Parts that were not asked or not met are absent."""
    query = finding.query

    def labels(needs: list[Need], *roles: Role) -> list[str]:
        return [need.labels[language] for need in needs if need.role in (roles or tuple(Role))]

    if isinstance(query.near, Region):
        near = query.near.labels[language]
    else:
        near = query.near.text if query.near else ""
    kept = [wish for wish in query.wishes if wish not in finding.dropped]
    when = "now" if query.moment == Moment() else " ".join(query.said[Slot.WHEN])
    parts = {
        "name": finding.name,
        "category": labels(query.needs, Role.CATEGORY),
        "kind": labels(query.needs, Role.BROAD),
        "serving": labels(query.needs, Role.DISH),
        "words": labels(query.needs, Role.WORDS) + labels(kept, Role.ASIDE, Role.ADDRESS),
        "with": labels(query.needs, Role.FEATURE, Role.MEASURE) + labels(kept, Role.WISH),
        "without": labels(query.unwanted, *_FEATURES),
        "other_than": labels([need for need in query.unwanted if need.role not in _FEATURES]),
        "in": labels(query.needs, Role.ADDRESS) + [r.labels[language] for r in query.regions],
        "outside": [region.labels[language] for region in query.outside],
        "near": near,
        "near_visitor": finding.from_visitor,
        "within_metres": finding.metres,
        "price": "" if "price" in finding.unmet else query.price,
        "open": "" if "hours" in finding.unmet else when,
    }
    return {part: value for part, value in parts.items() if value}
