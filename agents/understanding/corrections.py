"""Which values a visitor takes back in the same breath: "not 7, 8pm", "4 người, à nhầm, 5"."""

from collections.abc import Sequence
from itertools import pairwise

from agents.understanding.rules import Rule, read
from agents.understanding.values import Found
from agents.understanding.wording import CHANGE, CLAUSE, DAY_PART, NOT, PRONOUN

_REFUSAL = Rule(
    rf"(?:not|instead of|rather than|can't (?:do|make)|{NOT} phải(?: là)?|thay vì"
    rf"|chứ {NOT}(?! phải)|{NOT} (?:muốn |thể )?(?:đặt|đi|đến)|can'?t come|don'?t want"
    r"|except|(?:any ?\w+|anything) but|trừ(?<!tru)"
    rf"|(?:change|move|switch)(?: it| that)? from|{CHANGE}(?: \w+)? từ"
    rf"|(?:change|move|{CHANGE})(?=(?: (?!to\b|thành\b|sang\b)\S+){{1,4}} (?:to|thành|sang) ))"
    rf"(?: (?:at|on|for|lúc|vào|{DAY_PART})\b)*"
)
_REFUSAL_AFTER = Rule(
    rf"(?:(?:thì |{PRONOUN} )*(?:{NOT} (?:được|đc|dc|rảnh|tiện|đi được|(?:đi|đặt) nữa)"
    r"|bận(?<!ban)|ban (?:rồi|mất))(?! thì)"
    r"|(?:doesn'?t|does not|won'?t|will not) work|is (?:no good|too (?:late|early)))"
)
_SECOND_THOUGHT = Rule(
    rf"no|sorry|actually|i mean|wait|rather|make (?:it|that)|à {NOT}|à quên|nhầm|à mà|à thôi"
    rf"|{CHANGE}|ý là"
)
_STORY = Rule(
    r"(?:i|we) (?:called|came|phoned|visited|ate)|đã (?:gọi|đặt|ăn|đến|ghé)"
    r"|(?:gọi|đặt|ghé)(?: \w+){0,3} rồi(?=\W*$)|bận(?<!ban)"
)


def background(text: str) -> set[int]:
    """The positions of what leads up to a request: "sáng nay mình gọi rồi, đặt 7h"."""
    return {
        at
        for clause in list(CLAUSE.finditer(text))[:-1]
        if _STORY.first(read(clause[0]))
        for at in range(*clause.span())
    }


def is_correction(text: str) -> bool:
    message = read(text)
    return any(rule.first(message) for rule in (_SECOND_THOUGHT, _REFUSAL, _REFUSAL_AFTER))


def standing(text: str, values: Sequence[Found]) -> list[Found]:
    """Those of one type's values, given in the order of the text, that the visitor means."""
    if not values:
        return []
    message = read(text)
    refused = {message.span(match)[1] + 1 for match in _REFUSAL.all(message)}
    ruled_out = {start - 1 for start, _end in _REFUSAL_AFTER.spans(message)}
    kept = [f for f in values if f.start not in refused and f.end not in ruled_out]
    thoughts = _SECOND_THOUGHT.positions(message)
    replaced = {
        earlier.start
        for earlier, later in pairwise(kept)
        if not thoughts.isdisjoint(range(earlier.end, later.start))
    }
    return [found for found in kept if found.start not in replaced]
