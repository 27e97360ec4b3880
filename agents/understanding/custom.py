"""The types that staff define: by synonyms, by patterns, or as free text."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import regex
from django.utils.translation import gettext as _

from agents.understanding.values import JSON, Context, Found, longest, only_value
from agents.understanding.words import MISTYPED, SAME, Word, likeness, spellings, words_of

logger = logging.getLogger(__name__)

PATTERN_SECONDS = 0.05
LONGEST_TEXT = 4000
HINTED_VALUES = 50


class FreeText:
    hint = "the visitor's own words"
    is_free_text = True

    def __init__(self, exclusions: Iterable[str] = ()) -> None:
        self._excluded = {spellings(exclusion) for exclusion in exclusions}

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        value = text.strip()
        if not (asked and value) or len(value) > LONGEST_TEXT or spellings(value) in self._excluded:
            return []
        start = text.index(value)
        return [Found(value, value, start, start + len(value), sure=True)]

    def check(self, value: JSON, context: Context) -> JSON:
        return only_value(self, value, context, _("This text is empty, too long or not allowed."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)


class Synonyms:
    """`fuzzy` allows typos, and a synonym's words in another order."""

    is_free_text = False

    def __init__(
        self,
        entries: Mapping[str, Sequence[str]],
        *,
        fuzzy: bool = False,
        accepts_unknown: bool = False,
        exclusions: Sequence[str] = (),
    ) -> None:
        self._keys = frozenset(entries)
        self._fuzzy = fuzzy
        self._unknown = FreeText(exclusions) if accepts_unknown else None
        named: list[tuple[str, str | None]] = [(exclusion, None) for exclusion in exclusions]
        named += [(synonym, key) for key, synonyms in entries.items() for synonym in synonyms]
        named += [(key, key) for key in entries]
        self._by_opening: dict[str, list[tuple[Sequence[Word], str | None]]] = defaultdict(list)
        for synonym, key in named:
            words = words_of(synonym)
            for opening in {self._opening(word) for word in (words if fuzzy else words[:1])}:
                self._by_opening[opening].append((words, key))
        is_open = accepts_unknown or len(entries) > HINTED_VALUES
        listed = ", ".join(list(entries)[:HINTED_VALUES])
        self.hint = f"{'a value such as' if is_open else 'one of'}: {listed}"

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        readings = sorted(self._readings(text), key=lambda reading: -reading[0])
        if readings or not self._unknown:
            return longest(found for _closeness, found in readings)
        unknown = self._unknown.find(text, context, asked=asked)
        return [replace(found, sure=False, explicit=False) for found in unknown]

    def check(self, value: JSON, context: Context) -> JSON:
        if isinstance(value, str) and value in self._keys:
            return value
        try:
            return only_value(self, value, context, _("This is not one of the choices."))
        except ValueError:
            if not self._unknown:
                raise
            return self._unknown.check(value, context)

    def show(self, value: JSON, language: str) -> str:
        return str(value)

    def _opening(self, word: Word) -> str:
        return word.key[0] if self._fuzzy else word.key

    def _readings(self, text: str) -> Iterator[tuple[float, Found]]:
        words = words_of(text)
        for at, first in enumerate(words):
            for known, key in self._by_opening.get(self._opening(first), ()):
                typed = words[at : at + len(known)]
                if len(typed) == len(known) and (closeness := self._closeness(typed, known)):
                    start, end = first.start, typed[-1].end
                    is_exact = [word.spelled for word in typed] == [word.spelled for word in known]
                    found = Found(key, text[start:end], start, end, sure=closeness == SAME)
                    yield closeness + is_exact, found

    def _closeness(self, typed: Sequence[Word], known: Sequence[Word]) -> float:
        if not self._fuzzy:
            return (
                SAME
                if all(likeness(*pair) == SAME for pair in zip(typed, known, strict=True))
                else 0
            )
        closeness, unused = SAME, list(known)
        for word in typed:
            best = max(unused, key=lambda other: likeness(word, other))
            closeness = min(closeness, likeness(word, best))
            if closeness < MISTYPED:
                return 0
            unused.remove(best)
        return closeness


class Patterns:
    """The value is the text that matched. A faulty pattern raises ValueError."""

    is_free_text = False

    def __init__(self, patterns: Sequence[str], exclusions: Sequence[str] = ()) -> None:
        self._patterns = [_compiled(pattern) for pattern in patterns]
        self._excluded = {spellings(exclusion) for exclusion in exclusions}
        self.hint = "text that matches " + " or ".join(patterns)

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        found = []
        for pattern in self._patterns:
            try:
                found += [
                    Found(match[0], match[0], *match.span(), sure=True)
                    for match in pattern.finditer(text, timeout=PATTERN_SECONDS)
                    if match[0] and spellings(match[0]) not in self._excluded
                ]
            except TimeoutError:
                logger.warning("The pattern %r took too long and was skipped", pattern.pattern)
        return longest(found)

    def check(self, value: JSON, context: Context) -> JSON:
        written = str(value) if type(value) is int else value
        return only_value(self, written, context, _("This is not in the expected form."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)


def _compiled(pattern: str) -> regex.Pattern[str]:
    try:
        regex.compile(pattern)  # alone first: the wrapping could balance a stray bracket
        return regex.compile(rf"(?<!\w)(?:{pattern})(?!\w)")
    except regex.error as error:
        message = _("“%(pattern)s” is not a regular expression: %(error)s")
        raise ValueError(message % {"pattern": pattern, "error": error}) from error
