"""A person's name."""

import unicodedata

import regex
from django.utils.translation import gettext as _

from agents.understanding.acts import is_question, wants_to_cancel
from agents.understanding.corrections import standing
from agents.understanding.dates import Date
from agents.understanding.party import PartySize
from agents.understanding.rules import Rule, Text, any_of, read
from agents.understanding.times import Time
from agents.understanding.values import JSON, Context, Found, is_vietnamese, positions_of
from agents.understanding.wording import CHANGE, DAY_PART, NOT, PRONOUN

LONGEST = 100
MOST_WORDS = 6

_LEAD_IN = Rule(
    rf"(?:(?<!\b(?:quán|hàng|món|đường|có|cái) )(?:họ (?:và )?)?tên(?: người đặt| khách)?"
    rf"(?:(?: của)? {PRONOUN} là|(?: của)? (?:mình|tôi|tui|tớ|em)(?<!minh)(?= \w)| là| thành)?"
    r"|(?:my|the) (?:full |first |last )?name(?: is|'s| to)|(?<=^|, )name(?: is|'s|(?=:))"
    r"|under the name(?: of)?|in the name of"
    r"|(?:it's|its|it is|it|book|booking|reservation|table) under|call me):?"
)
_WEAK_LEAD_IN = Rule(
    rf"{PRONOUN} là|là|i am|i'm|im|it's|it is|its|this is|under|name|put|use|for|đặt cho|ghi"
)
_ONLY_WITH_ACCENTS = any_of(
    "nhé, nha, nhá, nhen, ạ, à, nè, ơi, dạ, vâng, đi, thôi, nhưng, với, và, mà"
)
_NO_NAME = Rule(
    any_of(f"""
    please, pls, thanks, thank you, and, at, on, with, to, is, are, was, the, not, no, yes, ok,
    okay, hello, hi, sorry, but, actually, wait, here, phone, number, email, i, we, you, my, me, it,
    what, don't, dont, know, want, change, make, tonight, back, later, um, hmm, sure, just, oh,
    nhé, cảm ơn, cám ơn, xin chào, xin lỗi, số điện thoại, điện thoại, sđt, đt, số(?= ?[\\d:]), lúc,
    {NOT}(?<!\\bk)(?= |$)(?<!hong), gì, biết, muốn, đặt bàn, được rồi,
    {CHANGE} (?:thành|sang|lại|giờ|ngày),
    {DAY_PART}(?= (?:nay|mai|mốt|thứ)), huy đi
    """)
    # Without accents these are Nhã, Đa, Vang, Di, Nhung, Ma.
    + rf"|(?=[a-z]*[^\W\x00-\x7f]){_ONLY_WITH_ACCENTS}|(?<=\w )(?:nha|ạ|nè)(?=\W*$|,)"
)
_WORD = regex.compile(r"(?<![\w@.])\p{L}[\p{L}\p{M}]*+(?:['’-][\p{L}\p{M}]+)*+(?![\w@]|\.\w+@)")
_ABBREVIATED = regex.compile(r"\b(?:\p{L}|mrs?|ms|dr|st)$", regex.IGNORECASE)


class Name:
    hint = "a person's name and nothing else"
    is_free_text = True

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        message = read(text)
        lead_ins = [
            match
            for match in _LEAD_IN.all(message)
            if match[0] != "ten" or is_vietnamese(context.language)
        ]
        if not lead_ins and (not asked or is_question(text) or wants_to_cancel(text)):
            return []
        spans = [message.span(match) for match in lead_ins]
        runs = _runs(message, context, {at for span in spans for at in range(*span)})
        if spans:
            starts = {end + 1 for _start, end in spans}
            return [run for run in runs if run.start in starts]
        return standing(text, runs)[:1]

    def check(self, value: JSON, context: Context) -> JSON:
        name = _tidy(value) if isinstance(value, str) else ""
        if len(name) > LONGEST or not any(map(str.isalpha, name)) or not name.isprintable():
            raise ValueError(_("This is not a name."))
        return name

    def show(self, value: JSON, language: str) -> str:
        return str(value)


def _runs(message: Text, context: Context, lead_ins: set[int]) -> list[Found]:
    """The stretches of words that nothing else accounts for."""
    text = message.typed
    values = [
        found
        for kind in (Date(), Time(), PartySize())
        for found in kind.find(text, context, asked=False)
        if found.explicit
    ]
    taken = lead_ins | positions_of(values) | _NO_NAME.positions(message)
    introduced = _WEAK_LEAD_IN.positions(message)
    runs: list[list[regex.Match[str]]] = []
    for word in _WORD.finditer(text):
        is_initial = (
            len(word[0]) == 1 and word[0].isascii() and word[0].isupper() and word[0] != "I"
        )
        if (word.start() in taken or word.start() in introduced) and not is_initial:
            continue
        if runs and _continues(text, runs[-1][-1], word):
            runs[-1].append(word)
        else:
            runs.append([word])
    found = []
    for run in runs:
        start, end = run[0].start(), run[-1].end()
        if len(run) <= MOST_WORDS and end - start <= LONGEST:
            sure = bool(lead_ins) or (
                len(runs) == 1 and (len(run) <= 4 or text[start:end].istitle())
            )
            found.append(Found(_tidy(text[start:end]), text[start:end], start, end, sure))
    return found


def _continues(text: str, last: regex.Match[str], word: regex.Match[str]) -> bool:
    gap = text[last.end() : word.start()]
    return not gap.strip(" ") or (gap == ". " and bool(_ABBREVIATED.search(last[0])))


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
