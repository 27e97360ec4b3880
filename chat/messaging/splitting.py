"""Cuts a text into parts that a platform accepts."""

from collections.abc import Iterable, Iterator

import regex

from cards.allowlist import URL_IN_TEXT
from cards.lengths import fitting, length

Span = tuple[int, int]

_PARAGRAPH = regex.compile(r"\n\n")
# The dot of "1." or "TP." ends no sentence.
_SENTENCE = regex.compile(r"""\n|(?:[!?…]|(?<!\b(?:\d{1,2}|\p{Lu}\p{L}?))\.)["”’)]*(?= )""")
_WORD = regex.compile(r"\s")


def split(text: str, limit: int, cards: Iterable[Span] = ()) -> list[str]:
    """Parts of at most `limit` UTF-16 units. A card or a URL is cut only if it cannot fit one."""
    spans = [*cards, *(url.span() for url in URL_IN_TEXT.finditer(text))]
    whole = [(start, end) for start, end in spans if length(text[start:end]) <= limit]
    parts, at = [], 0
    while rest := text[at:].lstrip():
        at = len(text) - len(rest)
        cut = _best_cut(rest, limit, [(start - at, end - at) for start, end in whole])
        parts.append(rest[:cut].rstrip())
        at += cut
    return parts


def _best_cut(text: str, limit: int, whole: list[Span]) -> int:
    if length(text.rstrip()) <= limit:
        return len(text)
    room = fitting(text, limit)
    room = min([room, *(start for start, end in whole if 0 < start < room < end)])

    def cuts(pattern: regex.Pattern[str]) -> Iterator[int]:
        for found in pattern.finditer(text, 0, room + 2):
            cut = found.start() if found[0].isspace() else found.end()
            if 0 < cut <= room and not any(start < cut < end for start, end in whole):
                yield cut

    paragraph = max(cuts(_PARAGRAPH), default=0)
    if paragraph > room // 2:
        return paragraph
    return max(cuts(_SENTENCE), default=0) or max(cuts(_WORD), default=room)
