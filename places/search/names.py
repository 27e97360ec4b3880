"""Which words of a sentence may be a place's name."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from places.models import Area
from places.search import index
from places.search.areas import Region
from places.search.query import Query
from places.search.sentence import Sentence, Span
from places.search.terms import Kind, any_of
from places.search.words import Phrase, joined_key, phrase_of

_LONGEST_NAME = 10  # spans
_MOST_TRIED = 12
_TELLING_LETTERS = 6  # a shorter word by itself is a name only by chance


class Mention(NamedTuple):
    sentence: Sentence
    start: int
    end: int

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.sentence.spans[self.start : self.end]

    @property
    def name(self) -> Span:
        return self.sentence.joined(self.spans)

    @property
    def ways_to_say(self) -> tuple[Phrase, ...]:
        phrase, region = self.name.phrase, self.spans[0].meaning
        if len(self.spans) == 1 and isinstance(region, Region):
            return (phrase, *map(phrase_of, region.names))
        return (phrase,) if phrase[0] == "the" else (phrase, ("the", *phrase))

    @property
    def rest(self) -> Sentence:
        spans, blank = self.sentence.spans, replace(self.name, meaning="filler")
        return replace(self.sentence, spans=(*spans[: self.start], blank, *spans[self.end :]))

    @property
    def lead(self) -> object:
        """The meaning of what stands before it, past an article."""
        before = (s for s in reversed(self.sentence.spans[: self.start]) if s.phrase != ("the",))
        return next((span.meaning for span in before), None)

    @property
    def is_proper(self) -> bool:
        """Typed as a name, with capitals that neither a sentence's start nor an area explains."""
        spans = self.spans
        if len(spans) == 1:
            return isinstance(spans[0].meaning, Region)
        if not any(span.names_something for span in spans) and spans[0].after_pause:
            return False  # "Hi, I'm"
        words = [w for span in spans if not isinstance(span.meaning, Region) for w in span.words]
        return len(words) > 1 and all(word.typed[0].isupper() for word in words)


def plain_mentions(sentence: Sentence, query: Query) -> list[Mention]:
    """Whole names that leave no unknown word of the question unexplained, the longest first."""
    spans = sentence.spans
    typed = {phrase for need in query.typed_words for phrase in need.phrases}
    demanded = [
        at for at, span in enumerate(spans) if span.meaning is None and span.phrase in typed
    ]
    return _in_catalog(
        mention
        for mention in _stretches(sentence)
        if (mention.spans == spans or all(mention.start <= at < mention.end for at in demanded))
        and (not mention.start or spans[mention.start - 1].meaning not in ("near", "within"))
        and _may_be_name(mention, query)
    )


def passing_mentions(sentence: Sentence) -> list[Mention]:
    """Whole names amid other talk: "I heard of a place called Avalon, is it any good?"."""
    spans = [
        part
        for span in sentence.spans
        for part in (
            [Span((w,), w.typed, None) for w in span.words] if span.meaning is None else [span]
        )
    ]
    stretches = _stretches(replace(sentence, spans=tuple(spans)))
    return _in_catalog(filter(_stands_out, stretches))


def _stretches(sentence: Sentence) -> Iterator[Mention]:
    count = len(sentence.spans)
    if count > _LONGEST_NAME:
        yield Mention(sentence, 0, count)
    for start in range(count):
        for end in range(start + 1, min(start + _LONGEST_NAME, count) + 1):
            yield Mention(sentence, start, end)


def _in_catalog(candidates: Iterator[Mention]) -> list[Mention]:
    mentions = sorted(candidates, key=lambda mention: mention.start - mention.end)
    if len(mentions) > 2:  # One query then spares several.
        terms = [{Kind.WHOLE_NAME + joined_key(way) for way in m.ways_to_say} for m in mentions]
        rows = next(index.best_first(any_of(term for own in terms for term in own)), [])
        if len(rows) < index.BATCH:
            known = {term for row in rows for term in row.terms.split()}
            mentions = [m for m, own in zip(mentions, terms, strict=True) if own & known]
    return mentions[:_MOST_TRIED]


def _may_be_name(mention: Mention, query: Query) -> bool:
    spans = mention.spans
    first, is_whole = spans[0].meaning, len(spans) == len(mention.sentence.spans)
    if len(spans) == 1 and isinstance(first, Region):
        return first.kind == Area.Kind.LANDMARK and not query.needs
    if any(span.meaning is None for span in spans):
        return is_whole or bool(query.typed_words) or len(spans) > 1
    if is_whole:
        return len(spans) > 1 or not spans[0].names_something
    named = [span for span in spans if span.names_something]
    return mention.is_proper or mention.lead == "called" or len(named) == len(spans) > 1


def _stands_out(mention: Mention) -> bool:
    spans, lead = mention.spans, mention.lead
    if lead in ("near", "without") or any(span.after_pause for span in spans[1:]):
        return False
    if lead == "called" or (len(spans) > 1 and mention.is_proper):
        return True
    unknown = [span.words[0] for span in spans if span.meaning is None]
    if len(spans) > 1:
        return bool(unknown)
    return any(
        len(word.key) >= _TELLING_LETTERS or (word.typed.istitle() and not word.after_pause)
        for word in unknown
    )
