"""Asks an Overpass server for the places in an area, and reads its answers, fresh or saved."""

import json
import re
from collections.abc import Iterator, Mapping
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

from django.conf import settings

from places.importing import osm
from places.importing.table import ImportFileError, Point, Row, Table, centre, one_line, tidy
from places.language import StaffText as _

QUERY_SECONDS = 300
MAX_MEGABYTES = 250

_NAME_KEYS = ("name", "name:vi", "name:en")
# OpenStreetMap writes out the rank of a Vietnamese area, which people leave unsaid.
_RANKS = ("", "Thành phố ", "Tỉnh ", "Quận ", "Huyện ", "Phường ", "Xã ")
_FIRST_RELATION_AREA = 3_600_000_000  # Overpass numbers an area by its relation's id plus this.

Element = Mapping[str, Any]


def ask_for_area(name: str) -> Table:
    """`name` is that of an administrative area, or its id, such as relation/1891418."""
    name = one_line(tidy(name))
    answer = _ask(_query(name))
    table = read_answer(answer)
    areas = [element for element in answer["elements"] if element["type"] == "area"]
    if len(areas) > 1:
        raise ImportFileError(
            _("Several areas are called “%(name)s”. Give one of these ids instead: %(areas)s.")
            % {"name": name, "areas": "; ".join(map(_describe, areas))}
        )
    if not areas and not table.size:
        raise ImportFileError(
            _("OpenStreetMap has no area called “%s”. Write it as the map does, with accents.")
            % name
        )
    return table


def read_answer(answer: Any) -> Table:
    try:
        # A query that runs out of time or memory still gives a well-formed part of its answer.
        if "error" in answer.get("remark", ""):
            raise ImportFileError(_("Overpass did not finish: %s") % answer["remark"])
        return Table.of(list(_rows(answer["elements"])), from_osm=True)
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        raise ImportFileError(_("This is not an answer from Overpass (%r).") % error) from error


def _query(name: str) -> str:
    if relation := re.fullmatch(r"relation/(\d{1,12})", name):
        areas = f"area({_FIRST_RELATION_AREA + int(relation[1])});"
    else:
        names = [json.dumps(rank + name, ensure_ascii=False) for rank in _RANKS]
        areas = "".join(
            f'area["{key}"={quoted}]["boundary"="administrative"];'
            for key in _NAME_KEYS
            for quoted in names
        )
    places = "".join(f'nwr["{key}"]["name"](area.wanted);' for key in osm.CATEGORY_KEYS)
    return (
        f"[out:json][timeout:{QUERY_SECONDS}];"
        f"({areas})->.wanted;.wanted out tags;({places});out center;"
    )


def _ask(query: str) -> Any:
    url, limit = settings.OVERPASS_URL, MAX_MEGABYTES * 2**20
    try:
        request = Request(url, urlencode({"data": query}).encode(), {"User-Agent": "Placard"})
        with urlopen(request, timeout=QUERY_SECONDS + 30) as response:
            content = response.read(limit + 1)
        if len(content) > limit:
            raise ImportFileError(
                _("The answer is larger than %d MB. Choose a smaller area.") % MAX_MEGABYTES
            )
        return json.loads(content)
    except (OSError, HTTPException, ValueError) as error:
        is_busy = isinstance(error, HTTPError) and error.code in (429, 503, 504)
        raise ImportFileError(
            _("No usable answer came from %(url)s: %(error)s.") % {"url": url, "error": error},
            _("It is busy; try again later.") if is_busy else _("Check PLACARD_OVERPASS_URL."),
        ) from error


def _describe(area: Element) -> str:
    tags = area.get("tags", {})
    facts = filter(None, (tags.get(key) for key in ("name", "wikipedia")))
    level = _("level %s") % tags.get("admin_level", "?")
    if area["id"] < _FIRST_RELATION_AREA:
        return f"way/{area['id']}"
    return f"relation/{area['id'] - _FIRST_RELATION_AREA} ({', '.join([*facts, str(level)])})"


def _rows(elements: list[Element]) -> Iterator[Row]:
    by_id = {(element["type"], element["id"]): element for element in elements}
    for element in elements:
        if element.get("tags") and element["type"] in osm.KINDS:
            # A saved answer may have passed through a tool that writes nulls and numbers.
            tags = {key: str(value) for key, value in element["tags"].items() if value is not None}
            point = centre(list(_points(element, by_id)))
            row = osm.row_of(f"{element['type']}/{element['id']}", tags.items(), point)
            row.fault = _("not a place") if osm.is_scenery(tags) else ""
            yield row


def _points(element: Element, by_id: Mapping[tuple[str, int], Element]) -> Iterator[Point]:
    """Whichever of `out center`, `out geom`, `out bb` and `>; out skel` the query ended with."""
    if "lat" in (own := element.get("center", element)):
        yield float(own["lat"]), float(own["lon"])
    elif box := element.get("bounds"):
        yield float(box["minlat"]), float(box["minlon"])
        yield float(box["maxlat"]), float(box["maxlon"])
    else:
        parts = [*element.get("geometry", ())]
        parts += [by_id.get(("node", node)) for node in element.get("nodes", ())]
        members = (m for m in element.get("members", ()) if m["type"] != "relation")
        parts += [by_id.get((member["type"], member["ref"]), member) for member in members]
        for part in filter(None, parts):
            yield from _points(part, by_id)
