"""Liquid, cut down so that no template can run long, grow large or mark data as safe."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Any

from liquid import BoundTemplate, Environment, RenderContext
from liquid.exceptions import FilterArgumentError, ResourceLimitError
from liquid.filter import with_context

from cards.fields import DEFAULT_CURRENCY, Number, format_number, is_plain_number

TAGS = frozenset(
    {"#", "assign", "break", "capture", "case", "comment", "continue", "for", "if", "unless"}
)
_MATH = frozenset(
    {"abs", "at_least", "at_most", "ceil", "divided_by", "floor", "minus", "modulo", "plus"}
    | {"round", "times"}
)
FILTERS = _MATH | {
    *("append", "capitalize", "default", "downcase", "escape", "first", "join", "last", "lstrip"),
    *("map", "money", "newline_to_br", "number", "prepend", "remove", "replace", "reverse"),
    *("rstrip", "size", "slice", "sort", "split", "strip", "truncate", "truncatewords", "upcase"),
    *("url_encode", "where"),
}
MAX_LOOP = 200
MAX_OUTPUT = 20_000
# A step is a variable read, or a filter's pass over 100 characters. A real card takes under 500.
MAX_STEPS = 5000
_LARGEST_NUMBER = 10**18


def _too_much(what: str) -> ResourceLimitError:
    return ResourceLimitError(what, token=None)


def _size(value: Any) -> int:
    if isinstance(value, str | range):
        return len(value)
    if isinstance(value, list):
        return sum(1 + _size(item) for item in value)
    if isinstance(value, dict):
        return _size(list(value.values()))
    if isinstance(value, int | float | Decimal) and not -_LARGEST_NUMBER < value < _LARGEST_NUMBER:
        raise _too_much("a number is too large")
    return 1


class _MeteredContext(RenderContext):
    steps = 0

    def _spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps > MAX_STEPS:
            raise _too_much("the template does too much work")

    def get(self, path: list[object], **options: Any) -> object:
        self._spend(1)
        return super().get(path, **options)

    def filter(self, name: str, token: Any) -> Callable[..., object]:
        return partial(self._apply, name, super().filter(name, token))

    def _apply(self, name: str, function: Callable[..., object], *values: Any, **named: Any) -> Any:
        size = sum(map(_size, values))
        # These two multiply sizes, so they are judged before they run.
        if name == "replace" and len(values) == 3:
            size += str(values[0]).count(str(values[1])) * len(str(values[2]))
        elif name == "join" and len(values) == 2 and isinstance(values[0], list | range):
            size += len(values[0]) * len(str(values[1]))
        if size > MAX_OUTPUT:
            raise _too_much("a value is too long")
        self._spend(1 + size // 100)
        if name in _MATH:
            values = tuple(_plain(value) for value in values)
        return function(*values, **named)


def _plain(value: Any) -> Any:
    """A number for Liquid's arithmetic, which would take "65k" for 0 and "65.000" for 65."""
    if isinstance(value, Number):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, str) and value and not is_plain_number(value):
        raise FilterArgumentError("arithmetic needs a plain number", token=None)
    return value


class _MeteredTemplate(BoundTemplate):
    context_class = _MeteredContext


def _number(value: Any, currency: str = "", *, context: RenderContext) -> str:
    """What is no number, such as "Free" or "65.000", stays as written: 0 would be a false price."""
    if isinstance(value, str) and not is_plain_number(value):
        return value
    if isinstance(value, bool) or not isinstance(value, str | int | float | Decimal):
        return ""
    number = Decimal(value if isinstance(value, Decimal) else str(value))
    return format_number(number, str(context.globals["language"]), str(currency))


def _money(value: Any, currency: str = DEFAULT_CURRENCY, *, context: RenderContext) -> str:
    return _number(value, currency, context=context)


class Sandbox(Environment):
    block_nesting_limit = 10
    local_namespace_limit = 4 * MAX_OUTPUT  # in bytes
    logical_not_operator = True
    logical_parentheses = True
    loop_iteration_limit = MAX_LOOP
    output_stream_limit = MAX_OUTPUT
    template_class = _MeteredTemplate

    def setup_tags_and_filters(self, *, extra: bool = False) -> None:
        super().setup_tags_and_filters()
        self.filters |= {"money": with_context(_money), "number": with_context(_number)}
        self.filters = {name: self.filters[name] for name in FILTERS}
        self.tags = {name: self.tags[name] for name in TAGS | {"content", "illegal", "output"}}
