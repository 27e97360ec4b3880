"""The expression language of state updates and conditions. See docs/expressions.md."""

from agents.expressions.errors import EvaluationError, ExpressionError
from agents.expressions.expression import Expression, Path, parse
from agents.expressions.nodes import ModelValue
from agents.expressions.trees import source_of

__all__ = [
    "EvaluationError",
    "Expression",
    "ExpressionError",
    "ModelValue",
    "Path",
    "parse",
    "source_of",
]
