"""An outside HTTP service on loopback, which records requests and answers as scripted.

with Service() as service:
    service.answer("/bookings", {"id": 7}, status=201, hold=True)
    ...
    [request] = service.wait_for(1)
    service.release()
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Condition, Event, Thread
from urllib.parse import parse_qsl


@dataclass(frozen=True)
class Request:
    method: str
    path: str  # still percent-encoded, as is the query string
    query_string: str
    headers: Message  # names in any case
    body: bytes

    @property
    def query(self):
        return dict(parse_qsl(self.query_string, keep_blank_values=True))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass(frozen=True)
class Answer:
    body: object = b""  # bytes, or else a JSON value
    status: int = 200
    headers: dict | None = None
    delay: float = 0
    hold: bool = False  # until `Service.release`
    drop: bool = False  # close the connection instead of answering


class Service(ThreadingHTTPServer):
    def __init__(self, host="127.0.0.1"):
        super().__init__((host, 0), _Handler)
        self.url = f"http://{host}:{self.server_port}"
        self.requests = []
        self._answers = {}
        self._arrived = Condition()
        self._released = Event()
        self._closed = Event()

    def answer(self, path, body=b"", **options):
        """Answer every request for `path` in this way. The options are those of `Answer`."""
        self.script(path, Answer(body, **options))

    def script(self, path, *answers):
        """Give these answers in turn, and the last one from then on."""
        self._answers[path] = list(answers)

    def wait_for(self, count, timeout=10):
        """Block until `count` requests have arrived, answered or not, and return them all."""
        with self._arrived:
            arrived = self._arrived.wait_for(lambda: len(self.requests) >= count, timeout)
        assert arrived, f"{len(self.requests)} of {count} requests arrived"
        return self.requests

    def release(self):
        """Let held answers go, now and from now on."""
        self._released.set()

    def receive(self, request):
        with self._arrived:
            answers = self._answers.get(request.path, [Answer(status=404)])
            answer = answers.pop(0) if len(answers) > 1 else answers[0]
            self.requests.append(request)
            self._arrived.notify_all()
        if answer.hold:
            self._released.wait()
        self._closed.wait(answer.delay)
        return answer

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exc_info):
        self._closed.set()
        self.release()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def respond(self):
        path, _, query = self.path.partition("?")
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        answer = self.server.receive(Request(self.command, path, query, self.headers, sent))
        if answer.drop:
            return
        body, headers = answer.body, {}
        if not isinstance(body, bytes):
            body, headers = json.dumps(body).encode(), {"Content-Type": "application/json"}
        self.send_response(answer.status)
        for name, value in {
            **headers,
            "Content-Length": len(body),
            **(answer.headers or {}),
        }.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = respond  # noqa: N815

    def handle(self):
        with suppress(ConnectionError):  # the client gave up, or was killed
            super().handle()

    def log_message(self, *arguments):
        pass
