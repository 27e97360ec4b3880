from tests.standins.catalog import SEARCH
from tests.standins.model import Gate, Pause, Raw, delta
from tests.standins.server import wait_until


def test_stop_from_a_new_connection_closes_the_models_request(visitor, model):
    model.reply(*(step for n in range(200) for step in (f"w{n} ", Pause(0.02))))
    with visitor.connect() as socket:
        message_id = socket.ask()
        socket.until_html("w10")
    with visitor.connect() as socket:
        socket.until_html("w20")
        socket.send("cancel", message_id=message_id)
        ending = socket.ending()
        socket.send("ping")
        assert socket.receive()["type"] == "pong"
    assert (ending["type"], ending["error"]) == ("cancelled", None)
    assert "w20" in ending["text"]
    assert "w199" not in ending["text"]
    wait_until(lambda: model.closed_early == 1)
    assert visitor.messages()[-1].items() <= ending.items()


def test_ping_and_stop_are_handled_while_chunks_arrive(socket, model):
    model.reply(*["w ", Pause(0.02)] * 500)
    message_id = socket.ask()
    socket.until("delta")
    socket.send("ping")
    socket.until("pong", "completed")
    socket.send("cancel", message_id=message_id)
    assert socket.ending()["type"] == "cancelled"


def test_stop_during_a_tool_call_runs_no_tool_and_the_next_turn_works(visitor, socket, model):
    half = {"index": 0, "id": "c", "function": {"name": "search_places", "arguments": '{"que'}}
    model.reply(SEARCH)
    model.reply(Raw(delta(tool_calls=[half])), gate := Gate())
    message_id = socket.ask()
    gate.wait_reached()
    assert visitor.post(f"messages/{message_id}/cancel/").json["status"] == "cancelled"
    assert socket.ending()["type"] == "cancelled"
    assert sum(bool(frame.get("activity")) for frame in socket.transcript.frames) == 1
    model.reply("Được.")
    assert socket.answer_to()["text"] == "Được."


def test_a_waiting_reply_can_be_stopped_and_never_runs(socket, model):
    model.reply("Một", gate := Gate())
    socket.ask()
    waiting = socket.ask()
    socket.send("cancel", message_id=waiting)
    assert socket.ending().items() >= {"type": "cancelled", "id": waiting, "seq": 2}.items()
    gate.open()
    socket.ending()
    model.reply("Ba")
    assert socket.answer_to()["text"] == "Ba"
    assert len(model.requests) == 2


def test_stopping_an_ended_reply_changes_nothing(visitor, socket, model):
    model.reply("Xong")
    ending = socket.answer_to()
    socket.send("cancel", message_id=ending["id"])
    assert socket.receive() == ending
    assert visitor.post(f"messages/{ending['id']}/cancel/").json["status"] == "completed"


def test_a_run_finds_a_stop_in_the_database_without_any_signal(server, socket, model):
    model.reply("Một", Gate())
    message_id = socket.ask()
    socket.until_html("Một")
    server.sql(f"UPDATE chat_message SET stop_requested = true WHERE id = '{message_id}'")
    assert socket.ending().items() >= {"type": "cancelled", "text": "Một"}.items()
    wait_until(lambda: model.closed_early == 1)


def test_a_run_that_loses_its_lease_stops_and_writes_nothing(server, visitor, socket, model):
    model.reply("Một", Gate())
    message_id = socket.ask()
    socket.until_html("Một")
    server.sql(
        "UPDATE chat_message SET status = 'failed', error_kind = 'interrupted', source = 'Khác', "
        f"owner = '' WHERE id = '{message_id}'"
    )
    assert socket.ending().items() >= {"type": "failed", "text": "Khác"}.items()
    wait_until(lambda: model.closed_early == 1)


def test_a_reply_whose_owner_does_not_answer_is_stopped_anyway(server, visitor, socket, model):
    model.reply("Một")
    message_id = socket.answer_to()["id"]
    server.sql(
        "UPDATE chat_message SET status = 'running', owner = 'gone', "
        f"lease_until = '2999-01-01 00:00:00' WHERE id = '{message_id}'"
    )
    stopped = visitor.post(f"messages/{message_id}/cancel/").json
    assert (stopped["status"], stopped["text"]) == ("cancelled", "Một")
