import random
from itertools import pairwise

import pytest

from chat.events import ReplayBuffer, delta
from tests.standins.catalog import SEARCH
from tests.standins.client import Socket, Transcript
from tests.standins.model import Gate, Pause


def replayed(frames):
    transcript = Transcript()
    for frame in frames:
        transcript.apply(frame)
    return transcript


def caught_up(socket):
    socket.send("ping")
    socket.until("pong")
    socket.close()
    return socket.transcript


@pytest.mark.parametrize("seed", range(3))
def test_replay_equals_snapshot_at_every_point_of_disconnection(visitor, socket, model, seed):
    chance = random.Random(seed)
    pieces = [
        "phở 🍜 ",
        "**ngon** ",
        "\n\n",
        "\n- ",
        "\n1. ",
        '<place id="p1" />',
        '<place id="p2"/> ',
    ]
    pieces += ["\n| a |\n|---|\n", "[link](https://a.example) ", "`x` ", "word " * 3]
    text = "".join(chance.choices(pieces, k=40)) + "\n\nHết"
    cuts = [0, *sorted(chance.sample(range(len(text)), 14)), len(text)]
    model.reply(SEARCH)
    model.reply(
        *(step for a, b in pairwise(cuts) for step in (text[a:b], Pause(0.09))),
        gate := Gate(),
    )
    message_id = socket.ask()
    socket.until_html("Hết")
    frames = socket.transcript.frames
    snapshot = caught_up(visitor.connect()).replies[message_id]
    assert len(frames) > 8

    for seen in range(2, len(frames) + 1):
        resumed = caught_up(visitor.connect(replayed(frames[:seen])))
        assert resumed.frames[seen + 1 : -1] == frames[seen:], "only the later events"
        reply = resumed.replies[message_id]
        assert (reply["html"], reply["seq"]) == (snapshot["html"], snapshot["seq"])

    gate.open()
    ending = socket.ending()
    for seen in range(2, len(frames) + 1):
        reply = caught_up(visitor.connect(replayed(frames[:seen]))).replies[message_id]
        assert (reply["html"], reply["status"]) == (ending["html"], "completed")


def test_the_buffer_is_bounded_and_says_when_it_has_moved_on():
    buffer = ReplayBuffer()
    for seq in range(2, 1002):
        buffer.add(delta("m", seq, at=0, html="x"))
    assert [event.seq for event in buffer.after(998)] == [999, 1000, 1001]
    assert len(buffer.after(501)) == ReplayBuffer.MAX_EVENTS
    assert buffer.after(1001) == []
    assert buffer.after(500) is None
    assert buffer.after(1002) is None
    buffer.add(delta("m", 1002, at=0, html="x" * ReplayBuffer.MAX_CHARACTERS))
    assert buffer.after(1001) is None


def test_a_sequence_that_the_server_cannot_replay_gets_a_snapshot(server, visitor, socket, model):
    model.reply("Một", gate := Gate(), " hai")
    message_id = socket.ask()
    socket.until_html("Một")
    with Socket(server, visitor.id) as other:
        other.send("hello", token=visitor.token, after={message_id: 99})
        assert other.until("snapshot").items() >= {"seq": 2, "text": "Một"}.items()
        gate.open()
        assert other.ending()["text"] == "Một hai"


def test_sync_gives_a_snapshot_and_the_stream_goes_on(socket, model):
    model.reply("Một", gate := Gate(), " hai")
    message_id = socket.ask()
    socket.until_html("Một")
    socket.send("sync", message_id=message_id)
    assert socket.receive().items() >= {"type": "snapshot", "html": "<p>Một</p>"}.items()
    gate.open()
    assert socket.receive().items() >= {"type": "delta", "seq": 3}.items()


def test_a_client_gets_later_replies_and_not_those_it_has(visitor, socket, model):
    model.responder = lambda body: [body["messages"][-1]["content"]]
    socket.answer_to("một")
    behind = replayed(socket.transcript.frames)
    behind.frames.clear()
    socket.answer_to("hai")
    socket.answer_to("ba")
    for transcript, expected in ((behind, ["hai", "ba"]), (None, ["một", "hai", "ba"])):
        snapshots = caught_up(visitor.connect(transcript)).frames[1:-1]
        assert [(s["question"]["text"], s["text"]) for s in snapshots] == [(t, t) for t in expected]


def test_two_tabs_stay_in_step(visitor, socket, model):
    model.reply("Một", Pause(0.1), " hai")
    with visitor.connect() as other, visitor.listen() as stream:
        socket.answer_to()
        other.ending(), stream.ending()
    assert socket.transcript.frames == other.transcript.frames == stream.transcript.frames


def test_the_event_stream_resumes_from_its_cursor(visitor, model):
    model.reply("Cũ")
    model.reply("Một", first := Gate(), " hai", second := Gate(), " ba")
    with visitor.listen() as stream:
        visitor.post("messages/", {"request_id": "r1", "text": "a"})
        stream.ending()
        visitor.post("messages/", {"request_id": "r2", "text": "b"})
        stream.until_html("Một")
    first.open()
    second.wait_reached()
    with visitor.listen(stream.transcript, stream.last_event_id) as stream:
        assert stream.receive().items() >= {"type": "delta", "seq": 3}.items()
        second.open()
        assert stream.ending()["text"] == "Một hai ba"
