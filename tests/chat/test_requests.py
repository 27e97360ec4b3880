"""Request ids, regenerating, and the order of replies."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.standins.model import Gate
from tests.standins.server import wait_until


def ended(visitor, message_id):
    def message():
        found = visitor.get(f"messages/{message_id}/").json
        return found["status"] not in ("accepted", "running") and found

    return wait_until(message)


def test_a_post_answers_at_once_and_a_repeat_starts_nothing(visitor, model):
    model.reply(gate := Gate(), "Chào")
    request = {"request_id": "r1", "text": "Xin chào"}
    first, repeat = visitor.post("messages/", request), visitor.post("messages/", request)
    assert (first.status, first.json["role"], first.json["html"]) == (202, "assistant", "")
    assert (repeat.status, repeat.json["id"]) == (200, first.json["id"])
    gate.open()
    assert ended(visitor, first.json["id"])["text"] == "Chào"
    assert visitor.post("messages/", request).json["text"] == "Chào"
    assert len(model.requests) == 1


def test_copies_that_race_make_one_reply(visitor, model):
    model.responder = lambda body: ["Chào"]
    with ThreadPoolExecutor(8) as threads:
        request = {"request_id": "r1", "text": "Xin chào"}
        answers = list(threads.map(lambda _: visitor.post("messages/", request), range(8)))
    assert sorted(answer.status for answer in answers) == [200] * 7 + [202]
    [message_id] = {answer.json["id"] for answer in answers}
    ended(visitor, message_id)
    assert (len(visitor.messages()), len(model.requests)) == (2, 1)


def test_a_used_id_with_other_text_is_refused(visitor, socket, model):
    model.reply("Chào")
    socket.ask("một", "r1")
    assert visitor.post("messages/", {"request_id": "r1", "text": "hai"}).status == 409
    socket.send("send", request_id="r1", text="hai")
    refusal = socket.until("error")
    assert (refusal["request_id"], refusal["error"]["kind"]) == ("r1", "conflict")


def test_a_repeat_on_a_socket_is_accepted_again_and_told_the_outcome(socket, model):
    model.reply("Chào")
    message_id = socket.ask("một", "r1")
    socket.ending()
    assert socket.ask("một", "r1") == message_id
    assert socket.receive().items() >= {"type": "snapshot", "status": "completed"}.items()
    assert len(model.requests) == 1


def test_a_message_sent_during_a_run_is_answered_next(visitor, socket, model):
    model.reply("Một", gate := Gate())
    model.responder = lambda body: [f"Đáp {body['messages'][-1]['content']}"]
    ids = [socket.ask(text) for text in ("1", "2", "3")]
    gate.wait_reached()
    assert [m["status"] for m in visitor.messages()[1::2]] == ["running", "accepted", "accepted"]
    gate.open()
    endings = [socket.ending() for _ in ids]
    assert [(e["id"], e["text"]) for e in endings] == list(
        zip(ids, ["Một", "Đáp 2", "Đáp 3"], strict=True)
    )
    assert [m["content"] for m in model.requests[1]["messages"][1:]] == ["1", "Một", "2"]


def test_regenerating_replaces_the_last_reply_from_its_starting_state(visitor, socket, model):
    model.reply("Cũ")
    old = socket.answer_to("hỏi")
    model.reply("Mới")
    socket.send("send", request_id="again", regenerate=old["id"])
    new = socket.ending()
    assert (new["text"], new["question_id"]) == ("Mới", old["question_id"])
    assert new["position"] > old["position"]
    assert [message["text"] for message in visitor.messages()] == ["hỏi", "Mới"]
    assert model.requests[1]["messages"][1:] == model.requests[0]["messages"][1:]
    repeat = visitor.post("messages/", {"request_id": "again", "regenerate": old["id"]})
    assert (repeat.status, repeat.json["id"]) == (200, new["id"])

    model.reply("Tiếp")
    socket.answer_to("nữa")
    assert [m["content"] for m in model.requests[2]["messages"][1:]] == ["hỏi", "Mới", "nữa"]


def test_only_the_last_reply_can_be_regenerated_and_only_once_it_has_ended(visitor, socket, model):
    model.reply("Một")
    first = socket.answer_to()["id"]
    model.reply(gate := Gate(), "Hai")
    second = socket.ask()
    for message_id, status in ((first, 409), (second, 409), ("nosuch", 404)):
        assert (
            visitor.post("messages/", {"request_id": "g", "regenerate": message_id}).status
            == status
        )
    gate.open()


@pytest.mark.parametrize(
    "body",
    [
        {"text": "a"},
        {"request_id": "r" * 65, "text": "a"},
        {"request_id": 1, "text": "a"},
        {"request_id": "r\0", "text": "a"},
        {"request_id": "r"},
        {"request_id": "r", "text": " \n"},
        {"request_id": "r", "text": ["a"]},
        {"request_id": "r", "text": "a" * 4001},
        {"request_id": "r", "text": "a" * 3_000_000},
        {"request_id": "r", "text": "a", "regenerate": "m"},
        [],
        b"{",
        b"[" * 50_000,
    ],
    ids=lambda body: repr(body)[:40],
)
def test_a_bad_request_is_refused_and_stores_nothing(visitor, body):
    answer = visitor.post("messages/", body)
    assert answer.status == 400
    assert answer.json["error"]["message"]
    assert visitor.messages() == []


def test_characters_that_cannot_be_stored_are_left_out(visitor, model):
    model.reply("Chào\0 \ud83c")
    reply = visitor.post("messages/", {"request_id": "🍜" * 64, "text": "a\0b\ud800 🍜"}).json
    assert ended(visitor, reply["id"])["status"] == "completed"
    assert visitor.messages()[0]["text"] == "ab 🍜"


def test_long_histories_come_in_pages(server, visitor, socket, model):
    model.responder = lambda body: ["Đáp"]
    for number in range(27):
        socket.answer_to(f"câu {number}")
    latest = visitor.get("messages/").json
    earlier = visitor.get(latest["previous"].removeprefix(visitor.path)).json
    assert [m["position"] for m in earlier["results"] + latest["results"]] == list(range(1, 55))
    assert (len(latest["results"]), earlier["previous"]) == (50, None)
    assert len(model.requests[-1]["messages"]) == 1 + 2 * 20 + 1
