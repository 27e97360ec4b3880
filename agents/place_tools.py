"""The tools that let a model read the catalog."""

from typing import Any

from agents.llm.interface import ToolSpec
from agents.tools import Tool, ToolContext, ToolError, ToolResult
from places.models import Place
from places.search import search


def place_tools() -> list[Tool]:
    def takes(name: str) -> dict[str, Any]:
        return {"type": "object", "properties": {name: {"type": "string"}}, "required": [name]}

    return [
        Tool(ToolSpec("search_places", "Search the catalog.", takes("query")), _search_places),
        Tool(ToolSpec("get_place", "Read one place.", takes("id")), _get_place),
    ]


def _search_places(arguments: dict[str, Any], context: ToolContext) -> ToolResult:
    places = search(str(arguments.get("query") or ""), limit=5).places
    listed = [{"id": place.pk, "name": place.name} for place in places]
    return ToolResult({"places": listed}, [place.pk for place in places])


def _get_place(arguments: dict[str, Any], context: ToolContext) -> ToolResult:
    place = Place.objects.published().filter(pk=str(arguments.get("id"))).first()
    if place is None:
        raise ToolError("No place has that id.")
    return ToolResult({"id": place.pk, "name": place.name}, [place.pk])
