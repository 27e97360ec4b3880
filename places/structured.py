"""A place as search engines and link previews read it: schema.org and Open Graph."""

import calendar
import json
from collections.abc import Callable
from datetime import datetime
from html import unescape
from typing import Any

from django.utils.html import strip_tags
from django.utils.safestring import SafeString, mark_safe
from django.utils.text import Truncator

from places import hours, timetable
from places.models import Category, Place
from places.summary import PlaceSummary

_TYPES = {
    Category.Group.FOOD: "Restaurant",
    Category.Group.CAFE: "CafeOrCoffeeShop",
    Category.Group.NIGHTLIFE: "BarOrPub",
    Category.Group.STAY: "LodgingBusiness",
    Category.Group.SIGHTS: "TouristAttraction",
    Category.Group.CULTURE: "TouristAttraction",
    Category.Group.WORSHIP: "PlaceOfWorship",
    Category.Group.SHOPPING: "Store",
    Category.Group.LEISURE: "LocalBusiness",
    Category.Group.HEALTH: "LocalBusiness",
}
_OUT_OF_SCRIPT = {ord(character): f"\\u{ord(character):04x}" for character in "<>&"}


def page_metadata(
    place: Place, summary: PlaceSummary, prose: str, now: datetime, absolute: Callable[[str], str]
) -> dict[str, Any]:
    """`prose` is the description as HTML; `absolute` completes one of our own paths."""
    text = " ".join(unescape(strip_tags(prose)).split())
    facts = " · ".join(filter(None, [summary["category"], summary["address"]]))
    images = [photo.image.url for photo in place.photos.all()] or [summary["photo"]]
    images = [absolute(image) for image in images if image]
    url = absolute(summary["url"])
    thing = _thing(place, summary, now) | {"url": url, "description": text, "image": images}
    return {
        "url": url,
        "description": Truncator(text or facts).chars(200),
        # Link previews draw no SVG.
        "image": next((image for image in images if not image.endswith(".svg")), ""),
        "json_ld": _as_script(_filled(thing)),
    }


def _thing(place: Place, summary: PlaceSummary, now: datetime) -> dict[str, Any]:
    category = place.main_category
    has_ratings = place.rating and place.rating_count
    return {
        "@context": "https://schema.org",
        "@type": _TYPES.get(Category.Group(category.group), "Place") if category else "Place",
        "name": summary["name"],
        "telephone": summary["phone_url"].removeprefix("tel:"),
        "sameAs": summary["website"],
        "priceRange": summary["price"],
        "address": _typed(
            "PostalAddress",
            streetAddress=", ".join(filter(None, [place.address, place.district])),
            addressLocality=place.city,
        ),
        "geo": _typed("GeoCoordinates", latitude=place.latitude, longitude=place.longitude),
        "aggregateRating": _typed(
            "AggregateRating",
            ratingValue=place.rating,
            ratingCount=place.rating_count,
            worstRating=0,
        )
        if has_ratings
        else None,
        "openingHoursSpecification": _usual_hours(place, now),
        "specialOpeningHoursSpecification": _special_hours(place, now),
    }


def _usual_hours(place: Place, now: datetime) -> list[dict[str, Any]]:
    week = hours.usual_hours(place.opening_hours, place.time_zone, now)
    return [
        _opening(
            f"{period.start:%H:%M}", f"{period.end:%H:%M}", dayOfWeek=calendar.day_name[weekday]
        )
        for weekday, periods in week.items()
        for period in periods
        if period.certain
    ]


def _special_hours(place: Place, now: datetime) -> list[dict[str, Any]]:
    dated = []
    for rule in timetable.special_dates(place, now):
        dates = {"validFrom": str(rule.first_day), "validThrough": str(rule.last_day)}
        dated += [_opening(*span, **dates) for span in rule.spans] or [_closed(**dates)]
    return dated


def _opening(opens: str, closes: str, **when: str) -> dict[str, Any]:
    # From 00:00 to 00:00 would mean closed.
    closes = "23:59" if closes in ("00:00", "24:00", "") else closes
    return _typed("OpeningHoursSpecification", opens=opens, closes=closes, **when)


def _closed(**when: str) -> dict[str, Any]:
    return _typed("OpeningHoursSpecification", opens="00:00", closes="00:00", **when)


def _typed(kind: str, **values: Any) -> dict[str, Any]:
    return {"@type": kind} | _filled(values) if _filled(values) else {}


def _filled(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value not in (None, "", [], {})}


def _as_script(thing: dict[str, Any]) -> SafeString:
    return mark_safe(json.dumps(thing, ensure_ascii=False).translate(_OUT_OF_SCRIPT))
