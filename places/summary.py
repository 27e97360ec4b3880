"""A place as visitors see it at one moment, in one language."""

from datetime import datetime, time, timedelta
from typing import Literal, TypedDict

from django.utils import translation
from django.utils.dates import WEEKDAYS_ABBR
from django.utils.translation import gettext as _

from places import hours, links
from places.models import Category, Place


class PlaceSummary(TypedDict):
    """What a card shows. Missing text is "", a missing number is None."""

    id: str
    name: str
    url: str  # the place's page, as a path
    category: str
    icon: str  # the category's illustration, as a path; always there
    photo: str
    address: str
    latitude: float | None
    longitude: float | None
    directions_url: str
    phone: str
    phone_url: str  # tel:
    website: str
    rating: float | None
    rating_count: int | None
    price: str  # "$" to "$$$$"
    status: Literal["open", "closed", "unknown"]
    status_text: str  # "Open", "Closed"; "" when unknown
    status_detail: str  # "until 22:00", "opens Mon 07:00"; unreadable hours as typed
    is_sample: bool  # an invented business
    attribution: str


def summarize(place: Place, language: str, now: datetime) -> PlaceSummary:
    """Makes no query if the place's categories were prefetched."""
    category = place.main_category
    state = hours.opening_state(place.opening_hours, place.time_zone, now)
    with translation.override(language):
        status_text, status_detail = _describe(state, place, now)
    return PlaceSummary(
        id=place.pk,
        name=place.name_in(language),
        url=place.get_absolute_url(),
        category=category.name_in(language) if category else "",
        icon=(category or Category()).icon,
        photo=place.photo.url if place.photo else links.image_url(place.photo_url),
        address=place.full_address,
        latitude=place.latitude,
        longitude=place.longitude,
        directions_url=links.directions_url(_destination(place)),
        phone=place.phone,
        phone_url=links.phone_url(place.phone),
        website=links.web_url(place.website),
        rating=place.rating,
        rating_count=place.rating_count,
        price="$" * (place.price_level or 0),
        status=state.status,
        status_text=status_text,
        status_detail=status_detail,
        is_sample=place.is_sample,
        attribution=place.attribution,
    )


def _destination(place: Place) -> str:
    if place.latitude is not None and place.longitude is not None:
        return f"{place.latitude:.6f},{place.longitude:.6f}"
    return place.full_address if place.address else ""


def _describe(state: hours.OpeningState, place: Place, now: datetime) -> tuple[str, str]:
    if state.status == "unknown":
        return "", place.opening_hours
    change = state.changes_at
    if state.status == "closed":
        if change is None:
            return _("Closed"), ""
        is_today = change.date() == hours.local_time(place.time_zone, now).date()
        return _("Closed"), _("opens %(time)s") % {"time": _clock(change, with_day=not is_today)}
    if change is None:
        return _("Open"), "" if place.opening_hours.endswith("+") else _("24 hours")
    if change - now < timedelta(days=1) and change.time() == time.min:
        return _("Open"), _("until midnight")
    closes = _clock(change, with_day=change - now >= timedelta(days=1))
    return _("Open"), _("until %(time)s") % {"time": closes}


def _clock(moment: datetime, *, with_day: bool) -> str:
    return f"{WEEKDAYS_ABBR[moment.weekday()]} {moment:%H:%M}" if with_day else f"{moment:%H:%M}"
