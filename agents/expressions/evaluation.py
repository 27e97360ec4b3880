"""One walk over a syntax tree, with a cap on the work that it does."""

import operator
from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from agents.expressions.errors import EvaluationError
from agents.expressions.limits import ITEM_SIZE, MAX_DEPTH, MAX_SIZE, MAX_WORK
from agents.expressions.nodes import Constant, ModelValue, Node, Operation, Variable
from agents.expressions.values import (
    Kind,
    calculate,
    is_true,
    json_number,
    kind_of,
    mismatch,
    normalized,
    not_json,
    written,
)

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


class Evaluation:
    def __init__(self, scope: Mapping[str, Any], supplied: Mapping[ModelValue, Any]) -> None:
        self._scope = scope
        self._supplied = supplied
        self._work = 0

    def value_of(self, node: Node) -> Any:
        match node:
            case Constant(value):
                return value
            case Variable(name):
                return self._item(self._scope, name)
            case ModelValue():
                if node not in self._supplied:
                    raise EvaluationError(_("A value from the model is missing."))
                return self._supplied[node]
            case Operation("and", operands):
                return all(is_true(self.value_of(operand)) for operand in operands)
            case Operation("or", operands):
                return any(is_true(self.value_of(operand)) for operand in operands)
            case Operation("if", (condition, then, otherwise)):
                return self.value_of(then if is_true(self.value_of(condition)) else otherwise)
        return self._apply(node.operator, [self.value_of(operand) for operand in node.operands])

    def result(self, value: Any) -> Any:
        """Plain JSON within the size cap, sharing nothing with the scope."""
        work_before = self._work
        copy = self._copy(value)
        if self._work - work_before > MAX_SIZE:
            raise EvaluationError(_("The result is too large."))
        return copy

    def _apply(self, sign: str, values: list[Any]) -> Any:
        match sign, values:
            case "list", items:
                return self.result(items)
            case "map", items:
                return self.result(dict(zip(items[::2], items[1::2], strict=True)))
            case "not", [value]:
                return not is_true(value)
            case "size", [value]:
                return self._size(value)
            case "[]", [container, key]:
                return self._item(container, key)
            case ("in", [item, container]) | ("contains", [container, item]):
                return self._contains(sign, container, item)
            case "==" | "!=", [left, right]:
                return self._equal(left, right) == (sign == "==")
            case _, [left, right] if sign in _ORDERINGS:
                return self._ordered(sign, left, right)
            case "+", [left, right] if isinstance(left, str) or isinstance(right, str):
                if {kind_of(left), kind_of(right)} & {Kind.LIST, Kind.MAP}:
                    raise mismatch(sign, left, right)
                return self.result(written(left) + written(right))
        return calculate(sign, *values)

    def _size(self, value: Any) -> int:
        match kind_of(value):
            case Kind.NULL | Kind.TEXT:
                return len(self._comparable(value))
            case Kind.LIST | Kind.MAP:
                return len(value)
        raise mismatch("size", value)

    def _item(self, container: Any, key: Any) -> Any:
        match kind_of(container), kind_of(key):
            case Kind.MAP, Kind.TEXT:
                return container.get(self._key_in(container, key))
            case Kind.LIST, Kind.NUMBER if 0 <= key < len(container) and key == int(key):
                return container[int(key)]
        return None

    def _key_in(self, container: Mapping[str, Any], key: str) -> str:
        """`key` as the map spells it, since accents can be encoded in two ways."""
        if key.isascii() or key in container:
            return key
        wanted = self._comparable(key)
        for other in container:
            self._spend(ITEM_SIZE)
            if self._comparable(other) == wanted:
                return other
        return key

    def _contains(self, sign: str, container: Any, item: Any) -> bool:
        match kind_of(container), kind_of(item):
            case Kind.LIST, _:
                return self._comparable(item) in self._comparable(container)
            case (Kind.NULL, _) | (Kind.TEXT, Kind.NULL):
                return False
            case Kind.TEXT, Kind.TEXT:
                return self._comparable(item) in self._comparable(container)
            case Kind.MAP, kind:
                return kind is Kind.TEXT and self._key_in(container, item) in container
        raise mismatch(sign, container, item)

    def _equal(self, left: Any, right: Any) -> bool:
        return self._comparable(left) == self._comparable(right)

    def _ordered(self, sign: str, left: Any, right: Any) -> bool:
        kinds = {kind_of(left), kind_of(right)}
        if Kind.NULL in kinds:
            return False
        if kinds not in ({Kind.NUMBER}, {Kind.TEXT}):
            raise mismatch(sign, left, right)
        return _ORDERINGS[sign](self._comparable(left), self._comparable(right))

    def _comparable(self, value: Any) -> Any:
        return _for_comparison(self._copy(value))

    def _copy(self, value: Any, depth: int = 0) -> Any:
        if depth > MAX_DEPTH:
            raise EvaluationError(_("A value has too many lists or maps inside one another."))
        match kind_of(value):
            case Kind.NUMBER:
                return json_number(value)
            case Kind.TEXT:
                self._spend(len(value))
            case Kind.LIST:
                self._spend(ITEM_SIZE * len(value))
                return [self._copy(item, depth + 1) for item in value]
            case Kind.MAP:
                self._spend(ITEM_SIZE * len(value))
                if not all(isinstance(key, str) for key in value):
                    raise not_json()
                return {self._copy(key): self._copy(value[key], depth + 1) for key in value}
        return value

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > MAX_WORK:
            raise EvaluationError(_("The values are too large to work with."))


def _for_comparison(value: Any) -> Any:
    """A form on which Python's `==` agrees with ours."""
    match value:
        case None:
            return ""  # `x != ""` is how conditions ask whether x is set
        case bool():
            return (value,)  # true is not 1
        case str():
            return normalized(value)
        case list():
            return [_for_comparison(item) for item in value]
        case dict():
            return {normalized(key): _for_comparison(item) for key, item in value.items()}
    return value
