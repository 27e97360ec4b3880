"""A place's free attributes in words for visitors."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.text import capfirst
from django.utils.translation import gettext_lazy as _

from places import links

# Common OpenStreetMap tags, in the order that visitors care about them.
LABELS = {
    "cuisine": _("Cuisine"),
    "diet:vegetarian": _("Vegetarian food"),
    "diet:vegan": _("Vegan food"),
    "diet:halal": _("Halal food"),
    "diet:gluten_free": _("Gluten-free food"),
    "fee": _("Entrance fee"),
    "internet_access": _("Internet"),
    "internet_access:fee": _("Fee for internet"),
    "wifi": _("Wi-Fi"),
    "air_conditioning": _("Air conditioning"),
    "outdoor_seating": _("Outdoor seating"),
    "indoor_seating": _("Indoor seating"),
    "takeaway": _("Takeaway"),
    "delivery": _("Delivery"),
    "reservation": _("Reservations"),
    "smoking": _("Smoking"),
    "wheelchair": _("Wheelchair access"),
    "capacity": _("Capacity"),
    "religion": _("Religion"),
    "denomination": _("Denomination"),
    "brand": _("Brand"),
    "level": _("Floor"),
    "start_date": _("Since"),
}
VALUES = {
    "yes": _("Yes"),
    "no": _("No"),
    "only": _("Exclusively"),
    "limited": _("Limited"),
    "outside": _("Outside"),
    "wlan": _("Wi-Fi"),
    "vietnamese": _("Vietnamese"),
    "regional": _("Regional"),
    "coffee_shop": _("Coffee"),
    "tea": _("Tea"),
    "cake": _("Cake"),
    "noodle": _("Noodles"),
    "chicken": _("Chicken"),
    "seafood": _("Seafood"),
    "vegetarian": _("Vegetarian"),
    "buddhist": _("Buddhist"),
    "christian": _("Christian"),
    "vietnamese_folk": _("Vietnamese folk religion"),
    "pho": "Phở",
    "bun_cha": "Bún chả",
    "banh_mi": "Bánh mì",
    "com_tam": "Cơm tấm",
    "mi_quang": "Mì Quảng",
}


class Fact(NamedTuple):
    label: str
    text: str
    url: str


def facts(attributes: Mapping[str, str]) -> list[Fact]:
    keys = [key for key in LABELS if key in attributes] + sorted(attributes.keys() - LABELS.keys())
    return [_fact(key, str(attributes[key])) for key in keys]


def label_of(key: str) -> str:
    known = LABELS.get(key.replace(" ", "_"))
    return str(known or _spaced(key.removeprefix("contact:").replace(":", " ")))


def _fact(key: str, value: str) -> Fact:
    if key in LABELS:
        words = (word.strip() for word in value.split(";"))
        text = ", ".join(str(VALUES.get(word) or _spaced(word)) for word in words)
        return Fact(str(LABELS[key]), text, "")
    url = links.web_url(value) if value.startswith(("http://", "https://")) else ""
    return Fact(label_of(key), str(VALUES.get(value, value)), url)


def _spaced(word: str) -> str:
    return capfirst(word.replace("_", " "))
