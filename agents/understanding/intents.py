"""Which intent a message expresses, if any."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from agents.understanding.dates import Date
from agents.understanding.filling import values_in
from agents.understanding.party import PartySize
from agents.understanding.phrases import LIGHT, Intent, Phrase, Term, sentence_of
from agents.understanding.rules import Rule, read
from agents.understanding.times import Time
from agents.understanding.values import Context, Found, ValueType, positions_of
from agents.understanding.wording import DAY_PART
from agents.understanding.words import OTHER_ACCENTS, Word, likeness

LEAST_RECALL = 0.75  # a phrase of up to three telling words needs them all
SURE = 0.8
WHOLE = 0.85
MISSING_PARAMETER = 0.5  # of a word
STRAY_VALUE = 0.2  # for each word of a date, time or head count that no parameter takes
MOST_WORDS = 80  # a longer message is a story for free chat, unless a parameter takes any text

_DAY_PARTS = Rule(rf"(?:buổi )?{DAY_PART}|morning|afternoon|evening|night")


@dataclass(frozen=True)
class IntentMatch:
    name: str
    params: dict[str, Found]
    score: float
    sure: bool
    is_whole: bool  # the phrase and its parameters account for nearly all of the text


def match_intent(text: str, intents: Sequence[Intent], context: Context) -> IntentMatch | None:
    """The best match, the earliest of equals. None is better than a wrong one."""
    message = _Message(text, context)
    matches = (message.match(intent, phrase) for intent in intents for phrase in intent.prepared)
    return max(filter(None, matches), key=lambda match: match.score, default=None)


class _Message:
    """Does each piece of work once, however many phrases ask for it."""

    def __init__(self, text: str, context: Context) -> None:
        self.text, self.context = text, context
        self.sentence = sentence_of(text, guess_accents=True)
        self._by_initial: dict[str, dict[str, Term]] = defaultdict(dict)
        for term in self.sentence.terms:
            self._by_initial[term.word.key[0]].setdefault(term.word.spelled, term)
        self._closest: dict[Word, tuple[float, Term | None]] = {}
        self._filled: dict[object, dict[str, Found]] = {}

    def match(self, intent: Intent, phrase: Phrase) -> IntentMatch | None:
        terms = self.sentence.terms
        open_name = next((n for n in phrase.parameters if intent.parameters[n].is_free_text), None)
        if len(terms) > MOST_WORDS and not open_name:
            return None
        closest = [self._closest_to(word) for word in phrase.needed]
        credit = sum(closeness for closeness, _term in closest)
        if credit < LEAST_RECALL * len(phrase.needed):
            return None
        matched = [term for _closeness, term in closest if term]
        params = self._parameters(intent, phrase, matched, open_name)
        given = [params[name] for name in phrase.parameters if name in params]
        wanted = len(phrase.needed) + len(given)
        credit += len(given)
        wanted_all = wanted + MISSING_PARAMETER * (len(phrase.parameters) - len(given))
        if not credit or (recall := credit / wanted_all) < LEAST_RECALL:
            return None
        if self._is_contrary(phrase, matched, given, params.get(open_name or "")):
            return None
        extra = self._extra(phrase, matched, params)
        # One word proves little: "book" is not what "book shop" asks for.
        if extra > wanted or (wanted == 1 and extra >= 1):
            return None
        precision = wanted / (wanted + extra)
        keys = {term.word.key for term in terms}
        framing = len(phrase.optional & keys) / len(phrase.optional) if phrase.optional else 1
        score = recall * (0.3 + 0.7 * precision) * (0.97 + 0.03 * framing)
        if open_name:  # any words fit there, so a phrase that names them is the better match
            score *= 0.9 if phrase.needed else 0.5
        return IntentMatch(intent.name, params, round(score, 3), score >= SURE, precision >= WHOLE)

    def _closest_to(self, known: Word) -> tuple[float, Term | None]:
        if known not in self._closest:
            best: tuple[float, Term | None] = (0, None)
            for term in self._by_initial[known.key[0]].values():
                # From someone who types accents, "cho" is a word of its own, and not "chỗ".
                typed = term.word.spelled
                if typed in LIGHT and typed != known.spelled and read(self.text).has_accents:
                    continue
                closeness = likeness(term.word, known)
                if closeness > best[0] and not (term.is_light and closeness <= OTHER_ACCENTS):
                    best = closeness, term
            self._closest[known] = best
        return self._closest[known]

    def _is_contrary(
        self, phrase: Phrase, matched: list[Term], given: list[Found], open_text: Found | None
    ) -> bool:
        starts = {found.start for found in given}
        subject = matched or [term for term in self.sentence.terms if term.word.start in starts]
        stances = self.sentence.stances
        if open_text:
            stances -= sentence_of(open_text.original, guess_accents=True).stances
        is_negated = any(term.is_negated for term in subject)
        return is_negated != phrase.is_negated or not stances <= phrase.stances

    def _extra(self, phrase: Phrase, matched: list[Term], params: dict[str, Found]) -> float:
        """How many telling words neither the phrase nor a parameter accounts for."""
        explained = positions_of(params.values())
        keys = {term.word.key for term in matched} | phrase.optional
        left = [
            term.word.start
            for term in self.sentence.terms
            if not (term.is_light or term.word.key in keys or term.word.start in explained)
        ]
        if params:
            left = [at for at in left if at not in self._day_parts]
        return sum(STRAY_VALUE if at in self._values else 1 for at in left)

    @cached_property
    def _day_parts(self) -> set[int]:
        return _DAY_PARTS.positions(read(self.text))

    @cached_property
    def _values(self) -> set[int]:
        kinds = (Date(), Time(), PartySize())
        found = [f for kind in kinds for f in kind.find(self.text, self.context, asked=False)]
        return positions_of(found) | (self._day_parts if found else set())

    def _parameters(
        self, intent: Intent, phrase: Phrase, matched: list[Term], open_name: str | None
    ) -> dict[str, Found]:
        # Of two parameters of one type, the first in the phrase gets the first value.
        slots = {name: intent.parameters[name] for name in (*phrase.parameters, *intent.parameters)}
        params = self._fill(slots, None)
        missing = next((name for name in phrase.parameters if name not in params), None)
        if missing and missing != open_name and matched:
            bare = self._fill(slots, missing)
            if missing in bare and bare[missing].original != self.text.strip():
                params = bare
        if open_name and open_name not in params:
            params = params | self._free_text(open_name, slots[open_name], phrase, matched, params)
        return params

    def _fill(self, slots: dict[str, ValueType], asked: str | None) -> dict[str, Found]:
        key = (asked, *((name, id(kind)) for name, kind in slots.items()))
        if key not in self._filled:
            self._filled[key] = values_in(self.text, slots, self.context, asked=asked)
        return self._filled[key]

    def _free_text(
        self,
        name: str,
        kind: ValueType,
        phrase: Phrase,
        matched: list[Term],
        params: dict[str, Found],
    ) -> dict[str, Found]:
        """The longest stretch that the phrase and the other parameters leave."""
        taken = positions_of(params.values()) | {term.word.start for term in matched}
        stretches = []
        for is_taken, group in groupby(self.sentence.terms, lambda term: term.word.start in taken):
            terms = list(group)
            inner = [
                term.word
                for term in terms
                if not (phrase.needed or phrase.optional)
                or not (term.is_courtesy or term.word.key in phrase.optional)
            ]
            if inner and not is_taken:
                telling = sum(not term.is_light for term in terms)
                stretches.append((telling, inner[0].start, inner[-1].end))
        if not stretches:
            return {}
        _telling, start, end = max(stretches)
        if not (values := kind.find(self.text[start:end], self.context, asked=True)):
            return {}
        found = values[0]
        return {name: replace(found, start=found.start + start, end=found.end + start)}
