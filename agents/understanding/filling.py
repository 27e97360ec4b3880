"""Shares the words of one message among a scene's slots."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import regex

from agents.understanding.acts import wants_to_cancel
from agents.understanding.corrections import background, is_correction, standing
from agents.understanding.dates import Date
from agents.understanding.doubts import asides, is_qualified, open_questions
from agents.understanding.moments import DateTime, calendar_day
from agents.understanding.numbers import Number
from agents.understanding.party import PartySize
from agents.understanding.rules import Rule, any_of, read
from agents.understanding.times import Time
from agents.understanding.values import Context, Found, ValueType, positions_of
from agents.understanding.wording import CHANGE, DAY_PART, NOT, POLITE, PRONOUN

# What is said around a value. Mình, thành and sang count only in company: alone they are names.
_FILLER = Rule(
    any_of(f"""
    {POLITE}, {CHANGE}(?: lại)?(?: (?:giờ|ngày|số người|số))?(?: lại)?(?: (?:thành|sang|qua|từ))?,
    (?<=\\w )(?:thành|sang|{PRONOUN}|bạn), (?:{PRONOUN}|thành|sang)(?= [^\\W\\d]),
    {DAY_PART}(?= \\w), buổi,
    {NOT}, phải, mà, chứ, là, lúc, vào, cho, đi, thôi, nhầm, quên, khoan, xin lỗi, muốn, được,
    giúp, đặt, bàn, có, và, với, tầm, khoảng, thay vì, đến, luôn, số, điện thoại, sđt, của, ừ,
    oh, ah, no, not, yes, ok, okay, sorry, wait, actually, instead, rather, than, make, change,
    move, switch, it, it's, its, that, to, for, at, on, in, of, from, the, a, and, but, i, i'd, we,
    we're, we'll, mean, meant, want, like, can, could, you, be, is, are, will, there, let's, lets,
    say, do, should, time, date, day, table, book, booking, my, phone, number, email, about,
    around, morning, afternoon, evening, night, {NOT} phải \\d+, not \\d+
    """)
)
_MEASURES = (Date, DateTime, Number, PartySize, Time)
_WORD = regex.compile(r"\w+")


def fill(
    text: str,
    slots: Mapping[str, ValueType],
    context: Context,
    *,
    asked: str | None,
    filled: Collection[str] = (),
) -> dict[str, Found]:
    """The slots that a visitor's reply gives a value. A side question gives none."""
    ignored = asides(text) | background(text)
    chosen = values_in(text, slots, context, asked=asked, filled=filled, ignored=ignored)
    # "Friday?" is an answer, but "is it busy on Friday?" may not be.
    is_answer = _is_all(text, positions_of(chosen.values()))
    questioned = set() if is_answer else open_questions(text)
    changes = not chosen.keys().isdisjoint(set(filled) - {asked})
    for name, found in chosen.items():
        # "Yes, for 5" does not agree to what was read out.
        if (found.start in questioned and not slots[name].is_free_text) or (
            found.value is True and changes
        ):
            chosen[name] = replace(found, sure=False)
    return chosen


def values_in(
    text: str,
    slots: Mapping[str, ValueType],
    context: Context,
    *,
    asked: str | None,
    filled: Collection[str] = (),
    ignored: Collection[int] = (),
) -> dict[str, Found]:
    """A value for each slot that `text` speaks of, with no word used twice."""
    corrects = is_correction(text)
    heard = {
        name: _candidates(text, kind, context, asked=name == asked, corrects=corrects)
        for name, kind in slots.items()
    }
    for name, kind in slots.items():
        if not kind.is_free_text:
            heard[name] = [found for found in heard[name] if found.start not in ignored]
    for name in heard.keys() & set(filled) - {asked}:
        if not corrects:
            heard[name] = [found for found in heard[name] if found.explicit]
    if asked and asked in slots and (slots[asked].is_free_text or _takes_all(text, heard[asked])):
        _settle_free_text(text, heard, asked, corrects)
    order = sorted(slots, key=lambda name: (name != asked, name in filled))
    chosen = _share(text, {name: heard[name] for name in order}, asked)
    named = [found for values in heard.values() for found in values if found.explicit]
    explained = positions_of([*named, *chosen.values()])
    for name, found in chosen.items():
        if isinstance(slots[name], _MEASURES) and is_qualified(text, found, explained):
            chosen[name] = replace(found, sure=False)
    return chosen | _past_midnight(text, slots, chosen)


def _past_midnight(
    text: str, slots: Mapping[str, ValueType], chosen: dict[str, Found]
) -> dict[str, Found]:
    days = [name for name in chosen if isinstance(slots[name], Date)]
    times = [name for name in chosen if isinstance(slots[name], Time)]
    if len(days) != 1 or len(times) != 1:
        return {}
    day, time = chosen[days[0]], chosen[times[0]]
    return {days[0]: replace(day, value=calendar_day(text, day, time))}


def _candidates(
    text: str, kind: ValueType, context: Context, *, asked: bool, corrects: bool
) -> list[Found]:
    found = kind.find(text, context, asked=asked)
    if found and corrects and not asked and not kind.is_free_text:
        # "Không phải 4 người mà 5" says what the bare number counts.
        wider = kind.find(text, context, asked=True)
        if not any(each in found for each in standing(text, wider)):
            return wider
    return found


def _takes_all(text: str, values: list[Found]) -> bool:
    """Whether a type took the message as an unknown value, as free text does."""
    return any(not (f.sure or f.explicit) and f.value == text.strip() for f in values)


def _settle_free_text(text: str, heard: dict[str, list[Found]], asked: str, corrects: bool) -> None:
    """Either the other slots explain the message, or they leave the free text's words alone."""
    others = [name for name in heard if name != asked]
    explained = positions_of(f for name in others for f in heard[name] if f.explicit or corrects)
    if wants_to_cancel(text) or (explained and _is_all(text, explained)):
        heard[asked] = []
    taken = positions_of(heard[asked])
    for name in others:
        heard[name] = [found for found in heard[name] if taken.isdisjoint(found.positions)]


def _is_all(text: str, explained: set[int]) -> bool:
    known = explained | _FILLER.positions(read(text))
    return all(word.start() in known for word in _WORD.finditer(text))


def _share(text: str, heard: dict[str, list[Found]], asked: str | None) -> dict[str, Found]:
    # The longer reading wins: the 7 of "thứ 7" is no hour and no head count.
    size: dict[int, int] = {}
    for found in (found for values in heard.values() for found in values):
        positions = found.positions
        size |= {at: max(size.get(at, 0), len(positions)) for at in positions}
    meant = {
        name: standing(
            text, [f for f in values if max(size[at] for at in f.positions) == len(f.positions)]
        )
        for name, values in heard.items()
    }
    chosen: dict[str, Found] = {}
    taken: set[int] = set()
    for explicit_only in (True, False):
        for name, values in meant.items():
            free = [found for found in values if taken.isdisjoint(found.positions)]
            best = [found for found in free if found.explicit]
            if not best and (name == asked or not explicit_only):
                best = free
            if best and name not in chosen:
                chosen[name] = best[0]
                taken |= best[0].positions
    for name, found in chosen.items():
        # "Friday or Saturday" has not chosen yet.
        rivals = (f for f in meant[name] if taken.isdisjoint(f.positions))
        if any(f.value != found.value and f.explicit >= found.explicit for f in rivals):
            chosen[name] = replace(found, sure=False)
    return chosen
