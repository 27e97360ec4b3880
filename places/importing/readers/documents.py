"""Reads JSON: GeoJSON, an answer from Overpass, or a plain list of objects."""

import json
import sys
from collections.abc import Iterator
from typing import Any

from places.importing import osm
from places.importing.options import Options
from places.importing.readers.overpass import read_answer
from places.importing.table import ImportFileError, Point, Row, Table, centre, one_line, tidy
from places.language import StaffText as _


def read_json(text: str, options: Options) -> Table:
    document = _parse(text)
    match document:
        case {"elements": [{"type": "node" | "way" | "relation" | "area"}, *_rest]}:
            return read_answer(document)
        case {"osm3s": dict()}:
            return read_answer(document)
        case {"crs": {"properties": {"name": str(crs)}}} if not crs.endswith(("CRS84", "4326")):
            raise ImportFileError(
                _("The coordinates are in %s. Export the file again in WGS 84 (EPSG:4326).") % crs
            )
        case {"type": "Topology"}:
            raise ImportFileError(_("The file is TopoJSON. Export it again as GeoJSON."))
    credit = str(document.get("copyright", "")) if isinstance(document, dict) else ""
    return _table(_items(document), from_osm="openstreetmap" in credit.lower())


def read_json_lines(text: str, options: Options) -> Table:
    lines = enumerate(text.split("\n"), start=1)
    return _table([_parse(line, number) for number, line in lines if line.strip()])


def _parse(text: str, first_line: int = 1) -> Any:
    try:
        # Features shrink to rows as they are met, so a file's shapes are never all in memory.
        return json.loads(text, strict=False, object_hook=_shrink)
    except (ValueError, RecursionError) as error:
        cause = str(error)
        if isinstance(error, json.JSONDecodeError):
            cause = f"{error.msg}: line {error.lineno + first_line - 1}, column {error.colno}"
        raise ImportFileError(_("The file is not valid JSON: %s.") % cause) from error


def _shrink(item: dict[str, Any]) -> Any:
    is_feature = item.get("type") == "Feature" and ("properties" in item or "geometry" in item)
    return _feature(item) if is_feature else item


def _items(document: Any) -> list[Any]:
    match document:
        case list():
            return document
        case {"features": list(features)}:
            return features
        case Row() | {"name": str()} if not _lists_in(document):
            return [document]
    lists = _lists_in(document)
    if len(lists) > 1:
        raise ImportFileError(
            _("The file holds several lists (%s). Keep only the list of places.") % ", ".join(lists)
        )
    if lists:
        return lists.popitem()[1]
    raise ImportFileError(_("The file is JSON, but holds no list of places or features."))


def _lists_in(document: Any) -> dict[str, list[Any]]:
    """The lists of objects in a wrapper such as {"data": {"results": […]}}."""
    lists: dict[str, list[Any]] = {}
    for key, value in document.items() if isinstance(document, dict) else ():
        if isinstance(value, list) and value and isinstance(value[0], dict | Row):
            lists[key] = value
        lists |= _lists_in(value)
    return lists


def _table(items: list[Any], *, from_osm: bool = False) -> Table:
    feature_label, item_label = _("Feature %d"), _("Item %d")
    for position, item in enumerate(items):
        row = items[position] = item if isinstance(item, Row) else _object(item)
        row.label = (feature_label if row is item else item_label) % (position + 1)
    table = Table.of(items)
    has_osm_tags = table.has_geometry and not {"amenity", "tourism"}.isdisjoint(table.columns)
    table.from_osm = from_osm or has_osm_tags
    return table


def _object(item: Any) -> Row:
    if not isinstance(item, dict):
        return Row("", {}, fault=_("not an object with named values"))
    if isinstance(item.get("properties"), dict):
        return _feature(item)
    for key, value in item.items():
        if isinstance(value, dict) and "type" in value and "coordinates" in value:
            return _feature({"geometry": item.pop(key), "properties": item})
    return Row("", dict(_cells(item)))


def _feature(feature: dict[str, Any]) -> Row:
    properties = feature.get("properties") or {}
    if not isinstance(properties, dict):
        return Row("", {}, fault=_("not a GeoJSON feature"))
    if isinstance(properties.get("tags"), dict):  # osmtogeojson, before it flattened them
        identity = {"@type": properties.get("type"), "@id": properties.get("id")}
        tags = properties.pop("tags")
        properties = (identity if identity["@type"] in osm.KINDS else properties) | tags
    cells = dict(_cells(properties))
    if feature_id := _text(feature.get("id")):
        column = "@id" if osm.ID.fullmatch(feature_id) else "id"
        cells[column] = cells.get(column) or feature_id
    try:
        return Row("", cells, centre(list(_points(feature.get("geometry")))))
    except (TypeError, ValueError, OverflowError):
        return Row("", {}, fault=_("the coordinates are not pairs of numbers"))


def _cells(properties: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in properties.items():
        column = sys.intern(prefix + one_line(tidy(key)))
        if isinstance(value, dict):
            yield from _cells(value, f"{column}:")
        elif column:
            yield column, _text(value)


def _text(value: Any) -> str:
    match value:
        case str():
            return tidy(value)
        case bool():
            return "yes" if value else "no"
        case int() | float():
            return tidy(str(value).removesuffix(".0"))
        case list():
            return ";".join(filter(None, map(_text, value)))
        case {"title": label} | {"name": label}:  # in a list such as "categories"
            return _text(label)
    return ""


def _points(part: Any) -> Iterator[Point]:
    match part:
        case None:
            return
        case dict():
            yield from _points(part.get("coordinates") or part.get("geometries"))
        case [int() | float() | str() as longitude, latitude, *_altitude]:
            yield float(str(latitude).replace(",", ".")), float(str(longitude).replace(",", "."))
        case list():
            for inner in part:
                yield from _points(inner)
        case _:
            raise TypeError(part)
