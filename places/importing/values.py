"""Cells as people type them. Each reader raises ValueError with the reason when it cannot tell."""

import json
import re
import unicodedata

from places import links
from places.hours import known_time_zones
from places.importing.table import Point, centre, one_line
from places.language import StaffText as _

_NUMBER = r"\d+(?:[.,]\d+)?(?:[eE][-+]?\d{1,2})?"
_DECIMAL = re.compile(r"-?\d+\.\d+")
_DEGREES = re.compile(
    rf"(?P<sign>[-−–+])?\s*(?P<degrees>{_NUMBER})\s*"
    rf"(?:[°º]\s*(?:(?P<minutes>{_NUMBER})\s*['′’]\s*(?:(?P<seconds>{_NUMBER})\s*(?:[\"″”]|''))?)?)?"
    r"\s*(?P<side>[NSEW])?",
    re.IGNORECASE,
)
_ACCOUNTANTS_MINUS = re.compile(r"^\(([\d.,]+)\)$|^([\d.,]+)-$")
_WELL_KNOWN_TEXT = re.compile(
    r"(?:MULTI)?(?:POINT|LINESTRING|POLYGON) ?Z?M? ?\(.*\)", re.IGNORECASE
)
_WELL_KNOWN_VERTEX = re.compile(r"[(,] ?([^ (),]+) ([^ (),]+)")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.,hg](\d\d)?(?::00)?)?", re.IGNORECASE)
_NO_DAYS_OFF = re.compile(r"không(?: có| nghỉ)?|no(?:ne)?|never|0", re.IGNORECASE)
_CLOSED = re.compile(r"\b(?:nghỉ|closed)\b", re.IGNORECASE)
_JAPANESE_DAYS = dict(
    zip("月火水木金土日", ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su"), strict=True)
)
_VIETNAMESE_NUMBER_WITHOUT_ZERO = re.compile(r"[35789]\d{8}|2\d{9}")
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
    if _DECIMAL.fullmatch(text):
        return float(text)
    parts = _DEGREES.fullmatch(_ACCOUNTANTS_MINUS.sub(r"-\1\2", _digits(text)))
    if parts is None:
        raise ValueError(_("not a coordinate"))
    whole, minutes, seconds = (_number(parts[n] or "0") for n in ("degrees", "minutes", "seconds"))
    is_negative = parts["sign"] not in (None, "+") or (parts["side"] or "N").upper() in "SW"
    return (whole + minutes / 60 + seconds / 3600) * (-1 if is_negative else 1)


def point(text: str) -> Point:
    """Latitude, then longitude, in one cell; or a shape as well-known text."""
    text = one_line(text)
    vertices = _WELL_KNOWN_VERTEX.findall(text) if _WELL_KNOWN_TEXT.fullmatch(text) else []
    if middle := centre([(degrees(y), degrees(x)) for x, y in vertices]):
        return middle
    for separator in (r"\s*;\s*", r",\s+", r"\s*,\s*", r"\s+"):
        halves = re.split(separator, text.strip("()[] "))
        if len(halves) == 2:
            return degrees(halves[0]), degrees(halves[1])
    raise ValueError(_("not a latitude and a longitude"))


def typed_point(latitude: str, longitude: str, both: str) -> Point | None:
    """From two cells, or else from one."""
    if latitude and longitude:
        return degrees(latitude), degrees(longitude)
    if both:
        return point(both)
    if latitude or longitude:
        raise ValueError(_("only one of latitude and longitude"))
    return None


def is_point(text: str) -> bool:
    try:
        point(text)
    except ValueError:
        return False
    return True


def check_point(latitude: float, longitude: float) -> None:
    if abs(latitude) <= 90 and abs(longitude) <= 180:
        return
    if abs(latitude) <= 180 and abs(longitude) <= 90:
        raise ValueError(_("latitude and longitude seem to be swapped"))
    raise ValueError(_("not a point on Earth"))


def rating(text: str) -> float:
    text = _digits(text)
    parts = re.fullmatch(rf"({_NUMBER})\s*(?:/\s*(5|10)|sao|stars?|[★*])?", text, re.IGNORECASE)
    if parts is None or (stars := _number(parts[1]) * 5 / int(parts[2] or 5)) > 5:
        raise ValueError(_("not a rating from 0 to 5"))
    return round(stars, 2)


def count(text: str) -> int:
    """A count is whole, so the mark in 1.234 or 1,234 can only group its digits."""
    text = _digits(text)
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
    if re.fullmatch(r"\d[.,]\d+E\+?\d+", text, re.IGNORECASE):
        raise ValueError(_("a spreadsheet has rounded this number; format the column as text"))
    # Spreadsheets keep a leading zero as '090… or ="090…", and data tools add ".0".
    numbers = re.sub(r"^'|^=\"|\"$|(?<=\d{7})\.0$", "", text).replace("\n", ";").split(";")
    return "; ".join(filter(None, map(one_line, numbers)))


def lacks_vietnamese_zero(phone: str) -> bool:
    """A spreadsheet takes 0905123456 for a number, and drops its zero."""
    return bool(_VIETNAMESE_NUMBER_WITHOUT_ZERO.fullmatch(phone))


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


def time_span(opens: str, closes: str) -> str:
    """7 and 22h30 as 07:00-22:30. Anything less plain stays as typed, for `places.hours` to judge:
    the 5 of "9 to 5" is not 05:00."""
    start, end = _CLOCK.fullmatch(opens), _CLOCK.fullmatch(closes)
    if start and end and max(int(start[1]), int(end[1])) > 12:
        return "-".join(f"{int(time[1]):02}:{time[2] or '00'}" for time in (start, end))
    return one_line(f"{opens}-{closes}")


def weekdays(text: str) -> str:
    """Japan's standard for open data runs them together: 月水金."""
    if set(text) <= _JAPANESE_DAYS.keys():
        return ",".join(_JAPANESE_DAYS[day] for day in text)
    return one_line(text)


def with_days_off(hours: str, days: str) -> str:
    if _NO_DAYS_OFF.fullmatch(days):
        return hours
    days = weekdays(_CLOSED.sub("", days))
    return f"{hours}; {days} off" if days.isascii() else f"{hours}; nghỉ {days}"


def row_id(text: str) -> str:
    """12 stays the same row after a data tool has made it 12.0."""
    return re.sub(r"^(\d+)[.,]0$", r"\1", one_line(_digits(text)))


def place_id(text: str) -> str:
    if re.fullmatch(r"[0-9a-z]{1,16}", text):
        return text
    raise ValueError(_("not the id of a place"))


def attributes(text: str) -> dict[str, str]:
    try:
        pairs = json.loads(text)
        # No database column takes NUL or half of a surrogate pair.
        if b"\0" not in "".join([*pairs, *pairs.values()]).encode():
            return pairs
    except (AttributeError, RecursionError, TypeError, ValueError):
        pass
    raise ValueError(_("not a JSON object of texts"))


def time_zone(text: str) -> str:
    if text in known_time_zones():
        return text
    raise ValueError(_("not a time zone such as Asia/Ho_Chi_Minh"))


def yes_or_no(text: str) -> bool:
    if text.casefold() in _YES_OR_NO:
        return _YES_OR_NO[text.casefold()]
    raise ValueError(_("neither yes nor no"))


def _digits(text: str) -> str:
    """Without a spreadsheet's marks for text, and with full-width signs made ordinary."""
    text = re.sub(r"^'|^=\"(.*)\"$", r"\1", text)
    return re.sub("[！-～]", lambda sign: unicodedata.normalize("NFKC", sign[0]), text)


def _number(text: str) -> float:
    return float(text.replace(",", "."))
