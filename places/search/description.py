"""Search in words, for whoever has to explain it: a model, or the built-in guide."""

from typing import Any

from places.models import Area
from places.search import vocabulary
from places.search.areas import Region
from places.search.finder import Finding
from places.search.moments import Moment
from places.search.needs import Need, Role
from places.search.query import Slot

_MOST_CATEGORIES = 40
_MOST_CITIES = 6


def catalog_outline() -> tuple[list[str], list[str]]:
    """The commonest categories and cities. A few seconds old at most; seldom makes a query."""
    known = vocabulary.current(vocabulary.RECENT)
    cities = [region for region in known.busiest_regions if region.kind == Area.Kind.CITY]
    return (
        [category.name_en for category, _size in known.categories[:_MOST_CATEGORIES]],
        [city.labels["en"] for city in cities[:_MOST_CITIES]],
    )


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
        "with": labels(query.needs, Role.FEATURE) + labels(kept, Role.WISH),
        "without": labels(query.unwanted),
        "in": labels(query.needs, Role.ADDRESS) + [r.labels[language] for r in query.regions],
        "near": near,
        "near_visitor": finding.from_visitor,
        "price": "" if "price" in finding.unmet else query.price,
        "open": "" if "hours" in finding.unmet else when,
    }
    return {part: value for part, value in parts.items() if value}
