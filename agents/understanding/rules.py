"""Regular expressions that are written with accents and also fit text typed without them."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import regex
from anyascii import anyascii

from agents.understanding.spelling import respelled
from agents.understanding.values import JSON, Found

# Words in their own right. From someone who types accents, "sau" is not "sáu", nor "huy" "hủy".
_HOMOGRAPHS = frozenset({"sáu", "năm", "bảy", "bẩy", "bây", "tám", "tư", "hủy", "sáng", "tên"})
_ACCENTED_WORD = regex.compile(r"(?<!\\)\p{L}*[^\x00-\x7f]\p{L}*")
_ITEM_END = regex.compile(r",(?=\s|$)")
_PIECE = regex.compile(r"\s+|\X")
_RUN = regex.compile(r"[\p{L}\p{M}]+|[^\p{L}\p{M}]+")
_VIETNAMESE_LETTER = regex.compile(r"[àáâãèêìíòóôõùúýăđĩũơưạ-ỹ]")  # not the é of café
_LATE_TONE = regex.compile(r"(?<!q)(?:o[àáảãạèéẻẽẹ]|u[ỳýỷỹỵ])\b")
_PLAIN_MARKS = str.maketrans("’‘`´“”–—ð", "''''\"\"--đ")


class Text:
    """A message in one spelling (lower case, composed, single spaces), and the way back."""

    def __init__(self, typed: str) -> None:
        self.typed = typed
        pieces: list[str] = []
        self._sources: list[tuple[int, int]] = []  # of each character of `normal`
        for source, piece in _pieces(typed):
            pieces.append(piece)
            self._sources += [source] * len(piece)
        self.normal = _LATE_TONE.sub(_move_tone, "".join(pieces))
        self.has_accents = bool(_VIETNAMESE_LETTER.search(self.normal))

    def span(self, match: regex.Match[str], group: int | str = 0) -> tuple[int, int]:
        """Where a match lies in the text as it was typed."""
        return self._sources[match.start(group)][0], self._sources[match.end(group) - 1][1]

    def found(
        self, match: regex.Match[str], value: JSON, *, sure: bool = True, explicit: bool = True
    ) -> Found:
        start, end = self.span(match)
        return Found(value, self.typed[start:end], start, end, sure, explicit=explicit)


@lru_cache(maxsize=32)  # every type reads the same message
def read(typed: str) -> Text:
    return Text(typed)


@dataclass(frozen=True)
class Rule:
    """Matches whole words. Letters with accents must stay out of character classes."""

    source: str

    def all(self, text: Text) -> Iterator[regex.Match[str]]:
        return (self._careful if text.has_accents else self._lenient).finditer(text.normal)

    def first(self, text: Text) -> regex.Match[str] | None:
        return next(self.all(text), None)

    def spans(self, text: Text) -> list[tuple[int, int]]:
        return [text.span(match) for match in self.all(text)]

    def positions(self, text: Text) -> set[int]:
        return {at for span in self.spans(text) for at in range(*span)}

    @cached_property
    def _careful(self) -> regex.Pattern[str]:
        return self._compile(exact=_HOMOGRAPHS)

    @cached_property
    def _lenient(self) -> regex.Pattern[str]:
        return self._compile(exact=frozenset())

    def _compile(self, exact: frozenset[str]) -> regex.Pattern[str]:
        def either(word: regex.Match[str]) -> str:
            return word[0] if word[0] in exact else f"(?:{word[0]}|{anyascii(word[0])})"

        return regex.compile(rf"(?<!\w)(?:{_ACCENTED_WORD.sub(either, self.source)})(?!\w)")


def any_of(listed: str) -> str:
    """A pattern for any item of a list separated by commas, the longest first."""
    items = (" ".join(item.split()) for item in _ITEM_END.split(listed))
    return f"(?:{'|'.join(sorted(filter(None, items), key=len, reverse=True))})"


def _pieces(typed: str) -> Iterator[tuple[tuple[int, int], str]]:
    """Each character in its normal form, or a whole word if it was misspelt, with its span."""
    for run in _RUN.finditer(typed):
        word = _normal(run[0])
        if (meant := respelled(word)) != word:
            yield run.span(), meant
        else:
            yield from ((p.span(), _normal(p[0])) for p in _PIECE.finditer(typed, *run.span()))


def _normal(piece: str) -> str:
    if piece.isspace():
        return "\n" if "\n" in piece else " "
    return unicodedata.normalize("NFKC", piece.lower().translate(_PLAIN_MARKS))


def _move_tone(vowels: regex.Match[str]) -> str:
    """huỷ and hoà are also written hủy and hòa."""
    first, second, tone = list(unicodedata.normalize("NFD", vowels[0]))
    return unicodedata.normalize("NFC", first + tone + second)
