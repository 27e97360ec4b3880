from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from agents.expressions.evaluation import Evaluation
from agents.expressions.nodes import Constant, ModelValue, Node, Operation, Variable
from agents.expressions.syntax import read
from agents.expressions.values import is_true, normalized, written


@dataclass(frozen=True, slots=True)
class Path:
    """A variable and its keys, as far as they are constant: `a.b[0][c]` is ("a", "b", "0")."""

    parts: tuple[str, ...]
    column: int


@dataclass(frozen=True, slots=True)
class Expression:
    source: str
    paths: tuple[Path, ...]
    model_values: tuple[ModelValue, ...]
    _root: Node = field(repr=False, compare=False)

    def evaluate(self, scope: Mapping[str, Any], supplied: Sequence[Any] = ()) -> Any:
        """The result as JSON. `supplied[i]` is the checked value for `model_values[i]`."""
        evaluation = Evaluation(scope, dict(zip(self.model_values, supplied, strict=False)))
        return evaluation.result(evaluation.value_of(self._root))

    def holds(self, scope: Mapping[str, Any]) -> bool:
        return is_true(Evaluation(scope, {}).value_of(self._root))


@lru_cache(maxsize=1024)
def parse(source: str) -> Expression:
    root = read(source)
    inputs = list(_inputs(root))
    paths = tuple(item for item in inputs if isinstance(item, Path))
    model_values = tuple(item for item in inputs if isinstance(item, ModelValue))
    return Expression(source, paths, model_values, root)


def _inputs(node: Node) -> Iterator[Path | ModelValue]:
    if path := _path(node):
        yield path
    elif isinstance(node, ModelValue):
        yield node
    elif isinstance(node, Operation):
        for operand in node.operands:
            yield from _inputs(operand)


def _path(node: Node) -> Path | None:
    match node:
        case Variable(name, column):
            return Path((name,), column)
        case Operation("[]", (container, Constant(key))) if start := _path(container):
            return Path((*start.parts, normalized(written(key))), start.column)
    return None
