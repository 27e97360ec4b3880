"""Cutting typed hours into days, times and the words between them."""

import re
from typing import Any, NamedTuple
from unicodedata import normalize

from anyascii import anyascii

from places.hours.clock import DAY, HOUR, NOON, Time, UnclearError

HOLIDAY = 7  # after Monday to Sunday
EVERY_DAY = frozenset(range(7))

# Each kind is one letter, so that a sequence of tokens can be matched as a string.
DAYS, TIME, PART, TO, LATE, ALL_DAY, OFF, PAUSE = "DTP-LAX,"


class Token(NamedTuple):
    kind: str
    value: Any = None


def _days(*numbers: int) -> Token:
    return Token(DAYS, frozenset(numbers))


_WORDS: list[tuple[str, Token | None]] = [
    (r"24 ?h? ?/ ?(?:7|24h?)|24 ?(?:hours|hrs)|all day|always open|(?:ca|suot) ngay(?: dem)?",
     Token(ALL_DAY)),
    (r"every ?day|daily|all week|7 days(?: a week)?|(?:hang|moi) ngay|ca tuan"
     r"|(?:tat ca )?cac ngay trong tuan|tat ca cac ngay", _days(*EVERY_DAY)),
    (r"weekdays?|ngay thuong", _days(0, 1, 2, 3, 4)),
    (r"weekends?|cuoi tuan", _days(5, 6)),
    (r"ph|(?:public )?holidays?|(?:cac )?(?:ngay )?le(?:(?:,| va| &)? tet)?", _days(HOLIDAY)),
    (r"t2|mo(?:n(?:days?)?)?", _days(0)),
    (r"t3|tu(?:es?(?:days?)?)?", _days(1)),
    (r"t4|we(?:d(?:nesdays?)?)?", _days(2)),
    (r"t5|th(?:u(?:rs?(?:days?)?)?)?", _days(3)),
    (r"t6|fr(?:i(?:days?)?)?", _days(4)),
    (r"t7|sa(?:t(?:urdays?)?)?", _days(5)),
    (r"cn|chu nhat|su(?:n(?:days?)?)?", _days(6)),
    (r"a\.? ?m", Token(PART, "am")),
    (r"p\.? ?m", Token(PART, "pm")),
    (r"(?:buoi )?sang", Token(PART, "morning")),
    (r"(?:buoi )?trua", Token(PART, "midday")),
    (r"(?:buoi )?(?:chieu|toi)", Token(PART, "evening")),
    (r"(?:12 ?)?noon", Token(TIME, Time(NOON, "pm"))),
    (r"(?:12 ?)?midnight|nua dem", Token(TIME, Time(DAY))),
    (r"dem", Token(PART, "night")),
    (r"khuya|late", Token(LATE)),
    (r"to|till?|until|through|thru|den", Token(TO)),
    (r"off|closed|except|nghi|dong cua|tru", Token(OFF)),
    (r"and|va", Token(PAUSE)),
    (r"open(?:s|ing)?|hours|from|on|hang tuan|hom sau", None),
]  # fmt: skip
_WORD = re.compile("(?:{})(?![a-z])".format("|".join(f"({words})" for words, _ in _WORDS)))
_TIME = re.compile(
    r"(\d\d?)(?:[:.](\d\d)(?::00)?h?| ?(h|gio|g)(?: ?(\d\d)(?![hg:])(?:p(?!m)|')?)?)?(?!\d)"
)
_MARKS = {"-": Token(TO), "~": Token(TO), **dict.fromkeys(",;&/|+\n", Token(PAUSE))}
_BLANKS = " \t\r:.()_>"

# Words that would be taken for others without their accents: từ and Tu, tới and tối.
_ACCENTED = {"từ": " ", "tới": "-", "thứ": "t"}
_FILLER = re.compile(r"(?:gio )?mo cua|\bmo(?= (?:ca|suot|tu)\b)")
_HALVES = {"sa": "am", "ch": "pm"}
_DAY_NAMES = {"hai": 2, "ba": 3, "tu": 4, "nam": 5, "sau": 6, "bay": 7}
_NOT_A_TIME = r"(?!\d|[:.]\d\d| ?(?:h|g|gio|[ap]\.?m)(?![a-z]))"
_WEEKDAY = re.compile(rf"\b(?:t|thu)\.? ?(?:([2-7]){_NOT_A_TIME}|({'|'.join(_DAY_NAMES)})\b)")
_MORE_WEEKDAYS = re.compile(rf"\bt[2-7](?: ?[-,&] ?[2-7]{_NOT_A_TIME})+")
_ENGLISH = re.compile(r"\b(?:mon?|tue|wed?|fri?|sa|sat|sun?)(?:\b|[a-z]*day)|\d ?[ap]m")


def tokens(text: str) -> list[Token]:
    text = _plain(text)
    found: list[Token] = []
    at = 0
    while at < len(text):
        if match := _WORD.match(text, at):
            token = _WORDS[(match.lastindex or 1) - 1][1]
        elif match := _TIME.match(text, at):
            token = Token(TIME, _time(match))
        elif text[at] in _MARKS or text[at] in _BLANKS:
            token = _MARKS.get(text[at])
        else:
            raise UnclearError
        at = match.end() if match else at + 1
        if token and not (token.kind in (TO, PAUSE) and found[-1:] == [token]):
            found.append(token)
    return found


def _plain(text: str) -> str:
    """Lower case with no accents, and Vietnamese weekdays as t2 to t7."""
    text = normalize("NFKC", text).lower()
    text = re.sub(r"[^\W\d]+", lambda word: _ACCENTED.get(word[0], word[0]), text)
    if re.search(r"\d ?ch\b", text):  # SA and CH are AM and PM on a Vietnamese computer.
        text = re.sub(r"(?<=\d) ?(sa|ch)\b", lambda half: _HALVES[half[1]], text)
    text = _FILLER.sub(" ", re.sub(r"[^\S\n]+", " ", anyascii(text)))
    if _ENGLISH.search(text):
        text = re.sub(r"\bthu\b", "thursday", text)
    text = _WEEKDAY.sub(lambda day: f"t{day[1] or _DAY_NAMES[day[2]]}", text)
    text = _MORE_WEEKDAYS.sub(lambda days: re.sub(r"(?<!t)(\d)", r"t\1", days[0]), text)
    # Without its accent, "từ" (from) is spelled like Tuesday.
    if re.search(r"\b(?:t[2-7]|cn|den|ngay)\b", text):
        return re.sub(r"\btu\b", " ", text)
    if re.match(r"\W*tu \d\d? ?[hg]", text) and not _ENGLISH.search(text):
        raise UnclearError
    return text


def _time(match: re.Match[str]) -> Time:
    hour, minute = int(match[1]), int(match[2] or match[4] or 0)
    if minute >= HOUR or hour * HOUR + minute > DAY:
        raise UnclearError
    return Time(hour * HOUR + minute, is_padded=match[1][0] == "0", is_bare=match[0].isdigit())
