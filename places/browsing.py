"""The filters that the list of places offers: only those that this catalog can answer."""

from typing import NamedTuple

from django.http import QueryDict
from django.utils.translation import gettext as _

from places.attributes import label_of
from places.models import Place
from places.search import filter_choices

MOST_AREAS = 60
MOST_FEATURES = 6


class Menu(NamedTuple):
    name: str
    label: str
    options: dict[str, str]
    chosen: str


class Switch(NamedTuple):
    name: str
    value: str
    label: str
    is_on: bool


def menus(asked: QueryDict, language: str) -> list[Menu]:
    choices = filter_choices(language)
    published = Place.objects.published()
    has_prices = published.filter(price_level__isnull=False).exists()
    has_ratings = published.filter(rating__isnull=False).exists()
    categories = {category.key: category.name_in(language) for category in choices.categories}
    areas = {area: area for area in choices.areas[:MOST_AREAS]}
    prices = {str(level): _("Up to %s") % ("$" * level) for level in (1, 2, 3)}
    ratings = {rating: _("%s and up") % rating for rating in ("3", "4", "4.5")}
    offered = [
        ("category", _("Category"), categories),
        ("area", _("Area"), areas),
        ("max_price", _("Price"), prices if has_prices else {}),
        ("min_rating", _("Rating"), ratings if has_ratings else {}),
    ]
    # A link may filter by what no menu lists, and the form must not drop that unseen.
    return [
        Menu(
            name, label, options | ({chosen: options.get(chosen, chosen)} if chosen else {}), chosen
        )
        for name, label, options in offered
        if (chosen := asked.get(name, "")) or options
    ]


def switches(asked: QueryDict, language: str) -> list[Switch]:
    attributes = filter_choices(language).attributes
    chosen = asked.getlist("attribute")
    features = [name for name, values in attributes.items() if "yes" in values]
    return [
        Switch("open", "1", _("Open now"), asked.get("open") == "1"),
        *(
            Switch("attribute", name, label_of(name), name in chosen)
            for name in dict.fromkeys([*features[:MOST_FEATURES], *chosen])
        ),
    ]
