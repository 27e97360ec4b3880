from datetime import datetime
from zoneinfo import ZoneInfo

from agents.understanding import BUILT_IN, Context, fill

WEDNESDAY = datetime(2027, 1, 6, 10, tzinfo=ZoneInfo("Asia/Ho_Chi_Minh"))
VI, EN = Context(WEDNESDAY, "vi"), Context(WEDNESDAY, "en")
BOOKING = {name: BUILT_IN[name] for name in ("date", "time", "party_size", "name", "phone")}


def cases(vi=(), en=()):
    return [(VI, *case) for case in vi] + [(EN, *case) for case in en]


def written(found):
    """A value as the tables have it: with a question mark if it is not sure."""
    return found.value if found.sure else f"{found.value}?"


def heard(text, context, asked=None, filled=(), slots=BOOKING):
    found = fill(text, slots, context, asked=asked, filled=filled)
    return {name: written(value) for name, value in found.items()}


def answer(kind, text, context):
    """What a slot of a built-in type takes from the reply to its own question."""
    return heard(text, context, "slot", slots={"slot": BUILT_IN[kind]}).get("slot")
