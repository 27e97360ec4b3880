"""What a visitor's message says to the guide itself, apart from what it asks of search."""

import unicodedata
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from places.datafiles import read_yaml
from places.search import MAX_CHARACTERS, filler_phrases
from places.search.words import Phrases, Word, fold, listed, phrase_of, words_of

_CUES = read_yaml(__package__, "cues")
_DETAILS = _CUES.pop("details")
_POSITIONS = _CUES.pop("positions")
_NUMBERED = _CUES.pop("numbered")
_HIGHEST_POSITION = 30
_SATURDAY = 6  # thứ bảy, as a position
_BEFORE_WEEKDAY = {fold(phrase_of(word)[0]) for word in listed(_CUES.pop("before_weekday"))}
# These are as common in a request for places as in a question about one.
_WEAK_DETAILS = {"open": "hours", "where": "address"}


@dataclass(slots=True)
class Message:
    text: str
    cues: set[str] = field(default_factory=set)
    details: list[str] = field(default_factory=list)
    is_plainly_about_one: bool = False
    positions: list[int] = field(default_factory=list)  # in the last list; -1 for its end
    recalls: set[str] = field(default_factory=set)  # "again" or "list"; else they are filler
    content: list[Word] = field(default_factory=list)  # words that are neither cue nor filler
    _cued: list[tuple[str, int, int]] = field(default_factory=list)

    def without(self, *cues: str) -> str:
        text = self.text
        for cue, start, end in reversed(self._cued):
            if cue in cues:
                text = text[:start] + text[end:]
        return " ".join(text.split())

    def span_of(self, *cues: str) -> tuple[int, int] | None:
        return next(((start, end) for cue, start, end in self._cued if cue in cues), None)

    @property
    def subject(self) -> str:
        """The message without its question: the name in "when does X close?"."""
        return self.without(*_DETAILS)

    @property
    def asks_near_shown(self) -> bool:
        """As in "cafés near the second one" and "quanh đó có gì"."""
        order = [cue for cue, _start, _end in self._cued if cue != "filler"]
        pairs = pairwise(order)
        return "near_there" in order or any(
            a in ("near", "nearby") and b in ("position", "last", "pronoun") for a, b in pairs
        )


def read_message(text: str) -> Message:
    message = Message(unicodedata.normalize("NFC", text[:MAX_CHARACTERS]))
    words = list(map(_despite_typo, words_of(message.text)))
    taken: set[int] = set()
    found = list(_phrases().find(words))
    starts = {start: cue for start, _end, cue in found}
    for start, end, cue in found:
        runs_on = end < len(words) and end not in starts and words[end].key.isalpha()
        if cue == "open" and end - start == 1 and runs_on and not words[end].after_pause:
            continue  # the Dong of Dong Xuan is not đóng
        if cue == "near" and (end == len(words) or starts.get(end) in ("has", "any")):
            cue = "nearby"  # nothing is named to be near: "any cafés around?", "xung quanh có gì?"
        if cue == "priced":
            if runs_on or words[0].typed.lower() not in ("is", "are") or "any" in starts.values():
                continue
            cue = "price"
        if isinstance(cue, int):
            if words[start].spelled == "quan" and words[end - 1].key.isdigit():
                continue  # without accents, quan 1 is the district
            if end < len(words) and words[end].key in ("nguoi", "khach"):
                continue  # cho 2 người is for two people, and not chỗ 2
            is_weekday = words[start - 1].key in _BEFORE_WEEKDAY if start else cue == _SATURDAY
            if is_weekday and words[start].key == "thu":
                cue = "filler"
            else:
                message.positions.append(cue)
                cue = "position"
        elif cue in ("again", "list"):
            message.recalls.add(cue)
            cue = "filler"
        elif cue == "last":
            message.positions.append(-1)
        elif cue in _DETAILS:
            message.is_plainly_about_one |= cue not in _WEAK_DETAILS
            if (detail := _WEAK_DETAILS.get(cue, cue)) not in message.details:
                message.details.append(detail)
        message.cues.add(cue)
        message._cued.append((cue, words[start].start, words[end - 1].end))
        taken.update(range(start, end))
    message.content = [word for at, word in enumerate(words) if at not in taken]
    if len(words) == 1 and words[0].key in list("123456789"):
        message.positions, message.content = [int(words[0].key) - 1], []
    if len(message.details) > 1 and "about" in message.details:  # "what is the address?"
        message.details.remove("about")
    return message


def _despite_typo(word: Word) -> Word:
    """A letter lost, added or swapped in a long word for a detail: adress, webiste."""
    for key in ("address", "website", "telephone", "direction", "opening"):
        is_slip = len(key) != len(word.key) or sorted(key) == sorted(word.key)
        if is_slip and word.typed.islower() and OSA.distance(key, word.key) == 1:
            return word._replace(spelled=key, key=key)
    return word


@cache
def _phrases() -> Phrases[str | int]:
    phrases: Phrases[str | int] = Phrases()
    numbered = ((at, _NUMBERED.replace("N", str(at + 1))) for at in range(_HIGHEST_POSITION))
    for cue, text in (*enumerate(_POSITIONS), *numbered, *_DETAILS.items(), *_CUES.items()):
        for phrase in listed(text):
            phrases.add(phrase_of(phrase), cue)
    for phrase in filler_phrases():
        # A longer filler would hide the cue inside it: "ở đó", "good morning".
        if len(words := words_of(phrase)) == 1 or not any(
            cue != "filler" for _start, _end, cue in phrases.find(words)
        ):
            phrases.add(phrase_of(phrase), "filler")
    return phrases
