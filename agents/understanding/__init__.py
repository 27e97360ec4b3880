"""What a visitor means, in Vietnamese and English, read by rules: no model, database or clock."""

from collections.abc import Mapping
from types import MappingProxyType

from agents.understanding.acts import YesNo, asks_for_search, is_question, wants_to_cancel
from agents.understanding.changes import type_to_change
from agents.understanding.contacts import Email, Phone
from agents.understanding.custom import FreeText, Patterns, Synonyms
from agents.understanding.dates import Date
from agents.understanding.filling import fill
from agents.understanding.intents import IntentMatch, match_intent
from agents.understanding.moments import DateTime
from agents.understanding.names import Name
from agents.understanding.numbers import Number
from agents.understanding.party import PartySize
from agents.understanding.phrases import Intent, phrase_faults
from agents.understanding.times import Time
from agents.understanding.values import Context, Found, ValueType

BUILT_IN: Mapping[str, ValueType] = MappingProxyType(
    {
        "number": Number(),
        "party_size": PartySize(),
        "date": Date(),
        "time": Time(),
        "datetime": DateTime(),
        "phone": Phone(),
        "email": Email(),
        "yes_no": YesNo(),
        "name": Name(),
        "text": FreeText(),
    }
)

__all__ = [
    "BUILT_IN",
    "Context",
    "DateTime",
    "Found",
    "FreeText",
    "Intent",
    "IntentMatch",
    "Patterns",
    "Synonyms",
    "ValueType",
    "asks_for_search",
    "fill",
    "is_question",
    "match_intent",
    "phrase_faults",
    "type_to_change",
    "wants_to_cancel",
]
