"""Which columns of a file fill which fields."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from anyascii import anyascii
from django.utils.translation import gettext as _

from places.importing.table import ImportFileError, one_line, tidy

# Usual column names for each field, the most dependable first. Case, accents, spaces and
# punctuation do not matter.
USUAL_NAMES = {
    "id": "id, place id, store id, code, store code, mã, mã số, mã địa điểm, mã cửa hàng, mã quán",
    "name": (
        "name, tên, place name, tên địa điểm, tên quán, tên cửa hàng, tên nhà hàng, tên khách sạn, "
        "tên cơ sở, tên chi nhánh, tên điểm đến, tên gọi, business name, store name, shop name, "
        "restaurant name, hotel name, venue name, location name, branch name, title, venue, place, "
        "địa điểm, quán, cửa hàng, nom"
    ),
    "name:vi": "name vi, name vn, vietnamese name, name vietnamese, tên tiếng Việt",
    "name:en": "name en, english name, name english, tên tiếng Anh, tên en",
    "other_names": (
        "other names, also known as, alias, aliases, tên khác, tên gọi khác, alt_name, "
        "alt_name:vi, alt_name:en, short_name, official_name, int_name, old_name, loc_name"
    ),
    "category": (
        "category, categories, danh mục, loại, loại hình, thể loại, phân loại, loại địa điểm, "
        "loại quán, place type, type, kind"
    ),
    "address": (
        "address, full address, street address, formatted address, địa chỉ, đc, adresse, addr:full"
    ),
    "house_number": "house number, số nhà, addr:housenumber",
    "street": "street, đường, tên đường, addr:street, addr:place",
    "ward": "ward, phường, phường/xã, xã/phường, addr:subdistrict, addr:ward",
    "district": (
        "district, quận, huyện, quận/huyện, addr:district, addr:suburb, borough, neighbourhood, "
        "neighborhood, area, khu vực"
    ),
    "city": (
        "city, town, thành phố, tp, tỉnh/thành phố, tỉnh/thành, tỉnh/tp, addr:city, commune, "
        "tỉnh, province, addr:province"
    ),
    "latitude": "latitude, lat, vĩ độ, y",
    "longitude": "longitude, lon, lng, long, kinh độ, x",
    "coordinates": "coordinates, coords, lat lon, lat lng, lat long, gps, tọa độ, location",
    "phone": (
        "phone, phone number, telephone, telephone number, tel, điện thoại, số điện thoại, sđt, "
        "đt, số đt, hotline, contact:phone, mobile, di động, contact:mobile"
    ),
    "website": "website, web site, web, url, homepage, trang web, contact:website, link",
    "photo": "photo, photo url, image, image url, picture, thumbnail, ảnh, hình ảnh, link ảnh",
    "rating": "rating, average rating, score, đánh giá, điểm đánh giá, điểm",
    "rating_count": (
        "rating count, review count, reviews count, number of reviews, reviews, "
        "user ratings total, số đánh giá, lượt đánh giá, số lượt đánh giá"
    ),
    "price": "price level, price range, price, mức giá, khoảng giá, giá",
    "opening_hours": (
        "opening hours, hours, open hours, opening times, business hours, giờ mở cửa, "
        "giờ hoạt động, giờ làm việc, thời gian mở cửa, thời gian hoạt động"
    ),
    "time_zone": "time zone, múi giờ",
    "description": "description, about, summary, introduction, mô tả, giới thiệu, miêu tả",
    "attribution": "attribution",
    "published": "published, hiển thị",
    # Row numbers change whenever a list is sorted: they are neither ids nor worth showing.
    "ignore": "stt, số thứ tự, tt, no, row, index",
}
TRANSLATED_NAME = re.compile(r"name:([a-z]{2,3})")

Columns = dict[str, list[str]]  # field → its columns, the most dependable first


def find_columns(header: Iterable[str], chosen: Mapping[str, str]) -> Columns:
    """The columns recognised by name, with the user's `chosen` ones (field → column) instead."""
    header = list(header)
    columns: Columns = {}
    for field, wanted in chosen.items():
        matches = [column for column in header if column == one_line(tidy(wanted))]
        matches += [column for column in header if _squash(column) == _squash(wanted)]
        if matches:
            columns[field] = matches[:1]
    taken = {column for found in columns.values() for column in found}
    recognised = sorted(
        # A column such as @city was computed for the whole file, so it beats what people typed.
        (not column.startswith("@"), usual, column)
        for column in header
        if column not in taken and (usual := _recognise(column))
    )
    for _typed, (_rank, field), column in recognised:
        if field not in chosen or field == "ignore":
            columns.setdefault(field, []).append(column)
    return columns


def has_name(columns: Columns) -> bool:
    return any(field == "name" or TRANSLATED_NAME.fullmatch(field) for field in columns)


def check_fields(chosen: Mapping[str, str]) -> None:
    for field in chosen:
        if field not in USUAL_NAMES and not TRANSLATED_NAME.fullmatch(field):
            raise ImportFileError(
                _("There is no field “%(field)s”. The fields are: %(fields)s.")
                % {"field": field, "fields": ", ".join(USUAL_NAMES)}
            )


def check_columns(columns: Columns, header: list[str], chosen: Mapping[str, str]) -> None:
    found = _("The columns are: %(columns)s.") % {"columns": ", ".join(header)[:2000]}
    for field, column in chosen.items():
        if field not in columns:
            missing = _("There is no column “%(column)s”.") % {"column": column}
            raise ImportFileError(f"{missing} {found}")
    if not has_name(columns):
        missing = _("No column holds the places’ names. Choose one with --map name=COLUMN.")
        raise ImportFileError(f"{missing} {found}")


def _squash(column: str) -> str:
    return re.sub(r"[^a-z0-9]", "", anyascii(column).lower()) or column


_USUAL = {
    spelling: (rank, field)
    for field, names in USUAL_NAMES.items()
    for rank, name in enumerate([*names.split(", "), field])
    for spelling in (name.lower(), _squash(name))
} | {"#": (0, "ignore")}


@lru_cache(maxsize=4096)
def _recognise(column: str) -> tuple[int, str] | None:
    if TRANSLATED_NAME.fullmatch(column.lower()):
        return 0, column.lower()
    without_remark = re.sub(r"\(.*\)$", "", column)  # "Latitude (WGS84)"
    # With its accents first: quán is a name and quận a district.
    spellings = (column.lower(), _squash(column), _squash(without_remark))
    return next(filter(None, map(_USUAL.get, spellings)), None)
