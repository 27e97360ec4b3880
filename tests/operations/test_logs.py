import json
import logging

from chat.logs import JsonFormatter
from tests.standins.client import Visitor, call
from tests.standins.model import HttpError
from tests.standins.server import wait_until


def test_lines_carry_ids_and_nothing_that_was_written(server, model):
    before = len(server.log)
    headers = {"X-Request-ID": "from-the-proxy"}
    assert call(server, "GET", "/api/places/?q=private", headers=headers).status == 200
    model.reply("A private answer")
    model.reply(HttpError(400, {"error": {"message": "You sent: private"}}))
    visitor = Visitor(server)
    with visitor.connect() as socket:
        replies = [socket.answer_to("A private question") for _ in range(2)]
    wait_until(lambda: replies[1]["id"] in server.log)

    logged = server.log[before:]
    assert "private" not in logged
    assert visitor.token not in logged
    lines = [json.loads(line) for line in logged.splitlines()]
    assert (lines[0]["http_request"], lines[0]["status"]) == ("from-the-proxy", 200)
    assert [(line["message"], line["error"]) for line in lines if line["event"] == "Reply"] == [
        (replies[0]["id"], None),
        (replies[1]["id"], "provider"),
    ]


def test_a_traceback_does_not_quote_values():
    typed = "private"
    try:
        int(typed)
    except ValueError as error:
        record = logging.makeLogRecord({"msg": "Failed", "exc_info": (ValueError, error, None)})
    described = json.loads(JsonFormatter().format(record))["exception"]
    assert described.endswith("ValueError")
    assert ("int(typed)" in described, typed in described) == (True, False)
