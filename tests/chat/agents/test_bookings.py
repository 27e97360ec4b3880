import secrets
from datetime import timedelta

import pytest
from django.utils import timezone

from tests.chat.agents.conftest import result_in
from tests.standins.client import Visitor
from tests.standins.model import CallTool
from tests.standins.server import wait_until

DESIGN = "tools: [{type: booking, largest_party: 8, days_ahead: 30}]"
SOON = timezone.localdate() + timedelta(days=3)
TABLE = {
    "place_id": "p2",
    "date": SOON.isoformat(),
    "time": "19:30",
    "party_size": 4,
    "name": "Lan\nBcc: x@evil.example",
    "phone": "+84 90 123 4567",
}


@pytest.fixture
def person(operator):
    """What starts each of one person's conversations."""
    return {"agent": operator.publish(DESIGN), "visitor": secrets.token_hex(16)}


@pytest.fixture
def visitor(operator, person):
    return Visitor(operator.server, **person)


@pytest.fixture
def book(model):
    def book(socket):
        model.reply(CallTool("book_table", TABLE))
        socket.answer_to("A table, please")
        return socket.answer_to("yes")

    return book


def reference_in(reply):
    return reply["actions"][0]["rows"][-1]["value"]


def test_a_booking_is_pending_and_staff_get_an_email(socket, book, mail, model):
    reply = book(socket)
    [action] = reply["actions"]
    assert (action["status"], action["booking_status"]) == ("done", "pending")
    assert [row["value"] for row in action["rows"]][:5] == [
        "Cà phê Đà Lạt, 2 Pasteur",
        f"19:30, {SOON:%A, %B} {SOON.day}, {SOON.year}",
        *("4", "Lan Bcc: x@evil.example", "0901234567"),
    ]
    assert "is with the staff" in reply["text"]
    assert len(model.requests) == 1  # no model words the outcome
    [email] = wait_until(lambda: mail.about(reference_in(reply)))
    assert (email["To"], email["Bcc"]) == ("desk@example.com", None)
    assert "Phone: 0901234567" in email.get_content()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"time": "23:00"}, "closes at 22:00. It next opens at 07:00"),
        ({"date": "2020-01-01"}, "has passed"),
        ({"date": (SOON + timedelta(days=40)).isoformat()}, "30 days ahead"),
        ({"date": "tomorrow"}, "YYYY-MM-DD"),
        ({"party_size": 9}, "1 to 8 people"),
        ({"party_size": 0}, "1 to 8 people"),
        ({"phone": "12"}, "not a phone number"),
        ({"name": " "}, "Ask the visitor for: name"),
        ({"place_id": "pho-hoa"}, "No place has that id"),
    ],
)
def test_what_cannot_be_booked_makes_no_card(socket, model, change, reason):
    model.reply(CallTool("book_table", TABLE | change))
    model.reply("Sorry.")
    assert socket.answer_to("Book it for me")["actions"] == []
    assert reason in result_in(model.requests[1])["error"]


def test_unknown_hours_are_left_to_staff(socket, model):
    model.reply(CallTool("book_table", TABLE | {"place_id": "p3", "time": "3:00"}))
    assert socket.answer_to()["actions"][0]["status"] == "proposed"


def test_the_same_table_is_not_booked_twice(socket, book, operator, person):
    first = book(socket)
    with Visitor(operator.server, **person).connect() as later:
        assert f"at that time: {reference_in(first)}" in book(later)["text"]


def test_the_visitor_hears_the_answer_where_they_now_talk_and_can_cancel(
    socket, book, operator, person, mail
):
    reference = reference_in(book(socket))
    with Visitor(operator.server, **person).connect() as later:
        operator.run(f"""
            from django.contrib.auth.models import User
            from chat.actions.bookings import answer
            from chat.models import Booking
            booking = Booking.objects.get(reference="{reference}")
            message = "By the [window](https://x.example)"
            assert answer(booking.pk, "accepted", message, User.objects.get())
        """)
        notice = later.ending()
        assert "is accepted" in notice["text"]
        assert "By the [window](https://x.example)" in notice["text"]
        assert notice["actions"][0]["choices"][0]["decision"] == "cancel"

        cancelled = later.answer_to(f"Hủy {reference.lower()}")
    assert cancelled["actions"][0]["booking_status"] == "cancelled"
    wait_until(lambda: mail.about(f"Booking cancelled: {reference}"))


def test_a_stranger_cannot_cancel_by_its_reference(socket, book, operator, person, model):
    reference = reference_in(book(socket))
    model.reply("Which?")
    with Visitor(operator.server, agent=person["agent"]).connect() as stranger:
        assert stranger.answer_to(f"cancel {reference}")["actions"] == []
