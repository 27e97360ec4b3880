"""Reads .osm and .osm.pbf: the named places among the roads and buildings of a map extract."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from places.importing import osm
from places.importing.options import Options
from places.importing.table import ImportFileError, Point, Row, Table, centre
from places.language import StaffText as _

_KINDS = {kind[0]: kind for kind in osm.KINDS}


def read_extract(path: Path, options: Options) -> Table:
    import osmium  # Most processes never need it.

    file = osmium.io.File(str(path.resolve()), path.suffix.lower().removeprefix("."))
    places = (
        osmium.FileProcessor(file)
        .with_locations()
        .with_filter(osmium.filter.KeyFilter(*osm.CATEGORY_KEYS))
        .with_filter(osmium.filter.KeyFilter("name", "name:vi", "name:en"))
    )
    try:
        rows = _rows(places, osmium.FileProcessor(file, osmium.osm.WAY))
    except (RuntimeError, ValueError, osmium.InvalidLocationError) as error:
        why = str(error).removesuffix(".")
        raise ImportFileError(_("The file is not OpenStreetMap data: %s.") % why) from error
    return Table.of(rows, from_osm=True)


def _rows(places: Any, ways: Iterable[Any]) -> list[Row]:
    def locate(node_ids: Iterable[int]) -> Iterator[Point]:
        for node_id in node_ids:
            with suppress(KeyError, TypeError):  # An extract cuts shapes off at its edge.
                location = places.node_location_storage.get(node_id)
                yield location.lat, location.lon

    rows = []
    relations: list[tuple[Row, list[Point]]] = []
    outlines_by_way: dict[int, list[list[Point]]] = defaultdict(list)
    for element in places:
        row = osm.row_of(f"{_KINDS[element.type_str()]}/{element.id}", element.tags, None)
        rows.append(row)
        if element.is_node():
            row.point = (element.lat, element.lon) if element.location.valid() else None
        elif element.is_way():
            row.point = centre(list(locate(node.ref for node in element.nodes)))
        else:
            outline = list(locate(m.ref for m in element.members if m.type == "n"))
            relations.append((row, outline))
            for member in element.members:
                if member.type == "w":
                    outlines_by_way[member.ref].append(outline)
    # Relations come last in a file, so their ways take a second reading.
    for way in ways if outlines_by_way else ():
        for outline in outlines_by_way.get(way.id, ()):
            outline.extend(locate(node.ref for node in way.nodes))
    for row, outline in relations:
        row.point = centre(outline)
    return rows
