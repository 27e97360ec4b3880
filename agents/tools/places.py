"""The tools that let a model read the catalog."""

import html
import math
from datetime import datetime
from functools import partial
from textwrap import shorten
from typing import Any

from django.utils.html import strip_tags

from agents.language import detect_language
from agents.llm.interface import ToolSpec
from agents.tools.base import Tool, ToolContext, ToolError, ToolResult, object_schema
from places import hours
from places.models import Place
from places.prose import render_prose
from places.search import (
    WHOLE_CATALOG,
    Results,
    Scope,
    asks_nothing,
    catalog_outline,
    check_features,
    describe,
    search,
)

DEFAULT_LIMIT = 5
MAX_LIMIT = 10
_MAX_OFFSET = 500
_MOST_ATTRIBUTES = 30
_DAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")
_UNMET = {
    "location": "The visitor's position is unknown. Ask for it: they have been offered a button "
    "to share it, or can name a street, district or landmark.",
    "landmark": "The place to search near is not in the catalog.",
    "landmark_itself": "The catalog does not hold that landmark. These are only near it.",
    "category": "None of that very category fits. These are of similar ones.",
    "hours": "None is known to be open then. The hours of these are unknown.",
    "price": "None is known to be in that price range. The prices of these are unknown.",
    "rating": "These have no ratings.",
    "spelling": "Nothing is spelled like the query. These are only similar.",
}
_SEARCH_PARAMETERS = {
    "query": {
        "type": "string",
        "description": "A name, or what and where in Vietnamese or English. Understands kinds of "
        "place, dishes, areas, attributes ('with parking', 'no smoking', 'at least 3 stars'), "
        "'near <landmark>', 'near me', 'open now', 'open at 9pm' and 'cheap'.",
    },
    "previous_query": {
        "type": "string",
        "description": "An earlier query, when this one only changes a part of it.",
    },
    "near_id": {"type": "string", "description": "Search around the place with this id."},
    "max_price": {"type": "integer", "description": "1 (cheap) to 4. Hides unknown prices."},
    "limit": {"type": "integer", "description": f"{DEFAULT_LIMIT} by default, up to {MAX_LIMIT}."},
    "offset": {"type": "integer", "description": "A result's next_offset, to get more."},
}
_GET_PLACE = ToolSpec(
    "get_place",
    "All that is known of one place: the week's hours, phone, website, description and features.",
    object_schema(
        {
            "id": {"type": "string"},
            "has": {"type": "string", "description": "Features to check, such as 'wifi'."},
        },
        ["id"],
    ),
)


def place_tools(scope: Scope = WHOLE_CATALOG) -> list[Tool]:
    description = "Search the catalog of places, best match first."
    for heading, names in catalog_outline(scope).items():
        if names:
            description += f" {heading}: {', '.join(names)}."
    parameters = object_schema(_SEARCH_PARAMETERS, ["query"])
    return [
        Tool(ToolSpec("search_places", description, parameters), partial(_search_places, scope)),
        Tool(_GET_PLACE, partial(_get_place, scope)),
    ]


def _search_places(scope: Scope, arguments: dict[str, Any], context: ToolContext) -> ToolResult:
    if arguments and not arguments.keys() & _SEARCH_PARAMETERS.keys():
        raise ToolError('Put what to look for in "query".')
    offset = _number(arguments.get("offset"), 0, _MAX_OFFSET) or 0
    # A place outside the scope can still be searched near.
    anchor = (
        place_by_id(arguments["near_id"], WHOLE_CATALOG)
        if _text(arguments.get("near_id"))
        else None
    )
    if anchor and anchor.latitude is None:
        raise ToolError("That place has no position. Search by its street or area instead.")
    query, previous = _text(arguments.get("query")), _text(arguments.get("previous_query"))
    results = search(
        query,
        scope=scope,
        after=previous,
        near_place=anchor,
        visitor=context.location,
        max_price=_number(arguments.get("max_price"), 1, 4),
        limit=_number(arguments.get("limit"), 1, MAX_LIMIT) or DEFAULT_LIMIT,
        offset=offset,
        now=context.now,
    )
    listed = [
        _known(
            _in_brief(place, context)
            | {
                "about": shorten(_about(place, context.language), 160, placeholder="…"),
                "metres_away": _rounded(results, place),
            }
        )
        for place in results.places
    ]
    notes = _notes(results, anchor, context.language)
    if previous and "name" not in notes.get("understood", {}) and asks_nothing(query):
        notes["same_as_previous_query"] = True
    if results.has_more and offset + len(listed) <= _MAX_OFFSET:
        notes["next_offset"] = offset + len(listed)
    return ToolResult(
        {"places": listed, **notes},
        [place.pk for place in results.places],
        asks_for_location="location" in notes.get("not_honoured", {}),
    )


def _notes(results: Results, anchor: Place | None, language: str) -> dict[str, Any]:
    """How the query was read, so that the model claims no more than was checked."""
    finding = results.finding
    if finding is None:
        return {}
    understood = describe(finding, language)
    if anchor and not understood.keys() & {"near", "in"}:
        understood["near"] = anchor.name_in(language)
    return _known(
        {
            "query": results.text,
            "understood": understood,
            "exact_names": sum(place.pk in finding.namesakes for place in results.places) or None,
            "not_honoured": {part: _UNMET[part] for part in finding.unmet},
            "not_confirmed": [n.labels[language] for n in finding.dropped if not n.is_typed],
            "ignored": [n.labels[language] for n in finding.dropped if n.is_typed],
        }
    )


def _get_place(scope: Scope, arguments: dict[str, Any], context: ToolContext) -> ToolResult:
    place = place_by_id(arguments.get("id"), scope)
    attributes = list(place.attributes.items())[:_MOST_ATTRIBUTES]
    about = html.unescape(strip_tags(render_prose(_about(place, context.language))))
    details = {
        "about": shorten(about, 1200, placeholder="…"),
        "hours": _week(place, context.now) or place.opening_hours,
        "phone": place.phone,
        "website": place.website,
        "rating_count": place.rating_count,
        "attributes": {key: str(value)[:200] for key, value in attributes},
        "has": check_features(place, _text(arguments.get("has")), context.language),
    }
    return ToolResult(_known(_in_brief(place, context) | details), [place.pk])


def place_by_id(place_id: Any, scope: Scope) -> Place:
    place_id = _text(place_id).lower()
    places = scope.places().prefetch_related("categories")
    place = places.filter(pk=place_id).first() if place_id.isprintable() else None
    if place is None:
        raise ToolError("No place has that id. Use an id that search_places gave.")
    return place


def _in_brief(place: Place, context: ToolContext) -> dict[str, Any]:
    category = place.main_category
    status, changes_at = hours.opening_state(place.opening_hours, place.time_zone, context.now)
    return {
        "id": place.pk,
        "name": place.name_in(context.language),
        "category": category and category.name_in(context.language),
        "cuisine": str(place.attributes.get("cuisine", ""))[:80],
        "address" if place.address else "area": place.full_address,
        "now": None if status == "unknown" else status,
        "until": changes_at and f"{_DAYS[changes_at.weekday()]} {changes_at:%H:%M}",
        "price": "$" * (place.price_level or 0),
        "rating": place.rating,
    }


def _week(place: Place, now: datetime) -> dict[str, str]:
    """Today first."""
    return {
        _DAYS[day.weekday()]: ", ".join(map(_period, periods)) or "closed"
        for day, periods in hours.week_hours(place.opening_hours, place.time_zone, now).items()
    }


def _period(period: hours.Period) -> str:
    end = f"{period.end:%H:%M}".replace("00:00", "24:00")
    return f"{period.start:%H:%M}–{end}{'' if period.certain else '?'}"


def _about(place: Place, language: str) -> str:
    """Of a description written in both languages, only the visitor's."""
    paragraphs = place.description[:4000].split("\n\n")
    own = [text for text in paragraphs if detect_language(text, language) == language]
    return "\n\n".join(own or paragraphs)


def _known(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value not in (None, "", [], {})}


def _rounded(results: Results, place: Place) -> int | None:
    """Exact distances to a few known places would give the visitor's position away."""
    metres = results.distances.get(place.pk)
    step = 500 if results.finding and results.finding.from_visitor else 10
    return None if metres is None else math.ceil(metres / step) * step


def _text(value: Any) -> str:
    if isinstance(value, list):
        return " ".join(_text(item) for item in value if not isinstance(item, list))
    text = "" if value is None else str(value).strip()
    return "" if text.lower() in ("null", "none") else text


def _number(value: Any, lowest: int, highest: int) -> int | None:
    """Models write 3, "3", 3.0 and null, and 0 for a value that they mean to leave out."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    return int(min(number, highest)) if math.isfinite(number) and number >= lowest else None
