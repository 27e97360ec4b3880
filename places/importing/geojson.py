"""Reads GeoJSON. A line or an area counts as the centre of its bounding box."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from django.utils.translation import gettext as _

from places.importing import osm
from places.importing.table import ImportFileError, Point, Row, Table, one_line, tidy


def read_geojson(text: str, chosen: Mapping[str, str]) -> Table:
    try:
        document = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise ImportFileError(_("The file is not valid JSON: %s.") % error) from error
    rows = [_row(number, feature) for number, feature in enumerate(_features(document), start=1)]
    columns = list(dict.fromkeys(column for row in rows for column in row.cells))
    credit = str(document.get("copyright", "")) if isinstance(document, dict) else ""
    from_osm = "openstreetmap" in credit.lower() or "amenity" in columns or "tourism" in columns
    return Table(columns, rows, has_geometry=any(row.point for row in rows), from_osm=from_osm)


def _features(document: Any) -> list[Any]:
    match document:
        case {"crs": {"properties": {"name": str(crs)}}} if not crs.endswith(("CRS84", "4326")):
            raise ImportFileError(
                _("The coordinates are in %s. Export the file again in WGS 84 (EPSG:4326).") % crs
            )
        case {"features": list(features)}:
            return features
        case {"type": "Feature"}:
            return [document]
        case [{"type": "Feature"}, *_rest]:
            return document
        case [dict(), *_rest]:
            return [{"properties": item} for item in document]
    raise ImportFileError(_("The file is JSON but not GeoJSON: it has no list of features."))


def _row(number: int, feature: Any) -> Row:
    label = _("Feature %(number)d") % {"number": number}
    properties = (feature.get("properties") or {}) if isinstance(feature, dict) else None
    if not isinstance(properties, dict):
        return Row(label, {}, fault=_("not a GeoJSON feature"))
    if isinstance(properties.get("tags"), dict):  # osmtogeojson, before it flattened them
        identity = {"@type": properties.get("type"), "@id": properties.get("id")}
        properties = identity | properties["tags"]
    cells = dict(_cells(properties))
    if feature_id := _text(feature.get("id")):
        cells.setdefault("@id" if osm.ID.fullmatch(feature_id) else "id", feature_id)
    try:
        return Row(label, cells, _centre(feature.get("geometry")))
    except (TypeError, ValueError, OverflowError):
        return Row(label, {}, fault=_("the coordinates are not pairs of numbers"))


def _cells(properties: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in properties.items():
        column = prefix + one_line(tidy(key))
        if isinstance(value, dict):
            yield from _cells(value, f"{column}:")
        elif column and (text := _text(value)):
            yield column, text


def _text(value: Any) -> str:
    match value:
        case None | dict():
            return ""
        case bool():
            return "yes" if value else "no"
        case list():
            return ";".join(filter(None, map(_text, value)))
        case float() if value.is_integer():
            return str(int(value))
    return tidy(str(value))


def _centre(geometry: Any) -> Point | None:
    points = list(_points(geometry))
    if not points:
        return None
    latitudes, longitudes = zip(*points, strict=True)
    return (min(latitudes) + max(latitudes)) / 2, (min(longitudes) + max(longitudes)) / 2


def _points(part: Any) -> Iterator[Point]:
    match part:
        case None:
            return
        case dict():
            yield from _points(part.get("coordinates") or part.get("geometries"))
        case [int() | float() | str() as longitude, latitude, *_altitude]:
            yield float(latitude), float(longitude)
        case list():
            for inner in part:
                yield from _points(inner)
        case _:
            raise TypeError(part)
