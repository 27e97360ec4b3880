import logging
import time
from collections.abc import Iterable, Mapping
from html import escape
from typing import Any

from django.conf import settings
from django.utils import timezone, translation
from liquid.exceptions import LiquidError

from cards.allowlist import Allowlist
from cards.models import CardVersion
from cards.tabs import draw_tab
from places.models import Place
from places.summary import summarize

logger = logging.getLogger(__name__)

_PLACE_URLS = ("url", "icon", "photo", "website", "phone_url", "directions_url")
# How long a process may go on using a card after another has published a newer version.
_FRESH_SECONDS = 2
_versions: dict[tuple[str, int | None], tuple[float, CardVersion]] = {}


class CardError(Exception):
    """A card that cannot be drawn from this data. The text is for staff."""


def site_allowlist(hosts: Iterable[str] = ()) -> Allowlist:
    return Allowlist.of([*settings.CARD_ACTION_URL_ALLOWLIST, *hosts], settings.PUBLIC_URL)


def render(
    template_id: str,
    type: str = "web",
    data: Mapping[str, Any] | None = None,
    allowlist: Iterable[str] = (),
    *,
    version: int | None = None,
    language: str | None = None,
) -> str:
    """A published card in the markup of one channel, or a neutral line if it cannot be drawn."""
    language = language or settings.LANGUAGE_CODE
    try:
        card = _published(template_id, version)
    except CardVersion.DoesNotExist:
        return _fallback(type, language, f"no card {template_id!r}")
    return draw(card, type, data or {}, site_allowlist(allowlist), language)


def draw(
    card: CardVersion, tab: str, data: Mapping[str, Any], allowlist: Allowlist, language: str
) -> str:
    """`render` for a version already at hand. Given places, not their ids, it makes no query."""
    drawn_tab = tab if card.tabs.get(tab) else "text"
    try:
        values: dict[str, Any] = {"language": language}
        for name, field in card.fields.items():
            values[name] = data.get(name)
            if values[name] is None and field.get("required"):
                raise CardError(f"{name} is required")
            if values[name] is not None and field["type"] == "place":
                values[name] = place = _place_values(values[name], drawn_tab, allowlist, language)
                allowlist = allowlist.including(place[key] for key in _PLACE_URLS if place[key])
        output = draw_tab(drawn_tab, card.tabs[drawn_tab], values, allowlist)
    except (CardError, LiquidError) as error:
        return _fallback(tab, language, f"version {card.pk}: {error}")
    return _as_html(output) if tab == "web" != drawn_tab else output


def _published(key: str, number: int | None) -> CardVersion:
    read_at, card = _versions.get((key, number), (0, None))
    if card is None or time.monotonic() - read_at > _FRESH_SECONDS:
        versions = CardVersion.objects.filter(template__key=key)
        card = versions.latest() if number is None else versions.get(number=number)
        _versions[key, number] = (time.monotonic(), card)
    return card


def _place_values(place: Any, tab: str, allowlist: Allowlist, language: str) -> dict[str, Any]:
    if not isinstance(place, Place):
        place = Place.objects.published().filter(pk=str(place)).first()
    if place is None:
        raise CardError("no such place")
    # Liquid takes "" for true, so what is missing becomes nil.
    values: dict[str, Any] = {
        key: None if value == "" else value
        for key, value in summarize(place, language, timezone.now()).items()
    }
    if tab != "web":
        values |= {key: allowlist.absolute(values[key]) for key in _PLACE_URLS if values[key]}
    return values


def _fallback(tab: str, language: str, reason: str) -> str:
    logger.warning("A card was not drawn: %s", reason)
    with translation.override(language):
        text = translation.gettext("This information is not available right now.")
    return _as_html(text) if tab == "web" else text


def _as_html(text: str) -> str:
    return '<div class="card-text">{}</div>'.format(escape(text).replace("\n", "<br>"))
