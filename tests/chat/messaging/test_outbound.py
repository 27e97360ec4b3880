"""The outbox, through a real server."""

import pytest

from tests.standins import zalo as oa
from tests.standins.client import Visitor, call
from tests.standins.platforms import Delivered, units
from tests.standins.server import wait_until
from tests.standins.service import Answer

URL = "https://example.com/menu?dish=pho.bo&size=2"
LONG = "Phở ngon lắm. " * 141 + f"Xem {URL} nhé. " + "Bún cũng ngon. " * 165 + "Hết."


def notify(site, conversation_id, request_id="n1", **notice):
    path = f"/api/conversations/{conversation_id}/notices/"
    return call(site.server, "POST", path, {"request_id": request_id, **notice}, site.key)


def greeted(person, model):
    model.reply("Hi.")
    person.say("hello")
    person.read()
    assert person.has_nothing_more()
    return person.conversations()[0]


def test_a_long_reply_arrives_whole_and_in_order_though_its_first_part_is_slow(person, model):
    assert LONG.index(URL) < 2000 < LONG.index(URL) + len(URL)
    model.reply(LONG)
    person.platform.faults.append(Delivered(delay=0.3))
    person.say("tell me all")

    parts = person.texts(3)
    assert " ".join(parts) == LONG
    assert all(units(part) <= 2000 and part.endswith(".") for part in parts)


def test_a_rate_limited_part_goes_later_and_nothing_overtakes_it(person, model):
    model.reply("First.")
    model.reply("Second.")
    person.platform.faults.append(person.platform.RATE_LIMIT)
    person.say("one")
    wait_until(lambda: not person.platform.faults)
    person.say("two")
    assert person.texts(2) == ["First.", "Second."]
    assert person.rows("attempts") == [(2,), (1,)]


def test_a_refused_part_takes_the_rest_of_its_message_with_it_but_not_the_next(meet, model):
    person = meet("zalo")
    model.reply(LONG)
    model.reply("Next.")
    person.platform.faults.extend([Delivered(), oa.refusal(-248, "Content policy")])
    person.say("tell me all")
    person.read()
    assert person.has_nothing_more()
    person.say("and?")

    assert person.texts() == ["Next."]
    assert person.rows("status, reason, detail")[:3] == [
        ("sent", "", ""),
        ("failed", "invalid", "-248: Content policy"),
        ("failed", "earlier_part", ""),
    ]


def test_a_lost_answer_is_never_resent_and_its_echo_settles_it(person, model):
    model.reply("Once.")
    person.platform.faults.append(Delivered(drop=True))
    person.say("hello")

    assert person.texts() == ["Once."]
    assert person.has_nothing_more()
    assert person.rows("status") == [("unknown" if person.platform.kind == "text" else "sent",)]
    assert [role for role, _source in person.transcript()] == ["user", "assistant"]


@pytest.mark.parametrize(("kind", "status"), [("zalo", "failed"), ("text", "sent")])
def test_nothing_is_sent_outside_the_messaging_window(meet, site, model, kind, status):
    person = meet(kind)
    conversation_id = greeted(person, model)
    site.server.sql(f"UPDATE chat_contact SET heard_at = '2020-01-01' WHERE person = '{person.id}'")
    calls = len(person.platform.requests)
    assert notify(site, conversation_id, text="News").status == 202

    wait_until(lambda: person.rows("status")[1:] == [(status,)])
    assert len(person.platform.requests) - calls == (status == "sent")


def test_two_sends_that_meet_an_expired_token_share_one_refresh(meet, site, model):
    model.responder = lambda body: ["Hi."]
    people, before = [meet("zalo") for _ in range(4)], site.zalo.refreshes
    site.zalo.expire_token()
    site.zalo.token_delay = 0.5
    for person in people:
        person.say("hello")

    assert [person.texts() for person in people] == [["Hi."]] * 4
    assert site.zalo.refreshes == before + 1


def test_a_refused_refresh_keeps_the_tokens_and_tells_staff(meet, site, model):
    model.responder = lambda body: ["Hi."]
    stored = "SELECT tokens, problem, problem_detail FROM chat_channel WHERE id = 'zalo'"
    [(tokens, *_)], person = site.server.sql(stored), meet("zalo")
    site.zalo.expire_token()
    site.zalo.token_fault = Answer({"error_name": "Invalid refresh token."})
    person.say("hello")
    wait_until(lambda: person.rows("status") == [("failed",)])
    assert site.server.sql(stored) == [(tokens, "credentials", "Invalid refresh token.")]

    site.zalo.token_fault = None
    person.say("hello?")
    assert person.texts() == ["Hi."]
    wait_until(lambda: site.server.sql(stored)[0][1] == "")


def test_a_program_sends_a_card_once_to_a_conversation_on_a_channel(meet, site, model):
    person = meet("text")
    conversation_id = greeted(person, model)
    notice = {"text": "**Open** now:", "template_id": "place", "data": {"place": "p9"}}

    assert [notify(site, conversation_id, **notice).status for _ in range(2)] == [202, 200]
    assert notify(site, conversation_id, text="Other words").status == 409
    assert person.texts() == [
        "Open now:\n\nỐc Cô Ba\n- 9 Vĩnh Khánh\nhttps://guide.example/places/p9/"
    ]
    assert person.has_nothing_more()


def test_a_program_sends_a_card_to_the_web_chat(site):
    visitor = Visitor(site.server)
    with visitor.connect() as socket:
        notify(site, visitor.id, template_id="place", data={"place": "p9"})
        assert 'data-place-id="p9"' in socket.ending()["html"]


@pytest.mark.parametrize(
    ("notice", "why"),
    [
        ({}, "Give text"),
        ({"template_id": "nothing"}, "cards are: place"),
        ({"template_id": "place", "data": {"place": "gone\0"}}, "place"),
    ],
)
def test_a_notice_that_would_not_draw_is_refused(site, notice, why):
    answer = notify(site, Visitor(site.server).id, **notice)
    assert (answer.status, why in answer.json["error"]["message"]) == (400, True)


def test_a_notice_needs_an_api_key(site):
    visitor = Visitor(site.server)
    assert visitor.post("notices/", {"request_id": "n", "text": "Hi"}).status == 403
