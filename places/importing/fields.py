"""A place's fields from a row's cells. None is given that the file has no column for."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from places.hours import is_readable
from places.hours.typed import one_day_to_osm
from places.importing import values
from places.importing.cells import Cells
from places.importing.table import one_line
from places.language import StaffText as _

CATEGORY_SEPARATOR = "[;,|\n]"

# Fields that come from one cell: the file's field → (the model's field, its reader, when empty).
_SIMPLE_FIELDS: dict[str, tuple[str, Callable[[str], Any], Any]] = {
    "id": ("source_id", values.row_id, ""),
    "district": ("district", one_line, ""),
    "city": ("city", one_line, ""),
    "website": ("website", values.website, ""),
    "photo": ("photo_url", values.photo_url, ""),
    "rating": ("rating", values.rating, None),
    "rating_count": ("rating_count", values.count, None),
    "time_zone": ("time_zone", values.time_zone, ""),
    "description": ("description", str, ""),
    "attribution": ("attribution", one_line, ""),
    "published": ("published", values.yes_or_no, True),
    "placard_id": ("id", values.place_id, ""),
    "placard_sample": ("is_sample", values.yes_or_no, False),
    "other_attributes": ("attributes", values.attributes, {}),
}
_VIETNAMESE_LETTER = re.compile("[đơưĐƠƯ\u1ea0-\u1ef9]")


def take_names(cells: Cells, languages: Mapping[str, str]) -> dict[str, Any]:
    """`languages` are those of the columns of translated names."""
    texts = cells.row.cells
    names = {
        language: one_line(texts.pop(column))
        for column, language in languages.items()
        if column in texts
    }
    name = one_line(cells.take("name"))
    name = name or names.get("vi") or names.get("en") or next(iter(names.values()), "")
    fields: dict[str, Any] = {"name": name}
    if languages:
        fields["names"] = names
    if cells.has_column_for("other_names"):
        others = _split(cells.take_all("other_names"), "[;\n]")
        fields["other_names"] = "\n".join(other for other in others if other != name)
    return fields


def take_categories(cells: Cells) -> list[str]:
    return _split([cells.take("category")], CATEGORY_SEPARATOR)


def take_simple_fields(cells: Cells) -> dict[str, Any]:
    fields = {}
    for field, (model_field, read, empty) in _SIMPLE_FIELDS.items():
        if field in cells.columns:
            column, text = cells.take_with_column(field)
            try:
                fields[model_field] = read(text) if text else empty
            except ValueError as error:
                cells.leave_out(column, text, error.args[0])
    return fields


def take_address(cells: Cells) -> dict[str, Any]:
    parts = ("address", "house_number", "street", "ward")
    if not cells.has_column_for(*parts):
        return {}
    whole, number, street, ward = map(cells.take, parts)
    address = ", ".join(_split([whole], ",?\n"))
    if street and street not in address:
        address = ", ".join(filter(None, [address, f"{number} {street}".strip()]))
    elif address and number not in address and not re.match(r"[^,]*\d", address):
        address = f"{number} {address}"
    if ward and ward not in address.partition(",")[2]:
        address = ", ".join(filter(None, [address, ward]))
    return {"address": one_line(address)}


def take_location(cells: Cells, *, has_geometry: bool) -> dict[str, Any]:
    parts = ("latitude", "longitude", "coordinates")
    if not (has_geometry or cells.has_column_for(*parts)):
        return {}
    typed, shape = list(map(cells.take, parts)), cells.row.point
    try:
        point = shape or values.typed_point(*typed)
        if point is None or point == (0, 0):  # Geocoders write 0, 0 when they find nothing.
            return {"latitude": None, "longitude": None}
        values.check_point(*point)
    except ValueError as error:
        columns = ", ".join(cells.columns[part][0] for part in parts if part in cells.columns)
        text = ", ".join(map(str, shape or filter(None, typed)))
        cells.leave_out("geometry" if shape else columns, text, error.args[0])
        return {}
    return {"latitude": round(point[0], 7), "longitude": round(point[1], 7)}


def take_hours(cells: Cells) -> dict[str, Any]:
    if not cells.has_column_for("opening_hours", "opens"):
        return {}
    column, text = cells.take_with_column("opening_hours")
    if not text:
        column, text = cells.take_with_column("opens")
        if text and (closes := cells.take("closes")):
            text = values.time_span(text, closes)
    text = values.opening_hours(text)
    # Hours without the days that go with them would say that the place never takes a day off.
    is_any_day = text[:1].isdigit() or (text and one_day_to_osm(text))
    if is_any_day and (days := cells.take("open_days")):
        text = f"{values.weekdays(days)} {text}"
    if text and (days := cells.take("closed_days")):
        text = values.with_days_off(text, days)
    if text and not is_readable(text):
        cells.doubt(column, text, _("hours that are shown as typed and count as unknown"))
    return {"opening_hours": text}


def take_price(cells: Cells) -> dict[str, Any]:
    """An amount is no level, and stays in the row."""
    for column in cells.columns.get("price", []):
        if level := values.price_level(cells.row.cells.get(column, "")):
            del cells.row.cells[column]
            return {"price_level": level}
    return {"price_level": None} if cells.has_column_for("price") else {}


def take_phone(cells: Cells, place: Mapping[str, Any], *, is_typed: bool) -> dict[str, Any]:
    """`place` holds the fields read so far. Only a typed number can have lost its zero."""
    if not cells.has_column_for("phone"):
        return {}
    numbers, columns = [], cells.columns["phone"]
    for column in columns:
        if not (text := cells.row.cells.pop(column, "")):
            continue
        try:
            number = values.phone(text)
        except ValueError as error:
            cells.leave_out(column, text, error.args[0])
            return {}
        if is_typed and values.lacks_vietnamese_zero(number) and _is_in_vietnam(place, columns):
            number = f"0{number}"
            cells.doubt(column, text, _("the leading 0 of a phone number was put back"))
        numbers.append(number)
    return {"phone": "; ".join(dict.fromkeys(numbers))}


def _is_in_vietnam(place: Mapping[str, Any], headings: list[str]) -> bool:
    if place.get("latitude") is not None:
        return 8 < place["latitude"] < 23.5 and 102 < place["longitude"] < 110
    words = [*headings, *(place.get(field, "") for field in ("name", "address", "city"))]
    return bool(_VIETNAMESE_LETTER.search("".join(words)))


def _split(texts: list[str], separator: str) -> list[str]:
    pieces = (one_line(piece) for text in texts for piece in re.split(separator, text))
    return list(dict.fromkeys(filter(None, pieces)))
