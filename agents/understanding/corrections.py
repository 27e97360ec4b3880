"""Which values a visitor takes back in the same breath: "not 7, 8pm", "4 người, à nhầm, 5"."""

from collections.abc import Sequence
from itertools import pairwise

from agents.understanding.rules import Rule, read
from agents.understanding.values import Found
from agents.understanding.wording import CHANGE, DAY_PART, NOT

_REFUSAL = Rule(
    rf"(?:not|instead of|rather than|can't (?:do|make)|{NOT} phải(?: là)?|chứ {NOT}|thay vì"
    rf"|(?:change|move|switch)(?: it| that)? from|{CHANGE}(?: \w+)? từ"
    rf"|(?:change|move|{CHANGE})(?=(?: (?!to\b|thành\b|sang\b)\S+){{1,4}} (?:to|thành|sang) ))"
    rf"(?: (?:at|on|for|lúc|vào|{DAY_PART})\b)*"
)
_SECOND_THOUGHT = Rule(
    rf"no|sorry|actually|i mean|wait|rather|make (?:it|that)|à {NOT}|à quên|nhầm|à mà|à thôi"
    rf"|{CHANGE}|ý là"
)


def is_correction(text: str) -> bool:
    message = read(text)
    return bool(_SECOND_THOUGHT.first(message) or _REFUSAL.first(message))


def standing(text: str, values: Sequence[Found]) -> list[Found]:
    """Those of one type's values, given in the order of the text, that the visitor means."""
    if not values:
        return []
    message = read(text)
    refused = {message.span(match)[1] + 1 for match in _REFUSAL.all(message)}
    kept = [found for found in values if found.start not in refused]
    thoughts = _SECOND_THOUGHT.positions(message)
    replaced = {
        earlier.start
        for earlier, later in pairwise(kept)
        if not thoughts.isdisjoint(range(earlier.end, later.start))
    }
    return [found for found in kept if found.start not in replaced]
