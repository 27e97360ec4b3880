"""When the words around a value show that it may not be the visitor's answer."""

from collections.abc import Iterator

import regex

from agents.understanding.acts import is_question
from agents.understanding.numbers import SMALL
from agents.understanding.rules import Rule, Text, any_of, read
from agents.understanding.values import Found
from agents.understanding.wording import CHANGE, CLAUSE, DAY_PART, FREE, NOT, POLITE

_OR = r"(?: ?[-~/] ?|,? (?:or|to|till|hoặc|hay là|hay|đến|tới) )"
# The other end of a range: "4-5 người", "ba bốn người", "between 7 and 8pm", "for 4 or 5".
_OTHER_END = Rule(
    rf"{FREE}(?<!\b(?:số|tầng|lầu) )(?!(?<=tuần )sau){SMALL}"
    rf"(?=(?P<link>{_OR}|(?<=between \w+) and |(?<=\d) (?=\d)|(?<=\D) (?=\D)))"
)
_LATER_END = Rule(rf"(?<=(?P<link>{_OR})){SMALL}")
_MOVED = Rule(rf"change|move|switch|{CHANGE}")
# A limit, a share or a starting point: "before 8pm", "2 bàn 4 người", "a week from Friday".
_QUALIFIER_BEFORE = Rule(
    any_of(f"""
    before, after, until, (?:more|less|fewer|later|earlier) than, at (?:least|most), up to, over,
    weeks? (?:from|on), first, second, third, last, every, trước, (?<!\\b(?:tuần|tháng) )sau, hơn,
    trên, dưới, ít nhất, tối đa, mỗi bàn, (?<!\\b(?:thứ|ngày|tháng|lúc) )(?!1 |một |one ){SMALL}
    (?:bàn|tables)(?: (?:for|of|cho))?, \\d+k
    """)
)
_QUALIFIER_AFTER = Rule(
    any_of(f"""
    kém, hơn, trở (?:lên|đi|lại), or (?:more|so|later|earlier), after next, each, mỗi bàn, ăn chay,
    (?:is|are) (?:a )?(?:vegan|vegetarian|allergic), bị dị ứng, (?:are|is|will be) late,
    (?:đến|tới) (?:trễ|muộn|sau), [ecp]st, utc, gmt, năm (?:hai|\\d+),
    (?:à )?(?:nhầm|{NOT}|sorry|i mean),? (?:{DAY_PART}|am|pm)(?=(?: {POLITE})*\\W*$)
    """)
)
_OTHER_SUBJECT = Rule(
    any_of("""
    open, close[sd]?, closing, parking, park, menu, price, cost, how much, happy hour, weather,
    mở cửa, đóng cửa, mở (?:đến|tới), có mở, (?:đậu|đỗ|gửi|để) xe, thực đơn, giá, bao nhiêu,
    khuyến mãi, thời tiết
    """)
)
_BOOKING = Rule(rf"book\w*|reserv\w+|tables?|đặt|bàn(?<!ban)|còn (?:bàn|chỗ)|{CHANGE}")
_PROPOSAL = Rule(
    any_of(f"""
    (?:how|what) about, (?:can|could|would|will) (?:i|we|you), make, change, try, instead,
    availab\\w+, room, space, anything, possible, works?, ok, okay, (?:được|đc) {NOT}, thì sao
    """)
)


def is_qualified(text: str, found: Found, explained: set[int]) -> bool:
    """Whether a value is one end of a range, or a limit. `explained` is what other values cover."""
    message = read(text)
    # Where a value in doubt would start, and where one would end.
    starts = {end + 1 for at, end in _QUALIFIER_BEFORE.spans(message) if at not in explained}
    ends = {at - gap for at, _end in _QUALIFIER_AFTER.spans(message) for gap in (1, 2)}
    if not _MOVED.first(message):  # "change 4 to 6" is no range
        starts |= {end for _start, end in _links(_OTHER_END, message, explained)}
        ends |= {start for start, _end in _links(_LATER_END, message, explained)}
    return any(part.start in starts or part.end in ends for part in found.parts or (found,))


def _links(rule: Rule, message: Text, explained: set[int]) -> list[tuple[int, int]]:
    spare = (match for match in rule.all(message) if message.span(match)[0] not in explained)
    return [message.span(match, "link") for match in spare]


def asides(text: str) -> set[int]:
    """The positions of questions on another subject: "mai quán có mở cửa không?"."""
    return {
        at
        for clause in _questions(text)
        if _OTHER_SUBJECT.first(read(clause[0]))
        for at in range(*clause.span())
    }


def open_questions(text: str) -> set[int]:
    """The positions of questions that propose nothing: "is it busy on Friday?"."""
    return {
        at
        for clause in _questions(text)
        if not _PROPOSAL.first(read(clause[0]))
        for at in range(*clause.span())
    }


def _questions(text: str) -> Iterator[regex.Match[str]]:
    for clause in CLAUSE.finditer(text):
        if is_question(clause[0]) and not _BOOKING.first(read(clause[0])):
            yield clause
