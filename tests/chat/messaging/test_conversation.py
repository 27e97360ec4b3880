"""One scripted conversation on every channel: a search, cards, a booking and its confirmation."""

import re
from datetime import date, timedelta

import pytest
from babel.dates import format_date

from tests.standins.catalog import SEARCH
from tests.standins.client import Visitor
from tests.standins.model import CallTool, Gate

DAY = date.today() + timedelta(days=10)  # noqa: DTZ011
WHEN = f"19:00, {format_date(DAY, 'full', 'en')}"
BOOK = CallTool(
    "book_table",
    {
        "place_id": "p1",
        "date": DAY.isoformat(),
        "time": "19:00",
        "party_size": 4,
        "name": 'Lan "Ba" & Con',
        "phone": "0912 345 678",
    },
)
FIND, WANT = "where can I eat on Pasteur?", "book the first one please"
PAGE = "https://guide.example/places"
CONFIRMATION = f"""\
Please check these details, then confirm.

Book a table
Place: Phở Hòa, 1 Pasteur
When: {WHEN}
People: 4
Booked for: Lan "Ba" & Con
Phone: 0912345678
Reply “yes” to confirm, or “no”."""


@pytest.fixture
def script(model):
    model.reply(SEARCH)
    model.reply('**Two** for you:\n\n<place id="p1" />\n<place id="p3" />\n<place id="p9" />')
    model.reply(BOOK)


def booked(server, conversation_id):
    """What the visitor is told of the conversation's one booking."""
    [(reference,)] = server.sql(
        "SELECT reference FROM chat_booking JOIN chat_action a ON a.id = action_id"
        f" WHERE conversation_id = '{conversation_id}'"
    )
    return (
        f"Your request for Phở Hòa at {WHEN} is with the staff. I will tell you here when they "
        f"answer.\n\nTo cancel, write “cancel {reference}”."
    )


AS_TEXT = f"""\
Two for you:

Phở Hòa
- 4.5/5
- Open, 24 hours
- 1 Pasteur
- 028 0000 0001
{PAGE}/p1/

Bún Bò Huế
- 3 Pasteur
{PAGE}/p3/"""
ON_ZALO = f"""\
Two for you:

Phở Hòa
⭐ 4.5/5
🕒 Open, 24 hours
📍 1 Pasteur
📞 028 0000 0001
👉 {PAGE}/p1/

Bún Bò Huế
📍 3 Pasteur
👉 {PAGE}/p3/"""


def test_on_the_web(site, script):
    visitor = Visitor(site.server)
    with visitor.connect() as socket:
        cards = socket.answer_to(FIND)
        assert cards["text"] == AS_TEXT
        assert cards["html"].startswith("<p><strong>Two</strong> for you:</p>")
        assert re.findall(r'data-place-id="(\w+)"', cards["html"]) == ["p1", "p3"]
        question = socket.answer_to(WANT)
        assert question["text"] == CONFIRMATION
        socket.send("send", request_id="r", action=question["actions"][0]["id"], decision="confirm")
        assert socket.ending()["text"] == booked(site.server, visitor.id)


@pytest.mark.parametrize(("kind", "cards"), [("zalo", ON_ZALO), ("text", AS_TEXT)])
def test_in_words(meet, script, kind, cards):
    person = meet(kind)
    person.say(FIND)
    assert person.texts() == [cards]
    person.say(WANT)
    assert person.texts() == [CONFIRMATION]
    person.say("Yes")
    assert person.texts() == [booked(person.server, *person.conversations())]
    assert person.has_nothing_more()


def element(title, subtitle, place_id, destination, *call):
    page = f"{PAGE}/{place_id}/"
    directions = f"https://www.google.com/maps/dir/?api=1&destination={destination}"
    return {
        "title": title,
        "subtitle": subtitle,
        "default_action": {"type": "web_url", "url": page},
        "buttons": [
            {"type": "web_url", "title": "Directions", "url": directions},
            *({"type": "phone_number", "title": "Call", "payload": number} for number in call),
            {"type": "web_url", "title": "Details", "url": page},
        ],
    }


def test_on_messenger(meet, script):
    person = meet("messenger")
    person.say(FIND)
    elements = [
        element(
            "Phở Hòa",
            "★ 4.5 Open, 24 hours\n1 Pasteur",
            "p1",
            "10.790000,106.690000",
            "+842800000001",
        ),
        element("Bún Bò Huế", "3 Pasteur", "p3", "10.810000,106.690000"),
    ]
    template = {"template_type": "generic", "elements": elements}
    assert person.read(2) == [
        {"text": "Two for you:"},
        {"attachment": {"type": "template", "payload": template}},
    ]
    person.say(WANT)
    [question] = person.read()
    confirm, _decline = question["quick_replies"]
    assert question["text"] == CONFIRMATION
    assert [reply["title"] for reply in question["quick_replies"]] == ["Confirm", "Not now"]
    for _tap in range(2):
        person.say(tap=confirm)
        assert person.texts() == [booked(person.server, *person.conversations())]


def test_a_yes_typed_before_the_confirmation_arrived_confirms_nothing(person, model):
    model.reply(gate := Gate(), BOOK)
    model.reply("Yes to what?")
    person.say(WANT)
    gate.wait_reached()
    person.say("yes")
    gate.open()
    assert person.texts(2) == [CONFIRMATION, "Yes to what?"]
