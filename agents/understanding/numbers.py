"""Numbers in digits and in words: 1.500.000, 50k, hai mươi mốt, two hundred and five."""

import math
from decimal import Decimal

import regex
from anyascii import anyascii
from babel.numbers import format_decimal
from django.utils.translation import gettext as _

from agents.understanding.rules import Rule, read
from agents.understanding.values import JSON, Context, Found, is_vietnamese, only_value
from agents.understanding.wording import CLOSES, OPENS, PEOPLE

_ONES = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_VI_ONES = "một|hai|ba|bốn|năm|sáu|bảy|tám|chín"
_VI_LAST = "mốt|tư|lăm|nhăm"  # one, four and five as they are said after a ten
_VALUES = {
    **{word: n for n, word in enumerate(f"zero|{_ONES}|{_TEENS}".split("|"))},
    **{word: n * 10 for n, word in enumerate(_TENS.split("|"), start=2)},
    **{word: n for n, word in enumerate(anyascii(_VI_ONES).split("|"), start=1)},
    **{"tu": 4, "lam": 5, "nham": 5, "a": 1, "an": 1},
}
_SCALES = {
    **dict.fromkeys(["hundred", "tram"], 100),
    **dict.fromkeys(["thousand", "nghin", "ngan", "k"], 10**3),
    **dict.fromkeys(["million", "trieu", "tr"], 10**6),
    **dict.fromkeys(["billion", "ty", "ti"], 10**9),
}

_WORDS = (
    rf"(?>(?:(?:{_TENS})(?:[ -](?:{_ONES}))?|{_TEENS}|{_ONES}|zero"
    rf"|(?:(?:{_VI_ONES}|\d) (?:mươi|chục)|mười)(?: (?:{_VI_LAST}|{_VI_ONES}|bẩy))?"
    rf"|(?:{_VI_ONES}|bẩy)(?: (?:{_VI_LAST}))?)\b)"
)
SMALL = rf"(?:\d{{1,2}}(?!\d)|{_WORDS})"  # 0 to 99
_ORDINALS = """
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth
    fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth
""".split()  # noqa: SIM905
ORDINAL = rf"(?:\d\d?(?:st|nd|rd|th)|(?:twenty[ -]|thirty[ -])?(?:{'|'.join(_ORDINALS)})|thirtieth)"
_HUNDREDS = (
    rf"(?:{_WORDS}|\d|a|không) (?:hundred|trăm)(?: (?:and |lẻ |linh )?(?:{_WORDS}|{_VI_LAST}))?"
)
_DIGITS = r"(?>[1-9]\d{0,2}(?:[.,]\d{3}){1,4}(?:[.,]\d\d?)?(?!\d)|(?!0\d)\d{1,15}(?:[.,]\d{1,6})?)"
_GROUP = rf"(?:{_HUNDREDS}|{_WORDS}|{_DIGITS}|a(?= (?:thousand|million)))"
_SCALE = r"(?:thousand|million|billion|nghìn|ngàn|triệu|tỷ|tỉ)\b"
_NUMBER = Rule(
    rf"(?<!\d[/:.,])(?:(?<!\S)-)?(?:{_DIGITS} ?(?:k|tr)\d{{0,3}}"
    rf"|{_GROUP}(?: ?{_SCALE}"
    rf"(?: (?:and |lẻ |linh )?(?:{_GROUP}|{_VI_LAST})(?! {PEOPLE}\b))?){{0,4}}"
    rf"(?: rưỡi| and a half)?)(?:đ|vnd)?(?![/:]\d)"
)
BARE = Rule(rf"{OPENS}(?<!-)(?:\d{{1,3}}|{_WORDS}){CLOSES}")
_TOKEN = regex.compile(r"\d[\d.,]*|[a-z]+")
_GROUPED = regex.compile(r"(?<!^0)[.,](?=\d{3}(?!\d))")


def small(words: str) -> int:
    """The value of a match of SMALL."""
    return int(_value(words))


def ordinal(words: str) -> int:
    """The value of a match of ORDINAL or SMALL."""
    if digits := regex.match(r"\d+", words):
        return int(digits[0])
    *tens, last = regex.split("[ -]", words)
    if last in _ORDINALS:
        return _ORDINALS.index(last) + 1 + (small(tens[0]) if tens else 0)
    return 30 if last == "thirtieth" else small(words)


def _value(words: str) -> Decimal:
    tokens = _TOKEN.findall(anyascii(words))
    total = group = Decimal(0)
    scale = 1
    for previous, token in zip(["", *tokens], tokens, strict=False):
        if token in _SCALES:
            scale = _SCALES[token]
            group *= scale
            if scale > 100:
                total, group = total + group, Decimal(0)
        elif token in ("muoi", "chuc"):
            group += group % 10 * 9 or 10
        elif token in ("ruoi", "half"):
            group += Decimal(scale) / 2
        elif token in _VALUES and (token != "a" or previous != "and"):
            is_short_for_tens = previous in _VALUES and 0 < _VALUES[previous] < 10  # hai lăm
            group += _VALUES[token] + (group % 10 * 9 if is_short_for_tens else 0)
        elif token[0].isdigit():
            group += Decimal(_GROUPED.sub("", token).replace(",", "."))
    if len(tokens) > 2 and tokens[-2] in ("tram", "nghin", "ngan", "trieu", "ty", "ti", "tr", "k"):
        # A last digit takes the next place down: "1 triệu 2" is 1,200,000.
        last = _VALUES.get(tokens[-1]) or (int(tokens[-1]) if tokens[-1].isdigit() else 0)
        places = len(tokens[-1]) if tokens[-1].isdigit() else 1
        if last < 10 or tokens[-2] in ("trieu", "tr"):
            group += Decimal(last * scale) / 10**places - last
    return (total + group) * (-1 if words.startswith("-") else 1)


def _plain(number: Decimal | float) -> int | float:
    return int(number) if number == int(number) else float(number)


class Number:
    hint = "a number"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        message = read(text)
        bare = {match.span() for match in BARE.all(message)}
        found = []
        for match in _NUMBER.all(message):
            # On its own, "one", "một" or "năm" is more often a word than a number.
            is_clear = not match[0].isalpha() or match.span() in bare
            value = _plain(_value(match[0]))
            found.append(message.found(match, value, sure=is_clear, explicit=False))
        return [number for number in found if number.sure] or found

    def check(self, value: JSON, context: Context) -> JSON:
        if type(value) is int or (type(value) is float and math.isfinite(value)):
            return _plain(value)
        return only_value(self, value, context, _("This is not a number."))

    def show(self, value: JSON, language: str) -> str:
        locale = "vi" if is_vietnamese(language) else "en"
        return format_decimal(value, locale=locale, decimal_quantization=False)
