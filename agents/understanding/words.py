"""The words of a text, and how far a typed word is the one that staff wrote.

Place search has words of its own, which cannot be imported without the ORM.
"""

from functools import lru_cache
from typing import NamedTuple

import regex
from anyascii import anyascii
from rapidfuzz.distance import OSA

from agents.understanding.rules import read

SAME = 1.0
INFLECTED = 0.9
MISTYPED = 0.85
OTHER_ACCENTS = 0.6  # too little on its own: tôi is not tối

_WORD = regex.compile(r"[\p{L}\p{N}][\p{L}\p{M}\p{N}]*(?:'\p{L}{1,2}\b)?")
_PAUSE = regex.compile(r"[,;.!?\n(]")
_PLURAL = regex.compile(r"(?<=..(?:ch|sh|ss|x))es$|(?<=..[^siu])s$")
_ENDING = regex.compile(r"(?<=...)(?:ing|ed|ation|e)$")
_DOUBLED = regex.compile(r"(.)\1+")


class Word(NamedTuple):
    spelled: str  # in lower case and the singular
    key: str  # and without accents
    start: int = 0
    end: int = 0
    after_pause: bool = False


@lru_cache(maxsize=32)  # every type reads the same message
def words_of(text: str) -> tuple[Word, ...]:
    message = read(text)
    words = []
    previous_end = 0
    for match in _WORD.finditer(message.normal):
        spelled = _PLURAL.sub("", match[0].replace("'", ""))
        after_pause = bool(_PAUSE.search(message.normal, previous_end, match.start()))
        key = anyascii(spelled).lower() or spelled
        words.append(Word(spelled, key, *message.span(match), after_pause))
        previous_end = match.end()
    return tuple(words)


def spellings(text: str) -> tuple[str, ...]:
    return tuple(word.spelled for word in words_of(text))


def likeness(typed: Word, known: Word) -> float:
    """From 0 to 1. A word without accents fits any that has its letters."""
    is_plain = typed.spelled.isascii() or known.spelled.isascii()
    if typed.key == known.key:
        return SAME if is_plain or typed.spelled == known.spelled else OTHER_ACCENTS
    # Vietnamese syllables are short, and one letter away is nearly always another word.
    if typed.key[0] != known.key[0] or not (typed.spelled.isascii() and known.spelled.isascii()):
        return 0
    return _likeness_of_keys(typed.key, known.key)


@lru_cache(maxsize=50_000)
def _likeness_of_keys(typed: str, known: str) -> float:
    if not (typed.isalpha() and known.isalpha()):
        return 0
    length = max(len(typed), len(known))
    if length < 4:
        return 0
    if _stem(typed) == _stem(known) and abs(len(typed) - len(known)) != 1:
        return INFLECTED
    edits = OSA.distance(typed, known, score_cutoff=2)
    is_slip = sorted(typed) == sorted(known) or _single(typed) == _single(known)
    # One letter for another turns house into horse, so it takes a longer word.
    is_long = length >= (6 if len(typed) == len(known) else 5)
    return MISTYPED if (edits == 1 and (is_slip or is_long)) or (edits == 2 and length >= 9) else 0


@lru_cache(maxsize=50_000)
def _stem(key: str) -> str:
    return _single(_ENDING.sub("", key))


@lru_cache(maxsize=50_000)
def _single(key: str) -> str:
    return _DOUBLED.sub(r"\1", key)
