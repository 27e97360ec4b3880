import pytest

from tests.standins.desk import STAFF, Desk, run_out
from tests.standins.model import Gate
from tests.standins.server import wait_until


@pytest.fixture(scope="module")
def desk(running_site):
    running_site.server.installation.manage("shell", "--command", STAFF + MAY_READ_ALL)
    return Desk(running_site.server)


MAY_READ_ALL = """
from django.contrib.auth.models import Permission
Group.objects.get(name="Front desk").permissions.add(
    Permission.objects.get(codename="view_conversation")
)
"""


def test_staff_answer_with_a_card_and_the_assistant_keeps_quiet(person, desk, model):
    model.reply(gate := Gate(), "Too late.")
    person.say("Where is my parcel?")
    gate.wait_reached()
    (conversation,) = person.conversations()
    desk.write(conversation, "Fetch it **here**.", places="p1")
    gate.open()
    assert person.texts() == ["Lan has joined the chat."]
    person.say("Which day?")
    wait_until(lambda: "Which day?" in desk.reads(conversation))
    wait_until(lambda: not person.has_nothing_more())
    sent = str(person.platform.inboxes[person.id])
    assert "Fetch it here." in sent
    assert "Phở Hòa" in sent

    model.reply("On Friday.")
    desk.press(conversation, "hand-back")
    wait_until(lambda: "On Friday." in str(person.platform.inboxes[person.id]))
    assert "Too late." not in str(person.platform.inboxes[person.id])
    assert len(model.requests) == 2


@pytest.mark.parametrize("kind", ["zalo", "messenger"])
def test_a_reply_from_the_platforms_inbox_takes_over_for_a_time(meet, kind, desk, model):
    person = meet(kind)
    model.reply("Hello.")
    person.say("Hi there")
    person.read()
    (conversation,) = person.conversations()
    person.platform.post(person.platform.echo(person.id, "Send a photo: any angle."))
    wait_until(lambda: ("staff",) in [row[:1] for row in person.transcript()])
    assert "own inbox" in desk.reads(conversation, "heading")

    person.say(attach="image", url="https://cdn.example.com/parcel.jpg")
    wait_until(lambda: "[Photo]" in desk.reads(conversation))
    assert (
        '<img src="https://cdn.example.com/parcel.jpg"' in desk.live(conversation)["messages"][-1]
    )
    person.say("Got it?")
    wait_until(lambda: "Got it?" in desk.reads(conversation))
    assert person.has_nothing_more()

    model.reply("Staff will look at it.")
    run_out(person.server, conversation)
    assert person.texts(2) == ["The assistant is back in the chat.", "Staff will look at it."]
    assert model.requests[-1]["messages"][-2]["content"].endswith("Send a photo: any angle.")
