"""Days: tối mai, chủ nhật tuần sau, 5/2, next Friday, the 11th."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import date, timedelta

import regex
from anyascii import anyascii
from babel.dates import format_date
from django.utils.translation import gettext as _

from agents.understanding.numbers import BARE, ORDINAL, SMALL, ordinal, small
from agents.understanding.rules import Rule, Text, any_of, read
from agents.understanding.values import JSON, Context, Found, is_vietnamese, longest, only_value
from agents.understanding.wording import ADULTS, CHANGE, CLOSES, DAY_PART, OPENS, PEOPLE

Match = regex.Match[str]
Reading = tuple[date | None, bool]  # the day, if there is such a day, and whether it is sure

_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_WEEKDAYS = "mon tue wed thu fri sat sun".split()  # noqa: SIM905
_VI_WEEKDAYS = ("thứ Hai", "thứ Ba", "thứ Tư", "thứ Năm", "thứ Sáu", "thứ Bảy", "Chủ nhật")
_SATURDAY, _SUNDAY = 5, 6
_JUST_PAST = timedelta(335)  # a day this far ahead was last month, and more likely a slip

_NO_UNIT = rf"(?![:/]\d| ?(?:{PEOPLE}|{ADULTS}|giờ|h|phút|rưỡi|kém|[ap]\.?m|o.?clock)\b)"
_MONTH = any_of("""
    january, february, march, april, may, june, july, august, september, october, november,
    december, jan, feb, mar, apr, jun, jul, aug, sept?, oct, nov, dec
""")
_YEAR = (
    rf"(?:,? (?:năm )?(?P<year>(?:19|20)\d\d|hai (?:nghìn|ngàn) (?:không trăm )?{SMALL})"
    r"| (?P<next_year>next year|năm (?:sau|tới)))?"
)
_DAY = rf"(?:(?:hai|ba) (?:một|hai|ba|bốn|sáu|bảy|tám|chín)\b|{SMALL})"  # "hai chín" is 29
_NO_STREET = r"(?<!\b(?:đường|phố|chi nhánh|cơ sở|ở) )"  # streets are named after days
_NEXT = r"(?P<next>next|following|sau|tới)"
_LAST = r"(?P<last>last|trước|rồi|vừa rồi)"
_THIS = r"(?P<this>this|này)"
_WEEK = (
    rf"(?P<week>(?:{_NEXT}|{_LAST}|{_THIS}) week|(?P<later>week after next)"
    rf"|tuần (?:(?P<later>sau nữa)|{_NEXT}|{_LAST}|{_THIS}))"
)
# Alone, these are also a name, a verb or unaccented Vietnamese.
_DOUBTFUL_DAY = r"(?<!\b(?:i|we|i'm|i am|name|name is|name's|under|mrs?|ms) )(?:mon|thu|sat|sun)"
_DAY_TIME = r"(?:noon|midday|morning|afternoon|evening|night|lunch|dinner)"
_WEEKDAY = (
    r"(?:(?P<english>(?:mon|tues|wednes|thurs|fri|satur|sun)day|tues?|thurs?|fri|wed"
    rf"|(?<=(?:\b(?:on|this|next|week|noon)|\d ?[ap]m) ){_DOUBTFUL_DAY}"
    rf"|{_DOUBTFUL_DAY}(?=,? (?:\d\d?(?:[:/]| ?[ap]m)|(?:at|around) {SMALL}"
    rf"|(?:(?:at|around|for) )?{_DAY_TIME}\b|(?:this|next) week|instead)))"
    # "Quán thứ hai" is the second place, but "ghé quán thứ hai" is on Monday.
    r"|(?<!(?<!(?:đặt|giữ|còn|ghé|đến|tới) )\b(?:quán|cái|lần|chỗ(?<!cho)|tầng|món|nhà hàng) )"
    r"(?:thứ ?(?P<nth>[2-7](?![\d/:])|hai|ba|tư|tu|năm|nam|sáu|sau|bảy|bẩy|bay)|t(?P<nth>[2-7]))"
    r"|chủ nhật|chúa nhật|cn|(?P<weekend>weekend|cuối tuần))"
)
_LUNAR = r"(?P<lunar> \(?(?:âm lịch|âm|al|tết))?"

_NEAR_DAYS = {
    Rule(
        rf"today|tonight|tonite|this (?:morning|afternoon|evening|noon)|(?:ngày )?hôm nay|bữa nay"
        rf"|(?<=\b{DAY_PART} )nay"
    ): 0,
    Rule(
        rf"tomm?orr?ow|tmrw?|ngày mai|(?<=\b{DAY_PART} )mai"
        rf"|(?<=^|[,.] |\b(?:{CHANGE} (?:sang|thành|qua)|vào|\d\d?h\d*|giờ) )mai(?<!^mai)"
        rf"(?= {DAY_PART}| (?:lúc )?\d\d? ?(?:giờ|h)|{CLOSES}(?<![,.] mai))"
        rf"|(?<!\b(?:tên|là|chị|cô|em|anh) )mai(?= (?:lúc )?{SMALL} ?(?:giờ|h|rưỡi|:))"
    ): 1,
    # Without accents, "cho toi mot ban" asks for one table, not for the day after tomorrow.
    Rule(
        rf"(?:the )?day after (?:tomm?orr?ow|tmrw?)|ngày kia|(?<=\b{DAY_PART} )"
        rf"(?:mốt(?<!mot)|(?<!cho toi )mot(?= \d|{CLOSES}))|ngày mốt(?:(?<!mot)|(?= \d|{CLOSES}))"
    ): 2,
    Rule(r"yesterday|last night|(?:ngày )?hôm qua"): -1,
    Rule(r"(?:the )?day before yesterday|hôm kia"): -2,
}
# Also a name, the "one" of twenty-one and the "this" of unaccented text.
_SHORT_DAY = Rule(
    r"(?<!\b(?:tên|tên là|chị|cô|em|anh|bà|hoa|khuyến|ô|hoàng|bạch|mươi|hai|ba|mai|trăm) )"
    r"(?:mai(?! mốt| tính)|mốt)|(?<=^|[,.] )nay"
)
_SHORT_DAYS = {"nay": 0, "mai": 1, "mốt": 2}
_BARE_WEEKDAY = Rule(rf"{OPENS}(?P<english>{_DOUBTFUL_DAY}){CLOSES}")
_OTHER_WEEK = Rule(rf"{_WEEK}|tháng (?:sau|tới)|next month|(?:of|in) {_MONTH}")
_VAGUE = Rule(r"mai mốt|nay mai")


def _near(days: int) -> Callable[[Match, Context], Reading]:
    return lambda match, context: (context.now.date() + timedelta(days), True)


def _counted(match: Match, context: Context) -> Reading:
    days = small(match["count"]) * (7 if match["weeks"] else 1)
    return context.now.date() + timedelta(days + bool(match["tomorrow"])), True


def _weekday_of(match: Match) -> int:
    if match["english"]:
        return _WEEKDAYS.index(match["english"][:3])
    if match["nth"]:
        return small(match["nth"]) - 2
    return _SATURDAY if match["weekend"] else _SUNDAY


def _coming(weekday: int, today: date) -> tuple[date, bool]:
    """Not sure on that very day, when it may as well be in a week."""
    ahead = (weekday - today.weekday()) % 7
    return today + timedelta(ahead), ahead > 0


def _weekday(match: Match, context: Context) -> Reading:
    today, weekday = context.now.date(), _weekday_of(match)
    ahead, sure = weekday - today.weekday(), not match["weekend"]
    if match["week"] or (match["weekend"] and match["next"]):
        ahead += 14 if match["later"] else 7 if match["next"] else -7 if match["last"] else 0
        sure &= ahead >= 0 or not match["this"]
    elif match["last"]:
        ahead = ahead % 7 - 7
    elif match["next"]:
        # Said on a Wednesday, "next Friday" is in two days to some and in nine to others.
        sure &= ahead != 0 if match["next"] == "tới" else ahead <= 0
        ahead = 7 + ahead if anyascii(match["next"]) == "sau" else ahead % 7 or 7
    elif match["weekend"]:
        ahead = max(ahead, 0)
    else:
        day, is_sure = _coming(weekday, today)
        is_in_other_week = _OTHER_WEEK.first(read(match.string))  # "tuần sau nhé, thứ 6"
        return day, (is_sure or bool(match["this"])) and not is_in_other_week
    return today + timedelta(ahead), sure


def _existing(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def _in_year(day: int, month: int, match: Match, today: date) -> Reading:
    groups = match.groupdict()
    if groups.get("lunar"):
        return None, True
    if year := groups.get("year"):
        return _existing(small(year) + (2000 if len(year) == 2 else 0), month, day), True
    is_next_year = bool(groups.get("next_year")) or (month, day) < (today.month, today.day)
    coming = _existing(today.year + is_next_year, month, day)
    return coming, not coming or bool(groups.get("next_year")) or coming - today < _JUST_PAST


def _day_and_month(match: Match, context: Context) -> Reading:
    name = match["month"]
    month = _MONTHS.index(name[:3]) + 1 if name[:3] in _MONTHS else small(name)
    return _in_year(ordinal(match["day"]), month, match, context.now.date())


def _numeric(match: Match, context: Context) -> Reading:
    day, month = int(match["first"]), int(match["second"])
    is_day_first = is_vietnamese(context.language) or bool(match.groupdict().get("said_day"))
    could_swap = not is_day_first and day <= 12
    sure = not could_swap or month > 12 or day == month
    if could_swap:
        day, month = month, day
    coming, is_likely = _in_year(day, month, match, context.now.date())
    return coming, sure and is_likely


def _iso(match: Match, context: Context) -> Reading:
    return _existing(*map(int, match.groups())), True


def _day_of_month(match: Match, context: Context) -> Reading:
    groups = match.groupdict()
    if groups.get("lunar"):
        return None, True
    return _next_day(ordinal(match["day"]), context, groups["this"], groups["next"]), True


def _next_day(day: int, context: Context, this: str | None, after: str | None) -> date | None:
    today = context.now.date()
    is_next_month = bool(after) or (day < today.day and not this)
    years, month = divmod(today.month - 1 + is_next_month, 12)
    return _existing(today.year + years, month + 1, day)


_CALENDAR: list[tuple[Rule, Callable[[Match, Context], Reading]]] = [
    (Rule(r"((?:19|20)\d\d)[-/](\d\d?)[-/](\d\d?)"), _iso),
    (
        Rule(
            rf"{_NO_STREET}(?<!\d[/.:-])(?:(?P<said_day>ngày|mùng|mồng) )?"
            r"(?!24/7(?!/)(?<!ngày 24/7)|24/24)"
            r"(?P<first>\d\d?)(?:/(?P<second>\d\d?)(?:/(?P<year>\d{4}|\d\d))?"
            r"|[.-](?P<second>\d\d?)(?:[.-](?P<year>\d{4})|(?(said_day)|(?!))))"
            rf"(?![/.-]\d| (?:con|kg|ký|phần|cup|hour)\b){_LUNAR}"
        ),
        _numeric,
    ),
    (
        Rule(
            rf"{_NO_STREET}(?:(?:ngày )?(?:mùng |mồng )?(?<!thứ )"
            rf"(?P<day>{_DAY}) tháng (?P<month>{SMALL}|tư)"
            rf"|(?:the )?(?<!\d:)(?P<day>{ORDINAL}|\d\d?) ?(?:of )?(?P<month>{_MONTH})"
            rf"(?! (?:be|i|we|work|have)\b)"
            rf"|(?P<month>{_MONTH})\.? (?:the )?(?P<day>{ORDINAL}|{SMALL}){_NO_UNIT})"
            rf"{_YEAR}{_LUNAR}"
        ),
        _day_and_month,
    ),
    (
        Rule(
            rf"(?:(?:ngày (?:mùng |mồng )?|mùng |mồng |hôm )(?P<day>{_DAY}){_NO_UNIT}"
            rf"|(?P<day>{SMALL})(?= tháng (?:này|tới)))(?: tháng (?:{_THIS}|{_NEXT}))?{_LUNAR}"
            rf"(?! tháng| tết)"
            rf"|(?:the )?(?P<day>{ORDINAL}),? (?:of )?(?:{_THIS}|{_NEXT}|the) month"
            rf"|(?:{_THIS}|{_NEXT}) month,? (?:on )?(?:the )?(?P<day>{ORDINAL})"
            rf"|(?:the |(?<=\bon |day ))(?:(?=\d)|(?<=\bon the ))(?P<day>{ORDINAL}){CLOSES}"
        ),
        _day_of_month,
    ),
]
_WEEKDAY_RULE = Rule(
    rf"{_WEEK},? (?:on |vào )?(?:{DAY_PART} )?{_WEEKDAY}"
    rf"|(?:(?:{_THIS}(?: coming)?|coming|{_NEXT}(?<=next|following)|{_LAST}(?<=last)) )?{_WEEKDAY}"
    rf"(?:,? (?:of |the |của )?{_WEEK}| (?:{_THIS}(?<!this)|{_LAST}(?<!last|rồi|roi)"
    rf"|{_NEXT}(?<!next|toi))(?!(?<!tuần \w+) {SMALL}| khi| đó))?"
)
_RELATIVE: list[tuple[Rule, Callable[[Match, Context], Reading]]] = [
    *((rule, _near(days)) for rule, days in _NEAR_DAYS.items()),
    (_WEEKDAY_RULE, _weekday),
    (
        Rule(
            rf"(?:in|sau) (?P<count>{SMALL}|a) (?:days?|ngày|(?P<weeks>weeks?|tuần))(?: nữa)?"
            rf"|(?P<count>{SMALL}|a) (?:days?|ngày|hôm|(?P<weeks>weeks?|tuần))"
            rf" (?:nữa|from (?:now|today|(?P<tomorrow>tomorrow)))"
        ),
        _counted,
    ),
]
_BARE_ORDINAL = Rule(rf"(?:the )?(?P<day>{ORDINAL}){CLOSES}")
_BARE_NUMERIC = Rule(rf"{OPENS}(?P<first>\d\d?)[.-](?P<second>\d\d?){CLOSES}")
_BETWEEN_NAME_AND_DATE = regex.compile(r"[ ,(]*")


class Date:
    hint = "a date as YYYY-MM-DD"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        message = read(text)
        dated = list(_apply(_CALENDAR, message, context))
        named = list(_apply(_RELATIVE, message, context))
        loose = _loose(message, context, asked)
        return longest([*_named_and_dated(text, named, dated), *dated, *named, *loose])

    def check(self, value: JSON, context: Context) -> JSON:
        return only_value(self, value, context, _("This is not a date."))

    def show(self, value: JSON, language: str) -> str:
        day = date.fromisoformat(value)
        if is_vietnamese(language):
            return f"{_VI_WEEKDAYS[day.weekday()]} {day.day}/{day.month}"
        return format_date(day, "EEEE d MMMM", locale="en")


def _apply(
    rules: list[tuple[Rule, Callable[[Match, Context], Reading]]], text: Text, context: Context
) -> Iterator[Found]:
    for rule, resolve in rules:
        for match in rule.all(text):
            day, sure = resolve(match, context)
            # "Hôm qua mình đặt rồi" tells a story, and should not outweigh another day.
            is_story = rule in _NEAR_DAYS and _NEAR_DAYS[rule] < 0
            yield text.found(match, day and day.isoformat(), sure=sure, explicit=not is_story)


def _named_and_dated(text: str, named: list[Found], dated: list[Found]) -> Iterator[Found]:
    """ "Saturday 9 January" is one date, in doubt if the 9th is no Saturday."""
    starting = {found.start: found for found in sorted(dated, key=lambda found: found.end)}
    for name in named:
        gap = _BETWEEN_NAME_AND_DATE.match(text, name.end)
        if gap and (found := starting.get(gap.end())):
            days = [date.fromisoformat(each.value) for each in (name, found) if each.value]
            sure = len({day.weekday() for day in days}) == 1
            original = text[name.start : found.end]
            yield replace(found, original=original, start=name.start, sure=sure)


def _loose(text: Text, context: Context, asked: bool) -> Iterator[Found]:
    """Words that may be a day, and may be something else."""
    today = context.now.date()
    yield from (text.found(match, None) for match in _VAGUE.all(text))
    for match in _SHORT_DAY.all(text):
        word = "mốt" if match[0] == "mot" and asked and match[0] == text.normal else match[0]
        start = text.span(match)[0]
        is_name = start > 0 and text.typed[start : start + 3] == "Mai" and not asked
        if word in _SHORT_DAYS and not is_name:
            day = today + timedelta(_SHORT_DAYS[word])
            yield text.found(match, day.isoformat(), explicit=False)
    if not is_vietnamese(context.language):
        for match in _BARE_WEEKDAY.all(text):
            day, sure = _coming(_weekday_of(match), today)
            yield text.found(match, day.isoformat(), sure=asked and sure, explicit=False)
    if asked:
        for match in _BARE_NUMERIC.all(text):
            coming, sure = _numeric(match, context)
            is_range = int(match["second"]) - int(match["first"]) in (1, 2)  # "9-10"
            value = coming and coming.isoformat()
            yield text.found(match, value, sure=sure and not is_range, explicit=False)
        for match in (*_BARE_ORDINAL.all(text), *BARE.all(text)):
            coming = _next_day(ordinal(match[0].removeprefix("the ")), context, None, None)
            # A small number may as well be a weekday, an hour or a head count.
            sure = not match[0].isdigit() or int(match[0]) > 7
            yield text.found(match, coming and coming.isoformat(), sure=sure, explicit=False)
