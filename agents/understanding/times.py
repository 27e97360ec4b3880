"""Times of day: 19h30, 7 rưỡi tối, 8 giờ kém 15, quarter to 8 in the evening."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from enum import Enum

import regex
from anyascii import anyascii
from django.utils.translation import gettext as _

from agents.understanding.corrections import background
from agents.understanding.numbers import SMALL, small
from agents.understanding.rules import Rule, Text, read
from agents.understanding.values import JSON, Context, Found, longest, only_value
from agents.understanding.wording import (
    ADULTS,
    CHANGE,
    CHILDREN,
    CLOSES,
    DAY_PART,
    FREE,
    OPENS,
    PEOPLE,
)

Match = regex.Match[str]


class Part(Enum):
    """A part of the day, by the first of the twelve hours that a clock face can mean in it."""

    AM = 0
    MORNING = 1
    MIDDAY = 6
    PM = 12
    EVENING = 13
    NIGHT = 18


_PARTS = {
    "am": Part.AM,
    "pm": Part.PM,
    **dict.fromkeys(["morning", "breakfast", "sang"], Part.MORNING),
    **dict.fromkeys(["noon", "lunch", "brunch", "trua"], Part.MIDDAY),
    **dict.fromkeys(["afternoon", "chieu"], Part.PM),
    **dict.fromkeys(["evening", "dinner", "supper", "tonight", "toi"], Part.EVENING),
    **dict.fromkeys(["night", "dem", "khuya"], Part.NIGHT),
}

_HOUR = rf"(?P<hour>{SMALL})"
_UNCOUNTED = rf"(?![/:]\d| ?(?:{PEOPLE}|{ADULTS}|{CHILDREN}|tháng|giờ|h)\b)"
_MINUTES = rf"(?: ?(?:phút|ph|p)\b|'|{_UNCOUNTED})"
_PAST = r"(?: (?=[0-5]\d\b|oh |ten|fif|twenty|thirty|forty)(?:oh )?(?P<minute>" + SMALL + "))"
_ENGLISH_PART = r"(?P<part>morning|afternoon|evening|night|noon)"
# Without accents, tối is also "I", sáng is also "to" and đêm is also "bring".
_NO_PART = rf"(?!(?<=\b{CHANGE}(?: \S+){{0,4}} )sang|(?<=\bcho )toi|dem theo|tối (?:đa|thiểu)\b)"
_VI_PART = (
    rf"{_NO_PART}(?!toi (?:đến|tới|muốn|sẽ|đi|qua|ghé|có)\b|sang \d\d? ?(?:h|giờ|:))"
    rf"(?P<part>{DAY_PART})"
)
_SUFFIX = (
    rf"(?: ?(?P<part>[ap]\.m\.?|[ap] ?m)| (?:in the |at |in )?{_ENGLISH_PART}"
    rf"| (?:buổi )?{_VI_PART})"
)
# "Lùi lại 1h" and "ngồi khoảng 2h" are lengths of time.
_NO_LENGTH = (
    r"(?!(?<=\b(?:trong(?: vòng)?|lùi(?: lại)?|(?:sớm|trễ|muộn)(?: hơn)?|ngồi|thêm|mất)"
    r"(?: khoảng| tầm)? )(?:[1-3]|một|hai|ba)(?!\d))"
)
_CLOCKS = [
    Rule(rf"{FREE}(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?: ?(?:h|giờ|o.?clock))?{_SUFFIX}?"),
    Rule(
        rf"{FREE}{_NO_LENGTH}{_HOUR}(?:(?: ?(?:giờ|h)|g)(?: ?(?P<half>rưỡi|r\b)"
        rf"| kém (?P<to>{SMALL}){_MINUTES}|(?P<minute>\d\d?)(?:p|ph| phút)?"
        rf"| (?P<minute>{SMALL})(?:{_MINUTES}(?<!\b[1-46-9])| phút)| đúng)?"
        rf"| ?(?P<half>rưỡi)|(?<=\d)(?P<half>r)| kém (?P<to>{SMALL}){_MINUTES})"
        rf"(?! nữa| đồng hồ){_SUFFIX}?"
    ),
    Rule(
        rf"(?:(?P<half>half)(?: past)?|(?:a )?(?:(?P<minute>quarter)|(?P<minute>{SMALL})"
        rf"(?: minutes?)?) (?:past|after)|(?:(?:a )?(?P<to>quarter)|(?P<to>{SMALL}) minutes?"
        rf"|(?<!\b(?:from|change|move) )(?P<to>five|ten|10|twenty(?:[ -]five)?|2[05]))"
        rf" (?:to|till?|before)) (?:{_HOUR}{_UNCOUNTED}(?: o.?clock)?{_SUFFIX}?"
        rf"|(?P<part>noon|(?<= )midnight))"
    ),
    Rule(rf"{FREE}{_HOUR} ?o.? ?clock{_SUFFIX}?"),
    Rule(
        rf"{FREE}(?:{_HOUR}(?:\.(?P<minute>\d\d)|{_PAST})?|(?P<hour>\d\d?)(?P<minute>[0-5]\d))"
        rf"(?! {DAY_PART}\b| night){_SUFFIX}"
    ),
    Rule(rf"(?<!good |this ){_ENGLISH_PART} (?:at )?{_HOUR}(?::(?P<minute>\d\d))?{CLOSES}"),
    Rule(
        rf"(?<=\b(?:at|lúc|this (?:morning|afternoon|evening)) (?:about |around |khoảng |tầm )?)"
        rf"{_HOUR}(?:\.(?P<minute>\d\d)|{_PAST})?(?:ish|{CLOSES})"
    ),
    Rule(r"(?<=\b(?:at|lúc) )(?P<hour>1\d|2[0-3])(?P<minute>00|15|30|45)" + CLOSES),
    Rule(r"(?:12 )?(?P<part>noon|midday|midnight)|(?P<part>nửa đêm|giữa trưa)"),
]
_BARE = Rule(
    rf"{OPENS}(?:{_HOUR}(?:\.(?P<minute>\d\d)|{_PAST})?|(?P<hour>\d\d?)(?P<minute>[0-5]\d))"
    rf"(?:-?ish|{CLOSES})"
)
# "7 tối mai" is a time, unless the question was how many.
_BEFORE_PART = Rule(rf"{FREE}(?<!\b(?:for|cho) ){_HOUR}(?= (?:{_VI_PART}|(?P<part>tonight))\b)")
_PART_NAMED = Rule(
    r"(?<!good )(?P<part>morning|afternoon|evening|night)"
    r"|(?P<part>tonight|breakfast|brunch|lunch|dinner|supper)"
    rf"|(?<!\b(?:{CHANGE}|chào buổi) ){_NO_PART}(?P<part>{DAY_PART})"
    r"(?:(?<!toi|sang|dem)|(?<=\b(?:buổi|bữa|ăn) \w+)"
    r"|(?= (?:nay|mai|mốt|thứ|t[2-7]|chủ nhật|cn|ngày|hôm)\b))"
)
_AFTER_FOR = Rule(rf"(?<=\b(?:for|cho) ){SMALL}")
_TODAY = Rule(r"today|hôm nay|bữa nay")
_SPAN = (
    rf"(?:(?P<half>half an hour|nửa (?:tiếng|giờ))|(?P<hours>{SMALL}|an) ?(?:hours?|tiếng|giờ|h)"
    rf"(?:(?P<half> rưỡi| and a half)| (?:and )?(?P<minutes>{SMALL}) (?:minutes|phút))?"
    rf"|(?P<minutes>\d{{3}}|{SMALL}) ?(?:minutes?|mins?|phút|p))"
)
_FROM_NOW = Rule(
    rf"in {_SPAN}|sau (?!{SMALL} ?(?:giờ|h)){_SPAN}(?: nữa)?"
    rf"|{_SPAN} (?:nữa|from now|(?:kể |tính )?từ (?:bây )?giờ)|right now|ngay bây giờ|asap"
)
_NOW = Rule(r"now|bây giờ")


class Time:
    hint = "a time as HH:MM, on the 24-hour clock"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        return longest(_readings(read(text), context, asked))

    def check(self, value: JSON, context: Context) -> JSON:
        # A program that writes 7:30 means the morning.
        if clock := regex.fullmatch(
            r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-5][0-9])?", str(value)
        ):
            return f"{clock[1]:0>2}:{clock[2]}"
        return only_value(self, value, context, _("This is not a time."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)


def moments_from_now(text: Text, context: Context, asked: bool) -> Iterator[tuple[Match, datetime]]:
    for match in _FROM_NOW.all(text):
        hours, minutes = small(match["hours"] or "0"), small(match["minutes"] or "0")
        wait = timedelta(hours=hours, minutes=minutes + (30 if match["half"] else 0))
        yield match, (context.now.astimezone(UTC) + wait).astimezone(context.now.tzinfo)
    if asked and not any(rule.first(text) for rule in _CLOCKS):
        yield from ((match, context.now) for match in _NOW.all(text))


def parts_named(text: Text) -> dict[int, Part]:
    ignored = background(text.typed)
    named = (match for match in _PART_NAMED.all(text) if text.span(match)[0] not in ignored)
    return {match.start(): _PARTS[anyascii(match["part"])] for match in named}


def _readings(text: Text, context: Context, asked: bool) -> Iterator[Found]:
    for match, moment in moments_from_now(text, context, asked):
        yield text.found(match, f"{moment:%H:%M}")
    parts = parts_named(text)
    hour_now = context.now.hour if _TODAY.first(text) else 0
    # After a clear time, the bare number of "make it for two" counts people.
    counts = _AFTER_FOR.spans(text) if any(rule.first(text) for rule in _CLOCKS) else []
    for rule in (*_CLOCKS, _BEFORE_PART, *([_BARE] if asked else [])):
        for match in rule.all(text):
            if rule is _BARE and text.span(match) in counts:
                continue
            nearest = min(parts, key=lambda at: abs(at - match.start()), default=None)
            value, sure = _clock(match, None if nearest is None else parts[nearest], hour_now)
            is_doubtful = match[0] == "bay gio"  # seven o'clock, or now
            if rule is _BEFORE_PART and not (asked or _is_usual(value, match["part"])):
                continue
            if asked or not is_doubtful or parts:
                explicit = rule is not _BARE and rule is not _BEFORE_PART
                yield text.found(match, value, sure=sure, explicit=explicit)


def _is_usual(value: str | None, part: str) -> bool:
    """Nobody calls four o'clock evening, so the 4 of "4 tối mai" counts something else."""
    return value is not None and (_PARTS[anyascii(part)] is not Part.EVENING or value >= "17:00")


def _clock(match: Match, part: Part | None, hour_now: int) -> tuple[str | None, bool]:
    groups = match.groupdict()
    said = regex.sub(r"\W", "", anyascii(groups.get("part") or ""))
    named_hour = "00" if said in ("midnight", "nuadem") else "12"
    written = groups.get("hour") or named_hour
    hour, sure = small(written), True
    minute = 30 if groups.get("half") else _minutes(groups.get("minute"))
    early = _minutes(groups.get("to"))
    if hour > 23 or minute > 59 or early > 59:
        return None, True
    part = _PARTS.get(said, part)
    is_clock_face = 0 < hour <= 12 and groups.get("hour") and (said or written[0] != "0")
    if is_clock_face and part:
        sure = not (hour == 12 and part is Part.MORNING)  # noon to some, midnight to others
        hour = (part.value + (hour - part.value) % 12) % 24
        if part is Part.EVENING and hour < 16:  # "1 giờ tối nay" is after midnight
            hour %= 12
    elif is_clock_face:
        hour, sure = _likely(hour, hour_now)
    elif hour > 12 and part is Part.AM and said:
        return None, True
    hour, minute = divmod((hour * 60 + minute - early) % (24 * 60), 60)
    return f"{hour:02}:{minute:02}", sure


def _likely(hour: int, hour_now: int) -> tuple[int, bool]:
    """People go out between 6 in the morning and 11 at night, so 6 to 10 can be either."""
    if hour == 12:
        return hour, True
    if hour < 6 or hour < hour_now:
        return hour + 12, True
    return (hour + 12 if hour < 10 else hour), hour == 11


def _minutes(words: str | None) -> int:
    return 15 if words == "quarter" else small(words or "0")
