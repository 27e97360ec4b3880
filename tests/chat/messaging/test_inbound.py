"""What people and platforms send, through a real server."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from chat.messaging.platforms.messenger import Messenger
from tests.standins.client import call
from tests.standins.model import CallTool, Gate, HttpError
from tests.standins.platforms import now_ms
from tests.standins.server import wait_until

PHOTO = "https://cdn.example.com/a.jpg"


def questions(model):
    return [body["messages"][-1]["content"] for body in model.requests]


def test_a_repeated_webhook_is_acknowledged_while_the_model_works_and_answered_once(person, model):
    model.reply(gate := Gate(), "Once.")
    document = person.platform.message(person.id, "hello")
    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(person.platform.post, [document] * 2)) == [200, 200]
    gate.wait_reached()
    assert person.platform.post(document) == 200
    gate.open()

    assert person.texts() == ["Once."]
    assert person.has_nothing_more()
    assert person.transcript() == [("user", "hello"), ("assistant", "Once.")]


@pytest.mark.parametrize("kind", ["zalo", "messenger"])
def test_our_echoes_and_receipts_are_no_messages_and_a_colleague_s_echo_is_kept(meet, kind, model):
    person = meet(kind)
    model.reply("Hi.")
    person.say("hello")
    assert person.texts() == ["Hi."]  # the stand-in echoes it before answering the send
    assert person.platform.post(person.platform.receipt(person.id)) == 200
    assert person.platform.post(person.platform.echo(person.id, "Lan here")) == 200

    assert person.has_nothing_more()
    assert person.transcript() == [("user", "hello"), ("assistant", "Hi."), ("staff", "Lan here")]
    assert len(model.requests) == 1


def test_every_event_of_a_batch_is_read_in_the_order_it_was_written(meet, site, model):
    model.responder = lambda body: [f"Got {body['messages'][-1]['content'].split()}"]
    a, b = meet("messenger"), meet("messenger")
    said = [(a, "second"), (b, "other"), (a, "first")]
    entries = [site.messenger.message(who.id, text)["entry"][0] for who, text in said]
    entries[2]["messaging"][0]["timestamp"] = now_ms() - 5000
    entries.insert(1, {"id": "4004", "time": 1, "changes": []})

    assert site.messenger.post({"object": "page", "entry": entries}) == 200
    assert (a.texts(), b.texts()) == (["Got ['first', 'second']"], ["Got ['other']"])
    wait_until(lambda: a.id in site.messenger.typing_for)


def test_what_is_written_during_a_reply_gets_one_reply_after_it(person, model):
    model.reply(gate := Gate(), "First.")
    model.reply("Second.")
    person.say("hello")
    gate.wait_reached()
    for text in ("one", "two"):
        person.say(text)
    gate.open()

    assert person.texts(2) == ["First.", "Second."]
    assert questions(model) == ["hello", "one\ntwo"]


def test_a_wrong_signature_stores_nothing_and_shows_in_the_channel_s_health(person):
    platform = person.platform
    status = platform.post(platform.message(person.id, "hello"), platform.signed(b"{}"))

    assert status == (200 if platform.kind == "zalo" else 403)
    assert person.rows("id", "chat_arrival") == []
    assert person.server.sql(
        f"SELECT 1 FROM chat_channel WHERE id = '{platform.kind}' AND forged_at IS NOT NULL"
    )


def test_meta_s_handshake_needs_the_verify_token(site):
    token = Messenger(site.messenger.settings, vault=None).verify_token
    path = "/channels/messenger/?hub.mode=subscribe&hub.challenge=%3C1158%3E&hub.verify_token="
    answer = call(site.server, "GET", path + token)
    assert (answer.text, answer.headers["Content-Type"]) == ("<1158>", "text/plain")
    assert call(site.server, "GET", f"{path}wrong").status == 403
    assert call(site.server, "GET", "/channels/unknown/").status == 404


def test_more_webhooks_at_once_than_database_connections_are_all_acknowledged(meet, site):
    documents = [site.zalo.message(meet("zalo").id, attach="sticker") for _ in range(24)]
    with ThreadPoolExecutor(24) as threads:
        assert set(threads.map(site.zalo.post, documents)) == {200}


def test_a_bridge_is_told_what_its_request_lacks(site):
    body = json.dumps({"sender": "1", "text": "hi"}).encode()
    answer = call(site.server, "POST", "/channels/text/", body, site.text.signed(body))
    assert (answer.status, '"from"' in answer.text) == (400, True)


def test_a_photo_is_kept_for_staff_and_words_are_asked_for(person, model):
    person.say(attach="image", url=PHOTO)
    assert person.texts() == [
        "I cannot open photos, recordings or files. Please tell me in writing."
    ]
    model.reply("It is phở.")
    person.say("what is this?", attach="image", url=PHOTO)
    assert person.texts() == ["It is phở."]

    assert person.server.sql(
        "SELECT source, kind, url FROM chat_messageattachment JOIN chat_message m"
        f" ON m.id = message_id WHERE conversation_id = '{person.conversations()[0]}'"
        " ORDER BY position"
    ) == [("[Photo]", "image", PHOTO), ("what is this? [Photo]", "image", PHOTO)]


def test_a_sticker_greets_a_newcomer_and_later_needs_no_answer(meet):
    person = meet("zalo")
    person.say(attach="sticker", url=PHOTO)
    assert person.texts() == ["Hello! How can I help?"]
    person.say(attach="sticker", url=PHOTO)
    assert person.has_nothing_more()
    assert person.transcript()[-1] == ("user", "[Sticker]")


def test_a_location_answers_the_question_that_needed_it(person, model):
    for words in ("Where are you?", "Found."):
        model.reply(CallTool("search_places", {"query": "pasteur near me"}))
        model.reply(words)
    person.say("pasteur near me")
    assert person.texts() == ["Where are you?"]
    person.say(location=(10.81004, 106.69))

    assert person.texts() == ["Found."]
    assert json.loads(questions(model)[-1])["places"][0]["id"] == "p3"
    assert "10.81" not in json.dumps(model.requests[-1]["messages"][:2])


def test_a_location_out_of_the_blue_is_kept(meet):
    person = meet("zalo")
    person.say(location=(10.81004, 106.69))
    assert "What are you looking for" in person.texts()[0]
    [(location,)] = person.server.sql(
        f"SELECT CAST(location AS text) FROM chat_conversation WHERE visitor = '{person.visitor}'"
    )
    assert json.loads(location) == [10.81, 106.69]


def test_a_message_over_the_limit_and_a_failed_reply_are_explained(meet, model):
    person = meet("text")
    person.say("x" * 4001)
    assert person.texts() == ["This message is too long. The limit is 4000 characters."]
    model.reply(HttpError(400, {"error": {"message": "secret detail"}}))
    person.say("hello")
    assert person.texts() == ["The assistant's service has a problem. Try again in a moment."]


def test_after_an_idle_day_a_new_conversation_begins(meet, model):
    person = meet("text")
    model.responder = lambda body: ["Hi."]
    for _ in range(2):
        person.say("hello")
        person.read()
    [first] = person.conversations()
    person.server.sql(
        f"UPDATE chat_message SET created_at = '2020-01-01' WHERE conversation_id = '{first}'"
    )
    person.say("hello")
    person.read()
    assert len(person.conversations()) == 2
