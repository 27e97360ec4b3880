"""The built-in guide's booking scene, with numbers and with buttons."""

from types import SimpleNamespace

import pytest

from tests.standins.channels import serve_channels
from tests.standins.gateway import GatewayStandIn
from tests.standins.messenger import MessengerStandIn
from tests.standins.server import Installation

SETUP = """
from places.models import Place
Place.objects.get(pk="p1").categories.create(pk="restaurant", name_en="Restaurant")
"""


@pytest.fixture(scope="module")
def site(with_places, tmp_path_factory):
    with (
        Installation(tmp_path_factory.mktemp("scenes"), with_places) as installation,
        MessengerStandIn() as messenger,
        GatewayStandIn() as gateway,
    ):
        server = serve_channels(installation, None, [messenger, gateway], setup=SETUP)
        yield SimpleNamespace(server=server, messenger=messenger, text=gateway)
        assert "Traceback" not in server.log


def answer(person, text=None, **more):
    person.say(text, **more)
    return person.read()[0]


def test_a_number_picks_a_suggestion_only_where_they_were_numbered(meet):
    person = meet("text")
    assert answer(person, "book a table at Phở Hòa")["text"] == (
        "Which day would you like to come to Phở Hòa?\n\n"
        "Reply with a number, or in your own words:\n1. Today\n2. Tomorrow\n3. Saturday"
    )
    assert answer(person, "2")["text"].endswith("?\n\n12:00 · 18:00 · 19:00 · 20:00")
    answer(person, "19:00")
    assert answer(person, "2")["text"].startswith("A table for 2 at 19:00")
    said = [source for role, source in person.transcript() if role == "user"]
    assert said[1:] == ["Tomorrow", "19:00", "2"]


def test_a_card_s_button_books_its_place_and_is_never_taken_for_a_name(meet):
    person = meet("messenger")
    person.say("Phở Hòa")
    _words, carousel = person.read(2)
    book = carousel["attachment"]["payload"]["elements"][0]["buttons"][0]
    question = answer(person, tap=book)
    for label in ("Tomorrow", "19:00", "4 people"):
        [chip] = [reply for reply in question["quick_replies"] if reply["title"] == label]
        question = answer(person, tap=chip)
    assert question["text"].endswith("What name is it under?")

    assert answer(person, tap=book) == question
    answer(person, "Lan")
    assert "Booked for: Lan\n" in answer(person, "0912 345 678")["text"]
