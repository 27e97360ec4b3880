"""The filters of a tab. Liquid's own print a missing value as "None", or count it as 0."""

from collections.abc import Callable
from decimal import Decimal
from functools import wraps
from typing import Any

from liquid import RenderContext, Undefined
from liquid.exceptions import FilterArgumentError
from liquid.filter import with_context

from cards.fields import DEFAULT_CURRENCY, Number, format_number, is_plain_number

Filter = Callable[..., Any]

_ARITHMETIC = {"abs", "at_least", "at_most", "ceil", "divided_by", "floor", "minus", "modulo"}
_ARITHMETIC |= {"plus", "round", "times"}
_LISTS = {"join", "reverse", "where"}
_TEXT = {
    *("append", "capitalize", "downcase", "escape", "lstrip", "newline_to_br", "prepend", "remove"),
    *("replace", "rstrip", "slice", "split", "strip", "truncate", "truncatewords", "upcase"),
    "url_encode",
}
_UNCHANGED = {"default", "first", "last", "size"}
FILTERS = frozenset(_ARITHMETIC | _LISTS | _TEXT | _UNCHANGED | {"map", "money", "number", "sort"})
NEED_AN_ARGUMENT = frozenset(
    {"append", "at_least", "at_most", "divided_by", "map", "minus", "modulo", "plus", "prepend"}
    | {"remove", "replace", "slice", "split", "times", "where"}
)


def card_filters(liquid: dict[str, Filter]) -> dict[str, Filter]:
    return {
        **{name: liquid[name] for name in _UNCHANGED},
        **{name: _on_text(liquid[name]) for name in _TEXT},
        **{name: _on_items(liquid[name]) for name in _LISTS},
        **{name: _on_numbers(name, liquid[name]) for name in _ARITHMETIC},
        "map": _on_items(_map),
        "sort": _on_items(_sort),
        "money": with_context(_money),
        "number": with_context(_number),
    }


def _is_missing(value: Any) -> bool:
    return value is None or isinstance(value, Undefined) or value == ""


def _on_text(function: Filter) -> Filter:
    @wraps(function)
    def apply(*values: Any, **named: Any) -> Any:
        return function(*("" if value is None else value for value in values), **named)

    return apply


def _on_items(function: Filter) -> Filter:
    @wraps(function)
    def apply(value: Any, *arguments: Any, **named: Any) -> Any:
        items = value if isinstance(value, list | range) else [value]
        return function([item for item in items if not _is_missing(item)], *arguments, **named)

    return apply


def _part(item: Any, key: Any) -> Any:
    return item.get(str(key)) if isinstance(item, dict) else None


def _map(items: list[Any], key: Any) -> list[Any]:
    return [part for item in items if (part := _part(item, key)) is not None]


def _sort(items: list[Any], key: Any = None) -> list[Any]:
    """Numbers, then words, then the items that lack the part."""

    def rank(item: Any) -> tuple[int, Any]:
        value = item if key is None else _part(item, key)
        if isinstance(value, int | float):
            return 0, value
        return (2, "") if value is None else (1, str(value))

    return sorted(items, key=rank)


def _on_numbers(name: str, function: Filter) -> Filter:
    """A missing fee can be added or taken away. Any other missing number leaves no result."""

    def apply(*values: Any) -> Any:
        missing = [_is_missing(value) for value in values]
        if {"plus": all(missing), "minus": missing[0]}.get(name, any(missing)):
            return None
        return function(*map(_plain, values))

    return apply


def _plain(value: Any) -> Any:
    """A number for Liquid's arithmetic, which would take "65k" for 0 and "65.000" for 65."""
    if isinstance(value, Number):
        return int(value) if value.is_integer() else float(value)
    if isinstance(value, str) and value and not is_plain_number(value):
        raise FilterArgumentError("arithmetic needs a plain number", token=None)
    return value


def _number(value: Any, currency: str = "", *, context: RenderContext) -> str:
    """What is no number, such as "Free" or "65.000", stays as written: 0 would be a false price."""
    if isinstance(value, str) and not is_plain_number(value):
        return value
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        return ""
    return format_number(float(value), str(context.globals["language"]), str(currency).upper())


def _money(value: Any, currency: str = DEFAULT_CURRENCY, *, context: RenderContext) -> str:
    return _number(value, currency, context=context)
