"""What the editor offers to insert, and its help."""

from typing import Any

from django.conf import settings
from django.utils.translation import gettext_lazy as _

from cards.fields import FieldType
from cards.filters import FILTERS
from cards.sandbox import TAGS
from places import html

PLACE_DETAILS = {
    "name": _("Name"),
    "category": _("Category"),
    "address": _("Address"),
    "status_text": _("Open or closed"),
    "status_detail": _("Until when"),
    "rating": _("Rating"),
    "rating_count": _("Number of ratings"),
    "price": _("Price level"),
    "phone": _("Phone number"),
    "phone_url": _("Link that calls it"),
    "url": _("Link to its page"),
    "directions_url": _("Link to directions"),
    "website": _("Website"),
    "photo": _("Photo"),
    "icon": _("Picture of its category"),
    "attribution": _("Credit for the data"),
}
CLASSES = {
    "card": _("The frame around everything"),
    "card-cover": _("An image across the top"),
    "card-media": _("A square thumbnail, holding a card-icon and a card-photo"),
    "card-body": _("The text"),
    "card-label": _("A small heading above the title"),
    "card-title": _("The title"),
    "card-link": _("A link that the whole card follows"),
    "card-price": _("A large price"),
    "card-facts": _("Short items on one line, with dots between"),
    "card-line": _("A quiet line of detail"),
    "card-note": _("A highlighted remark"),
    "card-checks": _("A list with ticks"),
    "card-rows": _("A list of rows, each with a name on the left and a value on the right"),
    "card-footer": _("The row of buttons"),
    "card-badge": _("A small tag in the footer"),
    "card-credit": _("Small print in the footer"),
    "btn": _("A button; add btn-primary to the main one"),
    "icon-pin": _("An icon; also icon-clock, -phone, -star, -link and -directions"),
}


def editor_reference(agent_hosts: list[str]) -> dict[str, Any]:
    return {
        "field_types": FieldType.choices,
        "place_details": PLACE_DETAILS.items(),
        "classes": CLASSES.items(),
        "html_tags": sorted(html.TAGS),
        "liquid_tags": sorted(TAGS - {"#"}),
        "filters": sorted(FILTERS),
        "allowed_hosts": settings.CARD_ACTION_URL_ALLOWLIST,
        "agent_hosts": agent_hosts,
    }
