"""How many people are coming."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from agents.understanding.numbers import BARE, SMALL, small
from agents.understanding.rules import Rule, Text, any_of, read
from agents.understanding.values import JSON, Context, Found, longest, only_value
from agents.understanding.wording import ADULTS, CHILDREN, CLOSES, FREE, PEOPLE, PRONOUN

LARGEST = 999

_COUNT = rf"(?:\d{{3}}|{SMALL})"
_AND = r"(?:,? (?:and|plus|with|và|với|cùng|cùng với|kèm|thêm) | ?[,+&] ?| )"
_PARTNER = any_of("""
    wife, husband, partner, girlfriend, boyfriend, friend, colleague, date, son, daughter, mom,
    mum, mother, dad, father, sister, brother, boss, vợ, chồng, người yêu, bạn gái, bạn trai,
    bạn, mẹ, bố, sếp, con
""")
_COMPANIONS = any_of("friends?, colleagues?, others?, người bạn, đồng nghiệp, con")
_KIND = rf"(?:{ADULTS}|{CHILDREN}|{_COMPANIONS}|(?P<all>{PEOPLE}))\b"
_GROUP = rf"(?:my |our )?(?P<count>{_COUNT}|an?(?= {CHILDREN})) ?{_KIND}"
_ONE = rf"(?P<one>(?:my |an? )?{_PARTNER}\b(?: {PRONOUN}\b)?)"
_COUPLE = rf"(?P<two>(?:(?:hai|2) )?vợ chồng(?: {PRONOUN}\b)?|my parents|bố mẹ|ba mẹ)"
_ME = rf"(?P<one>(?:me|myself|i|{PRONOUN})\b)"
_MORE = rf"(?:{_AND}(?:{_GROUP}|{_COUPLE})|,? (?:and|và|với) {_ONE})"

_LISTED = Rule(
    rf"{FREE}(?<!\b(?:thêm|bớt|another|add|mỗi|xe|ô tô) )(?!(?<=tuần )sau)"
    rf"(?:{_GROUP}|{_COUPLE}){_MORE}{{0,5}}(?! nữa)"
    rf"|{_ME}(?: đi)?(?=,? (?:and|plus|with|và|với|cùng) |, my ){_AND}"
    rf"(?:{_GROUP}|{_COUPLE}|{_ONE}){_MORE}{{0,5}}"
    rf"|{_ONE} (?:and|và) {_ME}{_MORE}{{0,5}}"
)
_AMONG_THEM = Rule(
    rf"(?<={PEOPLE},? \(?)(?:including|of whom|trong đó(?: có)?|(?:bao )?gồm(?: có)?|có) "
    rf"{_GROUP}{_MORE}{{0,5}}"
)
_TOTAL = Rule(
    rf"(?:(?:party|group|family) of|nhóm|đoàn|bàn cho) (?P<count>{_COUNT})(?:{CLOSES}| {PEOPLE})"
    rf"|(?:table for|we are|we're|we will be|we'll be) (?P<count>{_COUNT}){CLOSES}"
    rf"|(?<=\b(?:for|cho) (?:just |only |about )?)(?P<count>{_COUNT}){CLOSES}"
    rf"|(?:number of {PEOPLE}|party size|số người|số khách)(?: is| to| là|:)? (?P<count>{_COUNT})"
)
_A_PLACE = Rule(r"(?:1|một) (?:chỗ|bạn)(?= \w)|one seat")  # "một chỗ yên tĩnh"
_JOINED = Rule(r"and|plus|và|với|thêm")
_ONLY_SOME = Rule(
    rf"^(?:my |our )?(?:(?:{_COUNT}|an?) ?(?:{CHILDREN}|{_COMPANIONS}|nam|nữ)"
    r"|parents|(?:bố|ba) mẹ)$"
)
_HOUR_FOLLOWS = Rule(rf"{SMALL} (?:in the (?:morning|afternoon|evening|night)|at night)")
_MAYBE_HOUR = Rule(r"(?<=(?<!table )\bfor )(?:[5-9]|10|five|six|seven|eight|nine|ten)(?= tonight)")
_ALONE = Rule(r"(?:just|only) (?:me|myself)|by myself|on my own|(?:một|1) mình|table for myself")
_PAIR = Rule(r"(?:for|as) a couple(?! of)|both of us|(?:một|1) cặp(?: đôi)?")


class PartySize:
    hint = "the number of people, a whole number"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        message = read(text)
        found = longest(_readings(message, asked))
        return [party for party in found if 0 < party.value <= LARGEST]

    def check(self, value: JSON, context: Context) -> JSON:
        if type(value) in (int, float) and value in range(1, LARGEST + 1):
            return int(value)
        return only_value(self, value, context, _("This is not a number of people."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)


def _readings(text: Text, asked: bool) -> Iterator[Found]:
    for match in _AMONG_THEM.all(text):
        yield text.found(match, None)
    places = {match.span() for match in _A_PLACE.all(text)}
    for match in _LISTED.all(text):
        counts = [small(count) for count in match.captures("count")]
        size = sum(counts) + len(match.captures("one")) + 2 * len(match.captures("two"))
        # "4 người, 2 trẻ em" may or may not count the children twice; "2 kids" leaves someone out.
        is_clear = not (match["all"] and len(counts) > 1) or _JOINED.first(read(match[0]))
        is_part = match.span() in places or _ONLY_SOME.first(read(match[0]))
        is_about_ten = match[0].startswith("tam muoi")  # tầm mười, or tám mươi
        if asked or not is_part:
            yield text.found(match, size, sure=bool(is_clear) and not (is_part or is_about_ten))
    hours = {match.start() for match in _HOUR_FOLLOWS.all(text)}
    maybe_hours = {match.start() for match in _MAYBE_HOUR.all(text)}
    for match in _TOTAL.all(text):
        if match.start("count") not in hours:
            sure = match.start("count") not in maybe_hours
            yield text.found(match, small(match["count"]), sure=sure)
    yield from (text.found(match, 1) for match in _ALONE.all(text))
    yield from (text.found(match, 2) for match in _PAIR.all(text))
    if asked:
        for match in BARE.all(text):
            if match.start() not in hours:
                yield text.found(match, small(match[0]), explicit=False)
