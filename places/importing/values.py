"""Cells as people type them. Each reader raises ValueError with the reason when it cannot tell."""

import re
from functools import cache
from zoneinfo import available_timezones

from django.utils.translation import gettext as _

from places import links
from places.importing.table import Point, one_line

_NUMBER = r"\d+(?:[.,]\d+)?(?:[eE][-+]?\d{1,2})?"
_DEGREES = re.compile(
    rf"(?P<sign>[-−–+])?\s*(?P<degrees>{_NUMBER})\s*"
    rf"(?:[°º]\s*(?:(?P<minutes>{_NUMBER})\s*['′’]\s*(?:(?P<seconds>{_NUMBER})\s*(?:[\"″”]|''))?)?)?"
    r"\s*(?P<side>[NSEW])?",
    re.IGNORECASE,
)
_PRICE_WORDS = {
    **dict.fromkeys(("cheap", "inexpensive", "budget", "low", "rẻ", "giá rẻ", "bình dân"), 1),
    **dict.fromkeys(("moderate", "mid-range", "medium", "vừa", "vừa phải", "trung bình"), 2),
    **dict.fromkeys(("expensive", "high", "đắt", "cao", "cao cấp"), 3),
    **dict.fromkeys(("very expensive", "luxury", "rất đắt", "sang trọng"), 4),
}
_YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "có"), True),
    **dict.fromkeys(("no", "n", "false", "0", "không"), False),
}


def degrees(text: str) -> float:
    """21.0285, 21,0285 or 21°01'42.6"N."""
    parts = _DEGREES.fullmatch(text.removeprefix("'").replace("．", ".").replace("－", "-"))
    if parts is None:
        raise ValueError(_("not a coordinate"))
    whole, minutes, seconds = (_number(parts[n] or "0") for n in ("degrees", "minutes", "seconds"))
    is_negative = parts["sign"] not in (None, "+") or (parts["side"] or "N").upper() in "SW"
    return (whole + minutes / 60 + seconds / 3600) * (-1 if is_negative else 1)


def point(text: str) -> Point:
    """Latitude, then longitude, in one cell."""
    for separator in (r"\s*;\s*", r",\s+", r"\s*,\s*", r"\s+"):
        halves = re.split(separator, one_line(text).strip("()[] "))
        if len(halves) == 2:
            return degrees(halves[0]), degrees(halves[1])
    raise ValueError(_("not a latitude and a longitude"))


def check_point(latitude: float, longitude: float) -> None:
    if abs(latitude) <= 90 and abs(longitude) <= 180:
        return
    if abs(latitude) <= 180 and abs(longitude) <= 90:
        raise ValueError(_("latitude and longitude seem to be swapped"))
    raise ValueError(_("not a point on Earth"))


def rating(text: str) -> float:
    parts = re.fullmatch(rf"({_NUMBER})\s*(?:/\s*(5|10)|sao|stars?|[★*])?", text, re.IGNORECASE)
    if parts is None or (stars := _number(parts[1]) * 5 / int(parts[2] or 5)) > 5:
        raise ValueError(_("not a rating from 0 to 5"))
    return round(stars, 2)


def count(text: str) -> int:
    """A count is whole, so the mark in 1.234 or 1,234 can only group its digits."""
    parts = re.fullmatch(r"(\d{1,3}(?:[.,\s'’]\d{3}){1,2}|\d{1,9})(?:[.,]00?)?", text.strip("()"))
    if parts is None:
        raise ValueError(_("not a whole number"))
    return int(re.sub(r"\D", "", parts[1]))


def price_level(text: str) -> int | None:
    """None for an amount such as 30.000đ: only its owner knows whether that is cheap."""
    if re.fullmatch(r"[$₫€£¥đ]{1,4}", text):
        return len(text)
    if re.fullmatch(r"[1-4]([.,]00?)?", text):
        return int(text[0])
    return _PRICE_WORDS.get(text.casefold())


def phone(text: str) -> str:
    # Spreadsheets keep a leading zero as '090… or ="090…".
    numbers = re.sub(r"^'|^=\"|\"$", "", text).replace("\n", ";").split(";")
    return "; ".join(filter(None, map(one_line, numbers)))


def website(text: str) -> str:
    if url := links.web_url(text):
        return url
    raise ValueError(_("not a web address"))


def photo_url(text: str) -> str:
    if url := links.image_url(text):
        return url
    raise ValueError(_("not an https:// address"))


def opening_hours(text: str) -> str:
    """Hours that cannot be read are kept as typed, and count as unknown."""
    return "; ".join(filter(None, (one_line(line).rstrip(";") for line in text.splitlines())))


def time_zone(text: str) -> str:
    if text in _time_zones():
        return text
    raise ValueError(_("not a time zone such as Asia/Ho_Chi_Minh"))


def yes_or_no(text: str) -> bool:
    if text.casefold() in _YES_OR_NO:
        return _YES_OR_NO[text.casefold()]
    raise ValueError(_("neither yes nor no"))


def _number(text: str) -> float:
    return float(text.replace(",", "."))


_time_zones = cache(available_timezones)
