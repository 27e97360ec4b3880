"""A card's fields, and how data becomes the values that its tabs use."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from babel.numbers import format_currency, format_decimal
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from cards.allowlist import Allowlist
from places.models import Place
from places.summary import summarize

MAX_TEXT_LENGTH = 2000
MAX_LIST_ITEMS = 50
DEFAULT_CURRENCY = "VND"

_PLACE_URLS = ("url", "icon", "photo", "website", "phone_url", "directions_url")
# "90.000" is ninety in English and ninety thousand in Vietnamese, so it is neither here.
_NUMBER = re.compile(r"-?(?![1-9]\d{0,2}\.\d{3}\Z)\d{1,15}(?:\.\d{1,15})?")
_BOOLEANS = {"true": True, "yes": True, "false": False, "no": False}
_NOT_TEXT = re.compile(r"[\0\ud800-\udfff\ufdd0-\ufdef]")


class FieldType(models.TextChoices):
    TEXT = "text", _("Text")
    NUMBER = "number", _("Number")
    MONEY = "money", _("Money")
    BOOLEAN = "boolean", _("Yes or no")
    URL = "url", _("Link")
    IMAGE = "image", _("Image")
    LIST = "list", _("List")
    PLACE = "place", _("Place")


@dataclass(frozen=True, slots=True)
class Field:
    name: str
    type: str = FieldType.TEXT.value
    required: bool = False
    description: str = ""  # for the model
    currency: str = ""  # of money


@dataclass(frozen=True, slots=True)
class PlaceButton:
    """One that an agent puts on the cards of some places."""

    intent: str
    label: str
    categories: tuple[str, ...] = ()  # none means all

    def suits(self, place: Place) -> bool:
        return not self.categories or any(c.pk in self.categories for c in place.categories.all())


class InvalidValueError(Exception):
    """Its text finishes the sentence "The field …", and never quotes the data."""


class Number(float):
    """Prints in the card's language. It is a float so as to equal the 4.2 of a condition."""

    language = "en"
    currency = ""

    def __str__(self) -> str:
        return format_number(float(self), self.language, self.currency)

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)


class Item(dict[str, Any]):
    """A list's item with several parts. Printed whole, it is those parts."""

    def __str__(self) -> str:
        return " · ".join(str(part) for part in self.values() if isinstance(part, str | Number))


class PlaceDetails(dict[str, Any]):
    def __str__(self) -> str:
        return self["name"]


def is_plain_number(text: str) -> bool:
    return bool(_NUMBER.fullmatch(text.strip()))


def format_number(number: float, language: str, currency: str = "") -> str:
    if currency:
        return format_currency(number, currency, locale=language)
    return format_decimal(number, locale=language, decimal_quantization=False)


@dataclass(slots=True)
class ValueReader:
    """Reads the values of one drawing. A place adds its own URLs to the allowlist."""

    allowlist: Allowlist
    language: str
    find_place: Callable[[str], Place | None]
    absolute_urls: bool
    buttons: Sequence[PlaceButton] = ()

    def read(self, field: Field, value: Any) -> Any:
        """The value for the template. What is missing is None, since Liquid takes "" for true."""
        if value is None or value == [] or (isinstance(value, str) and not value.strip()):
            return None
        match field.type:
            case FieldType.NUMBER | FieldType.MONEY:
                return self._number(field, value)
            case FieldType.BOOLEAN:
                return _boolean(value)
            case FieldType.URL | FieldType.IMAGE:
                return self._url(value)
            case FieldType.LIST:
                return self._list(field, value)
            case FieldType.PLACE:
                return self._place(value)
        return _text(value)

    def _number(self, field: Field, value: Any) -> Number:
        is_number = type(value) in (int, float, Decimal) and abs(value) < 10**15
        if not (is_number or (isinstance(value, str) and is_plain_number(value))):
            raise InvalidValueError(_("must be a plain number, such as 90000 or 4.5"))
        number = Number(str(value))
        number.language = self.language
        if field.type == FieldType.MONEY:
            number.currency = field.currency or DEFAULT_CURRENCY
        return number

    def _url(self, value: Any) -> str:
        url = _text(value).strip()
        url = f"https://{url}" if url.lower().startswith("www.") else url
        if not self.allowlist.admits(url):
            raise InvalidValueError(_("holds an address that is not on the allowlist"))
        return self.allowlist.absolute(url) if self.absolute_urls else url

    def _list(self, field: Field, value: Any) -> list[Any]:
        if not isinstance(value, list) or len(value) > MAX_LIST_ITEMS:
            raise InvalidValueError(_("must be a list of at most 50 items"))
        items = (
            Item({str(key): self._list_value(field, part) for key, part in item.items()})
            if isinstance(item, Mapping)
            else self._list_value(field, item)
            for item in value
        )
        return [item for item in items if item is not None]

    def _list_value(self, field: Field, value: Any) -> Any:
        if value is None or isinstance(value, bool):
            return value
        if isinstance(value, int | float):
            return self._number(field, value)
        return _text(value) or None

    def _place(self, value: Any) -> PlaceDetails:
        place = value if isinstance(value, Place) else self.find_place(_text(value))
        if place is None:
            raise InvalidValueError(_("names no place that may be shown"))
        summary = summarize(place, self.language, timezone.now())
        values = PlaceDetails({key: None if v == "" else v for key, v in summary.items()})
        urls = {key: values[key] for key in _PLACE_URLS if values[key]}
        self.allowlist = self.allowlist.including(urls.values())
        if self.absolute_urls:
            values.update({key: self.allowlist.absolute(url) for key, url in urls.items()})
        for key in ("rating", "rating_count"):
            values[key] = self.read(Field(key, FieldType.NUMBER), values[key])
        values["buttons"] = [
            {"label": b.label, "intent": b.intent, "reply": f"{b.label}: {values['name']}"}
            for b in self.buttons
            if b.suits(place)
        ]
        return values


def _text(value: Any) -> str:
    if type(value) not in (str, int, float) or len(text := str(value)) > MAX_TEXT_LENGTH:
        raise InvalidValueError(_("must be text of at most 2,000 characters"))
    return _NOT_TEXT.sub("", text)


def _boolean(value: Any) -> bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and value.lower() in _BOOLEANS:
        return _BOOLEANS[value.lower()]
    raise InvalidValueError(_("must be true or false"))
