import pytest

from agents.understanding import BUILT_IN, Intent, match_intent, phrase_faults
from tests.agents.understanding.support import EN, VI, written

INTENTS = [
    Intent(
        "book",
        ["đặt bàn", "book a table", "make a reservation", "table for ($size '2')"],
        {"size": BUILT_IN["party_size"], "date": BUILT_IN["date"], "time": BUILT_IN["time"]},
    ),
    Intent("hours", ["mấy giờ mở cửa", "are you open ($day 'today')"], {"day": BUILT_IN["date"]}),
    Intent("cancel", ["hủy đặt bàn", "cancel my reservation"]),
    Intent("human", ["gặp nhân viên", "talk to a human"]),
    Intent("note", ["leave a note ($words 'hello')"], {"words": BUILT_IN["text"]}),
]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("dat ban", "book"),
        ("đăt bàn", "book"),
        ("bok a table", "book"),
        ("I'd like to make a resevation", "book"),
        ("huy dat ban", "cancel"),
        ("cancel my resrvation", "cancel"),
        ("quan may gio mo cua vay", "hours"),
        ("cho gap nhan vien", "human"),
        ("không muốn đặt bàn", None),
        ("có cần đặt bàn không", None),
        ("đặt bánh", None),
        ("đất bán ở đâu", None),
        ("book shop near me", None),
        ("I already booked a table", None),
        ("I don't want to talk to a human", None),
        ("", None),
    ],
)
def test_a_message_matches_its_intent_or_none(text, name):
    match = match_intent(text, INTENTS, VI)
    assert (match and match.name) == name


@pytest.mark.parametrize(
    ("text", "params"),
    [
        ("cho minh dat ban 4 nguoi toi mai 7h", {"size": 4, "date": "2027-01-07", "time": "19:00"}),
        ("đặt bàn 4-5 người", {"size": "5?"}),
        ("are you open on Sunday?", {"day": "2027-01-10"}),
        ("leave a note: Extra chili", {"words": "Extra chili"}),
    ],
)
def test_parameters_are_read_with_the_intent(text, params):
    match = match_intent(text, INTENTS, EN)
    assert {name: written(found) for name, found in match.params.items()} == params


def test_words_beyond_the_phrase_make_a_match_less_than_whole():
    assert match_intent("book a table please", INTENTS, EN).is_whole
    assert not match_intent("book a table near the river", INTENTS, EN).is_whole


@pytest.mark.parametrize(
    ("phrase", "faults"),
    [
        ("for ($size '2')", []),
        ("for ($count '2')", ["“count” is not a parameter of this intent."]),
        ("($size '2') or ($size '3')", ["“size” is marked more than once."]),
        ("for ($size)", ["Write a parameter as ($name 'sample')."]),
        ("?", ["A phrase needs at least one word."]),
    ],
)
def test_staff_are_told_what_is_wrong_with_a_phrase(phrase, faults):
    assert phrase_faults(phrase, ["size"]) == faults
