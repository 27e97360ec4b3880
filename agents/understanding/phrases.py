"""Training phrases and messages, taken apart so that they can be compared."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

import regex
from anyascii import anyascii
from django.utils.translation import gettext as _

from agents.understanding.rules import Rule, any_of, read
from agents.understanding.values import ValueType
from agents.understanding.wording import NOT, POLITE
from agents.understanding.words import Word, spellings, words_of

_MARKUP = regex.compile(
    r"""\(\$(?P<name>[\w.-]+)\s+(?P<quote>['"])(?P<sample>(?:(?!\(\$).)*?)(?P=quote)"""
    r"(?:\s+auto\s*=\s*(?i:true|false))?\s*\)"
)

# Words that frame a request and say nothing of its subject.
LIGHT = frozenset(
    spellings("""
    a an the i i'd i'm i'll me my we we'd us our you your u it it's this that there is are am be
    was do does can could would will shall may to of for at on in with about and or so some any
    want wanna like love need have got get give make let's just really now then also here hi hello
    hey well oh um kindly possible help tell show know try
    tôi mình tui tớ em anh chị bạn chúng bọn tụi muốn cần cho giúp giùm dùm hộ xin hãy có thể là
    thì mà của và với ở tại vào lúc về cái một các những này đó vậy thế đi được luôn rồi nhỉ chút
    chào ad shop
    """)
)
_LIGHT_KEYS = frozenset(map(anyascii, LIGHT))
_EMPTY_ALONE = frozenset({"not", "what", "how", "gi"})  # "what do you have" needs all its words
_COURTESY = Rule(
    rf"{POLITE}|vui lòng|làm ơn|cho (?:\w+ )?hỏi|excuse me|if possible|(?:very|so) much"
    rf"|(?<=\w )(?<!\b(?:dạ|à|thì|là) )(?:{NOT}|chưa)"
    rf"(?=(?: (?:{POLITE}|vậy|nhỉ|bạn|em))*(?: ?[?,.!]|\W*$))"
)
_NEGATION = Rule(
    any_of(f"""
    not, never, cannot, (?:do|does|did|wo|ca|would|should|is|are)n'?t,
    no(?= (?!i\\b|we\\b|let)\\w), without,
    {NOT}, chẳng(?<!chang), chưa(?<!chua), đừng(?<!dung), dung(?= (?:đặt|gửi)),
    chua(?= (?:muốn|cần)), khỏi
    """)
)
_CONTRAST = Rule(r"but|nhưng|mà|just|chỉ(?<!chi)")
# A message that does one of these to a subject does not ask for the subject itself.
_STANCES = (
    Rule(r"cancel\w*|cancle|stop|unsubscribe|delete|remove|hủy|huy(?= (?:đặt|bàn|đơn))|ngừng|xóa"),
    Rule(r"(?:do|did) (?:i|we|you) (?:need|have) to|có (?:cần|phải)|is it necessary"),
    Rule(r"already|yesterday|đã(?<!da)|hôm qua"),
)


@dataclass(frozen=True)
class Term:
    word: Word
    is_light: bool
    is_negated: bool
    is_courtesy: bool


@dataclass(frozen=True)
class Sentence:
    terms: tuple[Term, ...]
    stances: frozenset[int]


def sentence_of(text: str, *, guess_accents: bool) -> Sentence:
    """With `guess_accents`, "ban" may be the light "bạn"; it can still match "bàn"."""
    message = read(text)
    courtesies = _COURTESY.positions(message)
    negations = _NEGATION.positions(message) - courtesies
    contrasts = _CONTRAST.positions(message)
    terms = []
    is_negated = False
    for word in words_of(text):
        is_negated &= not (word.after_pause or word.start in contrasts)
        is_courtesy = word.start in courtesies
        is_guessed = guess_accents and word.spelled.isascii() and word.key in _LIGHT_KEYS
        is_light = is_courtesy or is_guessed or word.spelled in LIGHT
        if word.start in negations and word.key != "no":
            # One word for them all, so that "ko" is "không" and "do not" is "don't".
            word, is_light = word._replace(spelled="not", key="not"), False
        terms.append(Term(word, is_light, is_negated, is_courtesy))
        is_negated |= word.start in negations
    stances = frozenset(at for at, rule in enumerate(_STANCES) if rule.first(message))
    return Sentence(tuple(terms), stances)


@dataclass(frozen=True)
class Phrase:
    needed: tuple[Word, ...]
    optional: frozenset[str]  # the keys of its light words
    parameters: tuple[str, ...]
    is_negated: bool
    stances: frozenset[int]


def _prepare(phrase: str, declared: Collection[str]) -> Phrase:
    parameters = [mark["name"] for mark in _MARKUP.finditer(phrase) if mark["name"] in declared]
    # Google's own samples mark words with names that they never declare: those are plain words.
    plain = _MARKUP.sub(lambda mark: " " if mark["name"] in declared else mark["sample"], phrase)
    sentence = sentence_of(plain, guess_accents=False)
    needed = [term for term in sentence.terms if not term.is_light]
    if not parameters and all(term.word.key in _EMPTY_ALONE for term in needed):
        needed = [term for term in sentence.terms if not term.is_courtesy] or list(sentence.terms)
    return Phrase(
        needed=tuple(dict.fromkeys(Word(term.word.spelled, term.word.key) for term in needed)),
        optional=frozenset(term.word.key for term in sentence.terms if term not in needed),
        parameters=tuple(dict.fromkeys(parameters)),
        is_negated=any(term.is_negated for term in needed),
        stances=sentence.stances,
    )


class Intent:
    def __init__(
        self, name: str, phrases: Sequence[str], parameters: Mapping[str, ValueType] | None = None
    ) -> None:
        self.name = name
        self.phrases = tuple(phrases)
        self.parameters = dict(parameters or {})
        self.prepared = tuple(_prepare(phrase, self.parameters) for phrase in phrases)

    def __repr__(self) -> str:
        return f"<Intent {self.name}>"


def phrase_faults(phrase: str, parameter_names: Collection[str]) -> list[str]:
    """What is wrong with a training phrase, in words for staff."""
    names = [mark["name"] for mark in _MARKUP.finditer(phrase)]
    faults = [
        _("“%(name)s” is not a parameter of this intent.") % {"name": name}
        for name in dict.fromkeys(names)
        if name not in parameter_names
    ]
    faults += [
        _("“%(name)s” is marked more than once.") % {"name": name}
        for name in dict.fromkeys(names)
        if names.count(name) > 1
    ]
    if regex.search(r"\(\s*\$\s*[^\W\d]", _MARKUP.sub("", phrase)):
        faults.append(_("Write a parameter as ($name 'sample')."))
    if not any(map(str.isalnum, phrase)):
        faults.append(_("A phrase needs at least one word."))
    return faults
