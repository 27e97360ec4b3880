"""Tokens, origins and malformed frames."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.standins.client import Socket, Visitor, call
from tests.standins.model import Gate


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("nothing")
    return closed.value.rcvd and closed.value.rcvd.code


def test_no_token_reads_writes_or_stops_another_conversation(server, visitor, socket, model):
    model.reply("Riêng", gate := Gate())
    message_id = socket.ask()
    stranger = Visitor(server)
    for headers in (stranger.headers, {"Authorization": "Bearer "}, {}):
        for method, path in (
            ("GET", "messages/"),
            ("POST", "messages/"),
            ("GET", f"messages/{message_id}/"),
            ("POST", f"messages/{message_id}/cancel/"),
            ("GET", "events/"),
        ):
            assert call(server, method, visitor.path + path, headers=headers).status == 401

    assert stranger.get(f"messages/{message_id}/").status == 404
    assert stranger.post(f"messages/{message_id}/cancel/").status == 404
    with Socket(server, stranger.id) as other:
        other.send("hello", token=stranger.token, after={message_id: 1})
        assert other.receive()["type"] == "ready"
        other.send("sync", message_id=message_id)
        other.send("cancel", message_id=message_id)
        other.send("send", request_id="r", regenerate=message_id)
        assert [other.receive()["error"]["kind"] for _ in range(3)] == ["not_found"] * 3
    gate.open()
    assert socket.ending()["status"] == "completed"


def test_a_wrong_token_closes_the_socket(server, visitor):
    with Socket(server, visitor.id) as socket:
        socket.send("hello", token=Visitor(server).token)
        assert socket.receive()["error"]["kind"] == "unauthorized"
        assert close_code(socket) == 4401


def test_tokens_are_neither_stored_nor_logged(server, visitor, socket):
    assert visitor.token not in str(server.sql("SELECT * FROM chat_conversation"))
    assert visitor.token not in server.log


def test_a_browser_on_another_site_is_refused(server, visitor):
    visitor.connect(origin=server.url).close()
    for origin in ("https://other.example", "null"):
        with pytest.raises(InvalidStatus):
            visitor.connect(origin=origin)


@pytest.mark.parametrize(
    "frame",
    ['{"type": "send"}', '{"type": "hello", "token": "t", "after": {"m": "1"}}', "{"],
)
def test_anything_but_a_proper_hello_first_closes_the_socket(server, visitor, frame):
    with Socket(server, visitor.id) as socket:
        socket.websocket.send(frame)
        assert socket.receive()["error"]["kind"] == "protocol"
        assert close_code(socket) == 4400


def test_a_malformed_frame_gets_a_protocol_error_and_the_socket_lives(socket):
    for frame in (
        "{",
        "[]",
        "{}",
        '{"type": 1}',
        '{"type": "x"}',
        '{"type": "cancel"}',
        b"\0",
        "[" * 9999,
    ):
        socket.websocket.send(frame)
        assert socket.receive()["error"]["kind"] == "protocol"
    socket.send("ping")
    assert socket.receive() == {"type": "pong"}


@pytest.mark.parametrize("frame", ["x" * 70_000, ["x" * 10_000] * 7], ids=["whole", "in pieces"])
def test_an_oversized_frame_closes_the_socket(socket, frame):
    socket.websocket.send(frame)
    assert close_code(socket) == 1009


def test_an_unknown_agent_is_not_found(server):
    assert call(server, "POST", "/api/conversations/", {"agent": "nosuch"}).status == 404
    assert call(server, "GET", "/chat/nosuch/").status == 404


def test_refusals_are_in_the_conversations_language(server):
    refusal = Visitor(server, language="vi").post("messages/", {"request_id": "r", "text": ""})
    assert refusal.json["error"]["message"] == "Hãy nhập tin nhắn trước."


@pytest.mark.parametrize("path", ["/", "/chat/guide/", "/places/", "/places/p1/"])
def test_pages_have_a_strict_content_security_policy(server, path):
    page = call(server, "GET", path)
    policy = page.headers["Content-Security-Policy"]
    assert page.status == 200
    assert "default-src 'none'" in policy
    assert "script-src 'self'" in policy
    assert "unsafe" not in policy
