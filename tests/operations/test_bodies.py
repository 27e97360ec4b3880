import socket
from contextlib import ExitStack, suppress

import pytest

from tests.standins.client import call
from tests.standins.server import wait_until

MEGABYTE = 2**20


def begin(server, path, header):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=10)
    connection.sendall(f"POST {path} HTTP/1.1\r\nHost: localhost\r\n{header}\r\n\r\n".encode())
    return connection


@pytest.mark.parametrize(("path", "megabytes"), [("/api/conversations/", 7), ("/admin/", 261)])
def test_a_body_past_the_limit_is_refused_before_it_is_sent(server, path, megabytes):
    with begin(server, path, f"Content-Length: {megabytes * MEGABYTE}") as connection:
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_chunked_body_is_cut_off_at_the_limit(server):
    sent = 0
    with begin(server, "/", "Transfer-Encoding: chunked") as connection, suppress(ConnectionError):
        while sent < 100:
            connection.sendall(b"%x\r\n%b\r\n" % (MEGABYTE, bytes(MEGABYTE)))
            sent += 1
    assert 6 <= sent < 100


def test_large_uploads_take_turns(server):
    def upload():
        with suppress(ConnectionError):
            return call(server, "POST", "/admin/login/", bytes(7 * MEGABYTE)).status

    expecting = f"Content-Length: {7 * MEGABYTE}\r\nExpect: 100-continue"
    with ExitStack() as stack:
        answers = [stack.enter_context(begin(server, "/admin/", expecting)).recv(12) for _ in "abc"]
    assert answers == [b"HTTP/1.1 100", b"HTTP/1.1 100", b"HTTP/1.1 503"]
    for _ in range(3):
        wait_until(lambda: upload() == 403)  # it reached Django, which misses a CSRF token
