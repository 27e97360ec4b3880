import json
from base64 import b64decode
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from tests.standins.client import Visitor, call
from tests.standins.desk import Desk, run_out, set_up_desk
from tests.standins.model import CallTool, Gate
from tests.standins.server import Installation, wait_until
from tests.standins.service import Service

ON = {"handoff": {"enabled": True}}
ESCALATING = {
    "variables": {"should_escalate": {"type": "boolean", "default": False}},
    "tools": [
        {
            "type": "update_state",
            "name": "note",
            "updates": [{"variable": "should_escalate", "expression": "true"}],
        }
    ],
}
REFUNDS = {
    "intents": [{"name": "refund", "phrases": ["refund"]}],
    "handlers": [{"intent": "refund", "go_to": "system.staff"}],
}
WAITING, ASSISTANT = {"state": "waiting", "name": ""}, {"state": "assistant", "name": ""}
LAN = {"state": "staff", "name": "Lan"}


@pytest.fixture(scope="module")
def running_site(with_places, running_model, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handoff")
    in_three_days = f"{datetime.now(UTC) + timedelta(days=3):%a}"[:2] + " 08:00-17:00"
    with Service() as service, Installation(folder, with_places) as installation:
        installation.env["PLACARD_OUTBOUND_ALLOW"] = "127.0.0.1"
        set_up_desk(
            installation,
            help=ON | ESCALATING | REFUNDS,
            rules=ON | {"model": "guide"},
            alone=ESCALATING | REFUNDS,
            later={},
            spare=ON,
            bare={"model": "guide"},
            closed={"handoff": {"enabled": True, "hours": in_three_days}},
            hooked={"handoff": {"enabled": True, "webhook_url": f"{service.url}/hook"}},
        )
        server = installation.serve(running_model, EMAIL_URL=f"filemail:///{folder}/mail")
        yield SimpleNamespace(server=server, desk=Desk(server), service=service, folder=folder)


@pytest.fixture
def site(running_site, model):
    yield running_site
    assert "Traceback" not in running_site.server.log


@pytest.fixture
def waiting(site):
    """A visitor who has asked for a person, and their socket."""
    visitor = Visitor(site.server, agent="help")
    with visitor.connect() as socket:
        assert socket.answer_to("I want to talk to a person")["handoff"] == WAITING
        yield visitor, socket


def entry(site, visitor):
    return site.server.sql(
        f"SELECT status, reason FROM chat_handoff WHERE conversation_id = '{visitor.id}'"
    )


def context(model):
    return [(m["role"], m["content"]) for m in model.requests[-1]["messages"]]


def test_the_assistant_never_talks_over_staff_and_knows_what_they_said(site, model, waiting):
    (visitor, socket), desk = waiting, site.desk
    socket.answer_to("never mind")
    model.reply("Let me ", gate := Gate(), "think.")
    socket.ask("Where is my parcel?")
    socket.until_html("Let me")

    desk.write(visitor.id, "It comes on Friday.\nPick it up here:", places="p9")
    stopped, joined, written = socket.ending(), socket.ending(), socket.ending()
    assert stopped["status"] == "cancelled"
    assert (joined["text"], joined["handoff"]) == ("Lan has joined the chat.", LAN)
    assert (written["role"], written["handoff"]) == ("staff", LAN)
    assert "Friday.<br>" in written["html"]
    assert 'data-place-id="p9"' in written["html"]
    gate.open()

    held = socket.answer_to("Which Friday?")
    assert (held["status"], held["html"], held["handoff"]) == ("completed", "", LAN)
    assert not held["can_regenerate"]
    desk.write(visitor.id, "The 8th.")
    desk.press(visitor.id, "hand-back")
    assert [socket.ending()["handoff"] for _ in range(2)] == [LAN, ASSISTANT]
    assert len(model.requests) == 1

    model.reply('It is here. <place id="p9" />')
    assert 'data-place-id="p9"' in socket.answer_to("Where was that again?")["html"]
    assert "you are answering again" in context(model)[0][1]
    assert context(model)[-3:] == [
        ("user", "Which Friday?"),
        ("assistant", "[Written by a member of staff]\nThe 8th."),
        ("user", "Where was that again?"),
    ]
    assert "It comes on Friday." in context(model)[-4][1]
    assert "think" not in json.dumps(visitor.messages())


def test_when_nobody_comes_the_visitor_is_told_and_all_that_waits_is_answered(site, model, waiting):
    visitor, socket = waiting
    assert socket.answer_to("Is there parking?")["handoff"] == WAITING
    held = socket.answer_to("For a bus")
    model.reply("Yes, behind the market.")
    run_out(site.server, visitor.id)
    notice, answer = socket.ending(), socket.ending()
    assert notice["text"].startswith("Sorry, no member of staff could come.")
    assert notice["handoff"] == ASSISTANT
    assert answer["text"] == "Yes, behind the market."
    assert answer["question_id"] == held["question_id"]
    assert context(model)[-1] == ("user", "Is there parking?\nFor a bus")
    assert entry(site, visitor) == [("missed", "visitor")]


def test_asking_again_while_waiting_does_not_start_the_wait_over(site, model, waiting):
    visitor, socket = waiting
    socket.answer_to("Human, please")
    model.reply("Let me try to help.")
    run_out(site.server, visitor.id)
    socket.ending()
    assert socket.ending()["text"] == "Let me try to help."
    assert "call_staff" not in json.dumps(model.requests[-1]["tools"])


def test_in_a_trial_nobody_is_called(site):
    script = """
from agents import publishing
from agents.models import Agent
from chat import models, opening, sitting
agent, before = Agent.objects.get(slug="rules"), models.Handoff.objects.count()
trial = opening.Opening("en", release_id=publishing.trial_of(agent).pk)
with sitting.sit(opening.open_conversation(agent, trial)[0]) as chat:
    print(chat.send(text="I need a human")[0].source)
    assert chat.send(text="Thanks")[0].source
assert models.Handoff.objects.count() == before
"""
    said = site.server.installation.manage("shell", "--command", script)
    assert "I will carry on. (This is a trial, so nobody was called.)" in said


def test_staff_who_walk_away_lose_the_conversation(site, model, waiting):
    visitor, socket = waiting
    site.desk.press(visitor.id, "take")
    socket.ending()
    socket.answer_to("Hello?")
    model.reply("I am back.")
    run_out(site.server, visitor.id)
    assert [socket.ending()["text"] for _ in range(2)] == [
        "The assistant is back in the chat.",
        "I am back.",
    ]


def test_a_message_sent_behind_the_request_is_left_to_staff(site, model):
    visitor = Visitor(site.server, agent="help")
    model.reply(gate := Gate(), CallTool("call_staff", {}))
    with visitor.connect() as socket:
        socket.ask("Is anybody in the office?")
        socket.ask("It is urgent")
        gate.open()
        assert socket.ending()["text"].startswith("I have asked a member of staff")
        assert socket.ending()["html"] == ""
    assert (len(model.requests), entry(site, visitor)) == (1, [("waiting", "model")])


def test_a_returning_client_gets_what_it_missed_once(site, waiting):
    visitor, socket = waiting
    socket.close()
    for _ in range(2):
        site.desk.write(visitor.id, "Still there?", key="same")
    with visitor.connect(socket.transcript) as again:
        assert [again.until("snapshot")["text"] for _ in range(2)] == [
            "Lan has joined the chat.",
            "Still there?",
        ]
    assert [m["role"] for m in visitor.messages()].count("staff") == 1


def test_should_escalate_calls_staff_only_as_it_becomes_true(site, model):
    visitor = Visitor(site.server, agent="help")
    with visitor.connect() as socket:
        for text in ("Sorry about that.", "Sorry again."):
            model.reply(CallTool("note", {}))
            model.reply(text)
        first = socket.answer_to("This is hopeless")
        assert first["text"].startswith("Sorry about that.\n\nI have asked a member of staff")
        assert entry(site, visitor) == [("waiting", "variable")]
        assert socket.answer_to("Stop waiting")["handoff"] == ASSISTANT
        assert socket.answer_to("Still hopeless")["text"] == "Sorry again."


def test_a_scene_hands_over(site, model):
    visitor = Visitor(site.server, agent="help")
    with visitor.connect() as socket:
        assert socket.answer_to("refund")["text"].startswith("I have asked a member of staff")
    assert (model.requests, entry(site, visitor)) == ([], [("waiting", "scene")])


def test_the_built_in_guide_hands_over_in_vietnamese(site):
    with Visitor(site.server, agent="rules").connect() as socket:
        reply = socket.answer_to("Cho mình gặp nhân viên")
    assert (reply["language"], reply["handoff"]) == ("vi", WAITING)


@pytest.mark.parametrize(
    ("agent", "text", "answer", "listed"),
    [
        ("bare", "Can I talk to a human?", "I can't bring a person into this chat now.", []),
        ("alone", "refund", "No member of staff is here", [("missed", "scene")]),
        ("closed", "Can I talk to a human?", "No member of staff is here", [("missed", "visitor")]),
    ],
)
def test_nobody_is_promised_who_is_not_there(site, agent, text, answer, listed):
    visitor = Visitor(site.server, agent=agent)
    with visitor.connect() as socket:
        reply = socket.answer_to(text)
    assert reply["text"].startswith(answer)
    assert (reply["handoff"], entry(site, visitor)) == (None, listed)


def test_with_handoff_off_should_escalate_only_flags_the_conversation(site, model):
    visitor = Visitor(site.server, agent="alone")
    model.reply(CallTool("note", {}))
    model.reply("Sorry.")
    with visitor.connect() as socket:
        assert socket.answer_to("This is hopeless")["text"] == "Sorry."
    assert entry(site, visitor) == [("missed", "variable")]
    assert "never offer to" in context(model)[0][1]
    assert "call_staff" not in json.dumps(model.requests[-1]["tools"])


def test_two_of_the_staff_do_not_answer_at_once(site, waiting):
    visitor, _socket = waiting
    minh = Desk(site.server, "desk-minh")
    site.desk.press(visitor.id, "take")
    for refused in (minh.press(visitor.id, "take"), minh.write(visitor.id, "Mine")):
        assert refused == {"problem": "desk-lan has this conversation. Take it over first."}
    minh.press(visitor.id, "take-from-colleague")
    assert visitor.messages()[-1]["handoff"] == {"state": "staff", "name": "Minh"}


def test_staff_are_told_by_email_and_by_a_signed_webhook_that_is_tried_again(site):
    site.service.answer("/hook", status=503)
    visitor = Visitor(site.server, agent="hooked")
    with visitor.connect() as socket:
        socket.answer_to("I need a human")
    wait_until(lambda: "HTTP 503" in site.desk.reads(visitor.id, "heading"))
    site.service.answer("/hook")
    site.server.sql("UPDATE chat_handoff SET webhook_due_at = asked_at WHERE webhook_attempts > 0")
    site.service.wait_for(2)
    first, second = site.service.requests
    page = f"/admin/chat/handoff/{visitor.id}/"
    assert second.json["data"]["url"] == page
    assert first.headers["Webhook-Id"] == second.headers["Webhook-Id"]
    key = call(site.server, "GET", "/api/webhook-key/").text.split("whpk_")[1][:44]
    signed = "{Webhook-Id}.{Webhook-Timestamp}.".format_map(second.headers).encode() + second.body
    signature = b64decode(second.headers["Webhook-Signature"].removeprefix("v1a,"))
    Ed25519PublicKey.from_public_bytes(b64decode(key)).verify(signature, signed)

    def mail():
        return [t for path in site.folder.glob("mail/*") if page in (t := path.read_text())]

    (letter,) = wait_until(mail)
    assert "Subject: Hooked: A visitor is waiting" in letter
    assert "Lan@example.com" in letter


def test_turning_it_on_reaches_a_conversation_that_is_under_way(site):
    with Visitor(site.server, agent="later").connect() as socket:
        [(release,)] = site.server.sql(
            "SELECT live_release_id FROM agents_agent WHERE slug = 'spare'"
        )
        for slug, live in (("spare", "NULL"), ("later", release)):
            site.server.sql(
                f"UPDATE agents_agent SET live_release_id = {live} WHERE slug = '{slug}'"
            )
        assert socket.answer_to("I want to talk to a person")["handoff"] == WAITING


@pytest.mark.parametrize("loses_notes", [False, True])
@pytest.mark.cluster
def test_staff_reach_a_visitor_and_a_run_in_another_process(
    redis, installation, model, loses_notes
):
    set_up_desk(installation, help=ON)
    here, there = (installation.serve(model, REDIS_URL=redis.url) for _ in range(2))
    visitor, desk = Visitor(here, agent="help"), Desk(there)
    with visitor.connect() as socket:
        socket.answer_to("I need a human")
        socket.answer_to("never mind")
        model.reply("Let me ", Gate())
        socket.ask()
        socket.until_html("Let me")
        if loses_notes:
            redis.kill()
        desk.write(visitor.id, "Hello from afar.")
        stopped, _joined, written = (socket.ending() for _ in range(3))
        assert (stopped["status"], written["text"]) == ("cancelled", "Hello from afar.")
        assert socket.answer_to("Hello")["handoff"] == LAN
        model.reply("Back again.")
        desk.press(visitor.id, "hand-back")
        socket.until_html("Back again.")
