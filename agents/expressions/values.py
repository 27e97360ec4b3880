"""What JSON values mean: their kinds, truth, arithmetic and written form."""

import operator
import sys
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from typing import Any

import regex
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from agents.expressions.errors import EvaluationError
from agents.expressions.limits import MAX_NUMBER

ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

_MAX_DENOMINATOR = 10**60
_HEAP_OF_MARKS = regex.compile(r"\p{M}{30}(?=\p{M})")


class Kind(Enum):
    NULL = 1
    BOOLEAN = 2
    NUMBER = 3
    TEXT = 4
    LIST = 5
    MAP = 6


_KIND_NAMES = {
    Kind.NULL: gettext_lazy("a missing value"),
    Kind.BOOLEAN: gettext_lazy("a true or false value"),
    Kind.NUMBER: gettext_lazy("a number"),
    Kind.TEXT: gettext_lazy("text"),
    Kind.LIST: gettext_lazy("a list"),
    Kind.MAP: gettext_lazy("a map"),
}


def kind_of(value: Any) -> Kind:
    match value:
        case None:
            return Kind.NULL
        case bool():
            return Kind.BOOLEAN
        case str():
            return Kind.TEXT
        case int() | float() | Fraction():
            if not -sys.float_info.max <= value <= sys.float_info.max:  # true of NaN too
                raise EvaluationError(_("A number is infinite or undefined."))
            return Kind.NUMBER
        case list() | tuple():
            return Kind.LIST
        case Mapping():
            return Kind.MAP
    raise not_json()


def is_true(value: Any) -> bool:
    return kind_of(value) is not Kind.NULL and bool(value)


def calculate(sign: str, left: Any, right: Any) -> Fraction:
    """Exact on numbers as they are written, so 0.1 + 0.2 is 0.3 and 100 / 3 * 3 is 100."""
    if not (kind_of(left) is kind_of(right) is Kind.NUMBER):
        raise mismatch(sign, left, right)
    if sign == "/" and right == 0:
        raise EvaluationError(_("Division by zero."))
    result = ARITHMETIC[sign](_exact(left), _exact(right))
    if abs(result) > MAX_NUMBER:
        raise EvaluationError(_("A calculated number is too large."))
    return result if result.denominator <= _MAX_DENOMINATOR else _exact(float(result))


def json_number(number: float | Fraction) -> float:
    if not isinstance(number, Fraction):
        return number
    nearest = float(number)
    return int(nearest) if nearest.is_integer() else nearest


def written(value: Any) -> str:
    """A value that is no list or map, as it reads when joined to text."""
    match kind_of(value):
        case Kind.NULL:
            return ""
        case Kind.BOOLEAN:
            return "true" if value else "false"
        case Kind.NUMBER:
            digits = format(Decimal(str(json_number(value) or 0)), "f")
            return digits.removesuffix(".0")
    return value


def normalized(text: str) -> str:
    if text.isascii():
        return text
    # Sorting a heap of accents takes quadratic time. Unicode's stream-safe format breaks it up.
    return unicodedata.normalize("NFC", _HEAP_OF_MARKS.sub("\\g<0>\u034f", text))


def mismatch(sign: str, *operands: Any) -> EvaluationError:
    first, *others = (_KIND_NAMES[kind_of(operand)] for operand in operands)
    if others:
        problem = _("“%(operator)s” does not work on %(first)s and %(second)s.")
        return EvaluationError(problem % {"operator": sign, "first": first, "second": others[0]})
    problem = _("“%(operator)s” does not work on %(kind)s.")
    return EvaluationError(problem % {"operator": sign, "kind": first})


def not_json() -> EvaluationError:
    return EvaluationError(_("A variable holds something that expressions cannot read."))


def _exact(number: float | Fraction) -> Fraction:
    return Fraction(str(number) if isinstance(number, float) else number)
