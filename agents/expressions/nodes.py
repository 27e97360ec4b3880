"""The syntax tree."""

from dataclasses import dataclass
from typing import Literal

ModelType = Literal["boolean", "string", "number", "integer"]


@dataclass(frozen=True, slots=True)
class Constant:
    value: str | float | bool | None


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    column: int


@dataclass(frozen=True, slots=True)
class ModelValue:
    """A value that the model supplies. Without `choices`, any value of its type will do."""

    type: ModelType
    description: str
    choices: tuple[str, ...]
    column: int


@dataclass(frozen=True, slots=True)
class Operation:
    operator: str
    operands: tuple["Node", ...]
    depth: int


Node = Constant | Variable | ModelValue | Operation
