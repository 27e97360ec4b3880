"""What every type of value takes and gives."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, TypeAlias

JSON: TypeAlias = Any


@dataclass(frozen=True)
class Context:
    now: datetime  # aware, in the agent's zone
    language: str
    region: str = "VN"


@dataclass(frozen=True)
class Found:
    value: JSON
    original: str
    start: int
    end: int
    sure: bool
    # False when nothing but the question gives the words this meaning: "7", "Mai".
    explicit: bool = field(default=True, compare=False, kw_only=True)
    # The pieces of a value that has other words in its midst: "tomorrow for 4 at 7pm".
    parts: tuple["Found", ...] = field(default=(), compare=False, kw_only=True)

    @property
    def positions(self) -> set[int]:
        return positions_of(self.parts) if self.parts else set(range(self.start, self.end))


class ValueType(Protocol):
    @property
    def hint(self) -> str:
        """Tells a model how to write a value."""

    @property
    def is_free_text(self) -> bool: ...

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        """The values in `text`, in order. If the visitor was just `asked`, a bare one counts."""

    def check(self, value: JSON, context: Context) -> JSON:
        """The normal form of a value from a model, webhook or button, or ValueError."""

    def show(self, value: JSON, language: str) -> str:
        """A checked value as a prompt says it."""


def positions_of(values: Iterable[Found]) -> set[int]:
    return {position for found in values for position in found.positions}


def longest(candidates: Iterable[Found]) -> list[Found]:
    """Of readings that overlap, the longest, then the first; in the order of the text.

    A reading whose value is None is dropped after it has hidden the shorter ones, so that
    "the 31st of February" does not become "the 31st".
    """
    kept: list[Found] = []
    taken: set[int] = set()
    for found in sorted(candidates, key=lambda found: found.start - found.end):
        if taken.isdisjoint(found.positions):
            taken |= found.positions
            kept.append(found)
    return sorted((found for found in kept if found.value is not None), key=lambda f: f.start)


def only_value(kind: ValueType, value: JSON, context: Context, error: str) -> JSON:
    """The value that `value` spells from end to end, beyond doubt; else ValueError(error)."""
    text = value.strip() if isinstance(value, str) else ""
    match kind.find(text, context, asked=True):
        case [found] if found.sure and found.original == text:
            return found.value
    raise ValueError(error)


def is_vietnamese(language: str) -> bool:
    return language.lower().startswith("vi")
