"""No text crashes or stalls the rules, and what they read passes their own checks."""

import random
from contextlib import suppress

import pytest

from agents.understanding import BUILT_IN, fill, is_question, match_intent, wants_to_cancel
from tests.agents.understanding.support import EN, VI
from tests.agents.understanding.test_intents import INTENTS
from tests.agents.understanding.test_values import TABLES

WORDS = sorted({word for table in TABLES.values() for case in table for word in case[1].split()})
ODD = [
    *"\0\n\u0301\u200b\ud800İßﷺ½²٣३🙂/:.,-?'(",
    *("00", "99", "0000", "9999-12-31", "0001-01-01T00:00+14:00", "9" * 40, "29/2", "٣/٤", "३h"),
]


def random_text(chance):
    pieces = (chance.choice(ODD if chance.random() < 0.2 else WORDS) for _ in range(9))
    kept = list(pieces)[: chance.randint(1, 9)]
    return "".join(piece + chance.choice(["", " ", " ", " ", ", "]) for piece in kept)


def understand(text, context, asked):
    wants_to_cancel(text)
    is_question(text)
    match_intent(text, INTENTS, context)
    for name, found in fill(text, BUILT_IN, context, asked=asked).items():
        kind = BUILT_IN[name]
        assert text[found.start : found.end] == found.original, text
        assert kind.check(found.value, context) == found.value, text
        assert kind.show(found.value, context.language), text


@pytest.mark.parametrize("seed", range(4))
def test_random_text_gives_only_valid_values(seed):
    chance = random.Random(seed)
    for _ in range(250):
        text, context = random_text(chance), chance.choice([VI, EN])
        asked = chance.choice(list(BUILT_IN))
        understand(text, context, asked)
        with suppress(ValueError):
            BUILT_IN[asked].check(text.strip(), context)


@pytest.mark.parametrize(
    "unit",
    ["1 ", "1-", "a", " ", "\u0301", "hai ", "4 người ", "tối 7h, ", "không ", "ok ", "hủy, "],
)
def test_a_long_repetitive_message_is_read_to_its_end(unit):
    """A pattern that backtracks without bound would never come back from one of these."""
    text = f"{unit * (4000 // len(unit))} lan@example.com"
    understand(text, VI, "time")
    assert fill(text, BUILT_IN, VI, asked="email")["email"].value == "lan@example.com"
