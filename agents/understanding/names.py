"""A person's name."""

import unicodedata

import regex
from django.utils.translation import gettext as _

from agents.understanding.acts import asks_for_search, is_question, wants_to_cancel
from agents.understanding.corrections import standing
from agents.understanding.dates import Date
from agents.understanding.party import PartySize
from agents.understanding.rules import Rule, Text, any_of, read
from agents.understanding.times import Time
from agents.understanding.values import JSON, Context, Found, is_vietnamese, positions_of
from agents.understanding.wording import CHANGE, DAY_PART, NOT, PRONOUN, WAIT

LONGEST = 100
MOST_WORDS = 6

_LEAD_IN = Rule(
    rf"(?:(?<!\b(?:quán|hàng|món|đường|có|cái) )(?:họ (?:và )?)?"
    r"tên(?! quán(?<!quan)| nhà hàng| món)(?: người đặt| khách)?"
    rf"(?:(?: của)? {PRONOUN} là|(?: của)? (?:mình|tôi|tui|tớ|em)(?<!minh)(?= \w)| là| thành)?"
    r"|(?:my|the) (?:full |first |last )?name(?: is|'s| to)|(?<=^|, )name(?: is|'s|(?=:))"
    r"|under the name(?: of)?|in the name of"
    r"|(?<=\d |people |[ap]m )under"
    r"|(?:it's|its|it is|it|book|booking|reservation|table) under|call me):?"
)
_WEAK_LEAD_IN = Rule(
    rf"{PRONOUN} là|là|i am|i'm|im|it's|it is|its|this is|under|name|put|use|for|đặt cho|ghi"
    r"|^(?:mình|tôi|em)(?<!minh|toi)(?= \w)"
)
_ONLY_WITH_ACCENTS = any_of(
    "nhé, nha, nhá, nhen, ạ, à, nè, ơi, dạ, vâng, đi, thôi, nhưng, với, và, mà, còn, đây, có, ờ, ừ"
)
_NO_NAME = Rule(
    any_of(f"""
    please, pls, thanks, thank you, and, at, on, with, (?<=\\w )to, is, are, was, the, not, no,
    yes, ok, okay, hello, hi, sorry, but, actually, wait, here, phone, number, email, i, we, you,
    my, me, it, what, don't, dont, know, want, change, make, tonight, back, later, um, hmm, sure,
    just, oh, {NOT} phải,
    nhé, cảm ơn, cám ơn, xin chào, xin lỗi, số điện thoại, điện thoại, sđt, đt, số(?= ?[\\d:]), lúc,
    {NOT}(?<!\\bk)(?= |$)(?<!hong), gì, biết, muốn, đặt bàn, được rồi,
    {CHANGE} (?:thành|sang|lại|giờ|ngày),
    {DAY_PART}(?= (?:nay|mai|mốt|thứ)), huy đi, ngồi, (?:nha )?shop, wrong, nope, why, lol,
    whatever, sure thing, (?:ha|hi|he){{2,}}, (?:đúng|sai|nhầm) rồi, chào bạn, ^được$
    """)
    # Without accents these are Nhã, Đa, Vang, Di, Nhung, Ma.
    + rf"|(?=[a-z]*[^\W\x00-\x7f]){_ONLY_WITH_ACCENTS}|(?<=\w )(?:nha|ạ|nè)(?=\W*$|,)"
)
# Nobody who says one of these unprompted is giving a name.
_OTHER_TALK = Rule(
    any_of(f"""
    {WAIT}, help, skip, menu, cancel, go back, start over, same as, human, staff, seat, table,
    vegetarian, vegan, alo, hủy(?<!huy), giúp, cũng được, {NOT} cần, nhân viên, quay lại, làm lại,
    bỏ qua, thực đơn, bàn(?<!ban), ngoài trời, ăn chay, cho {PRONOUN}(?= \\w)(?<!anh|chị|chi)
    """)
)
_VIETNAMESE_OPENING = Rule(
    "^"
    + any_of("""
    anh, chị, cô, chú, bác, ông, bà, nguyễn, trần, lê, phạm, hoàng, huỳnh, phan, vũ, võ, đặng, bùi,
    đỗ, hồ, ngô, dương, lý, đinh, trịnh, trương, đoàn, lâm, mai, cao, hà, lưu, tô
    """)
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
        if not lead_ins and (not asked or _is_other_talk(message)):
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


def _is_other_talk(message: Text) -> bool:
    text = message.typed
    is_an_act = is_question(text) or wants_to_cancel(text) or asks_for_search(text)
    return is_an_act or bool(_OTHER_TALK.first(message))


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
        continues = bool(runs) and _continues(text, runs[-1][-1], word)
        is_spare = word.start() not in taken and word.start() not in introduced
        if not (is_spare or is_initial or (continues and _is_given_name(runs[-1], word[0]))):
            continue
        if continues:
            runs[-1].append(word)
        else:
            runs.append([word])
    found = []
    for run in runs:
        start, end = run[0].start(), run[-1].end()
        if len(run) <= MOST_WORDS and end - start <= LONGEST:
            words = text[start:end]
            if lead_ins:  # what follows "Lan" in lower case may be the rest of the sentence
                sure = _looks_like_name(words) or len(run) == 2
            else:
                sure = len(runs) == 1 and _looks_like_name(words)
            found.append(Found(_tidy(words), words, start, end, sure))
    return found


def _is_given_name(run: list[regex.Match[str]], word: str) -> bool:
    """The capitals of "Lê Thu Ba" and "Thanh Nha" show that no Tuesday or "nha" is meant."""
    has_family_name = bool(_VIETNAMESE_OPENING.first(read(run[0][0])))
    return word.istitle() and run[-1][0].istitle() and (has_family_name or word == "Nha")


def _looks_like_name(words: str) -> bool:
    """Any two words may be a name, so more than one needs capitals or a family name."""
    parts = words.split()
    is_capitalised = all(part[0].isupper() for part in parts)
    return len(parts) == 1 or is_capitalised or bool(_VIETNAMESE_OPENING.first(read(words)))


def _continues(text: str, last: regex.Match[str], word: regex.Match[str]) -> bool:
    gap = text[last.end() : word.start()]
    return not gap.strip(" ") or (gap == ". " and bool(_ABBREVIATED.search(last[0])))


def _tidy(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))
