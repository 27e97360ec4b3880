"""Distances, and the grid that lets a text index answer "around here"."""

import math
from typing import NamedTuple

Point = tuple[float, float]  # latitude, longitude

METRES_PER_DEGREE = 111_195
# Each place is indexed under its cell of every size, from about 140 m to 140 km.
_CELL_DEGREES = tuple(0.00125 * 4**level for level in range(6))
_MOST_CELLS = 30


class Circle(NamedTuple):
    centre: Point
    radius: float  # metres


def distance(a: Point, b: Point) -> float:
    """Metres along the surface of the Earth."""
    lat_a, lon_a, lat_b, lon_b = map(math.radians, (*a, *b))
    haversine = (
        math.sin((lat_b - lat_a) / 2) ** 2
        + math.cos(lat_a) * math.cos(lat_b) * math.sin((lon_b - lon_a) / 2) ** 2
    )
    return math.degrees(2 * math.asin(min(math.sqrt(haversine), 1))) * METRES_PER_DEGREE


def east_west_scale(point: Point) -> float:
    """How long a degree of longitude is there, in degrees of latitude."""
    return max(math.cos(math.radians(point[0])), 0.01)


def smallest_cell(point: Point) -> tuple[int, int]:
    return int((point[0] + 90) / _CELL_DEGREES[0]), int((point[1] + 180) / _CELL_DEGREES[0])


def cells_holding(row: int, column: int) -> list[str]:
    """A smallest cell, and the cell of each larger size that it lies in."""
    levels = range(len(_CELL_DEGREES))
    return [f"{level}y{row >> 2 * level}x{column >> 2 * level}" for level in levels]


def cells_over(circle: Circle) -> list[str] | None:
    """A few cells that cover the circle, or None if it is too large for that."""
    height = circle.radius / METRES_PER_DEGREE
    width = height / east_west_scale(circle.centre)
    row, column = circle.centre[0] + 90, circle.centre[1] + 180
    for level, size in enumerate(_CELL_DEGREES):
        rows = range(int(max(row - height, 0) / size), int((row + height) / size) + 1)
        columns = range(int(max(column - width, 0) / size), int((column + width) / size) + 1)
        if len(rows) * len(columns) <= _MOST_CELLS:
            return [f"{level}y{y}x{x}" for y in rows for x in columns]
    return None
