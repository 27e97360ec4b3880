"""A chat client written from docs/protocol.md."""

import json
import secrets
from contextlib import closing
from http.client import HTTPConnection
from types import SimpleNamespace

from websockets.sync.client import connect

ENDINGS = ("completed", "cancelled", "failed")
TIMEOUT = 20


def call(server, method, path, body=None, headers=None):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT)) as connection:
        payload = body if body is None or isinstance(body, bytes) else json.dumps(body)
        connection.request(
            method, path, payload, {"Content-Type": "application/json"} | (headers or {})
        )
        response = connection.getresponse()
        text = response.read().decode()
    is_json = "json" in response.headers.get("Content-Type", "")
    return SimpleNamespace(
        status=response.status,
        headers=response.headers,
        text=text,
        json=is_json and json.loads(text),
    )


class Transcript:
    """A client's copy of the replies. It takes only what a correct server may send."""

    def __init__(self):
        self.replies = {}
        self.frames = []

    def after(self):
        return {message_id: reply["seq"] for message_id, reply in self.replies.items()}

    def apply(self, frame):
        self.frames.append(frame)
        message_id = frame.get("message_id")
        if frame["type"] == "accepted":
            fresh = {"status": "accepted", "seq": 1, "html": "", "request_id": frame["request_id"]}
            self.replies.setdefault(message_id, fresh)
        elif frame["type"] == "delta":
            reply = self.replies[message_id]
            assert reply["status"] not in ENDINGS, "a delta came after the end"
            assert frame["seq"] == reply["seq"] + 1, "a delta was skipped or repeated"
            reply["seq"] = frame["seq"]
            if "html" in frame:
                assert frame["at"] <= len(reply["html"])
                reply["html"] = reply["html"][: frame["at"]] + frame["html"]
        elif message_id:
            self.replies[message_id] = dict(frame)
        return frame


class Connection:
    def __enter__(self):
        return self

    def __exit__(self, *exc_info):
        self.close()

    def until(self, *types):
        """Reads up to the next frame of one of these types, and returns it."""
        while (frame := self.receive())["type"] not in types:
            pass
        return frame

    def until_html(self, text):
        while not any(text in reply["html"] for reply in self.transcript.replies.values()):
            self.receive()

    def ending(self):
        return self.until(*ENDINGS)


class Socket(Connection):
    def __init__(self, server, conversation_id, transcript=None, **options):
        self.transcript = transcript or Transcript()
        url = f"ws://127.0.0.1:{server.port}/ws/conversations/{conversation_id}/"
        self.websocket = connect(url, proxy=None, max_size=None, close_timeout=1, **options)
        self.websocket.__enter__()

    def send(self, type, **fields):
        self.websocket.send(json.dumps({"type": type, **fields}))

    def receive(self, timeout=TIMEOUT):
        return self.transcript.apply(json.loads(self.websocket.recv(timeout)))

    def ask(self, text="Xin chào", request_id=None):
        """Sends a message, and returns the id of its reply."""
        self.send("send", request_id=request_id or secrets.token_hex(4), text=text)
        answer = self.until("accepted", "error")
        assert answer["type"] == "accepted", answer
        return answer["message_id"]

    def answer_to(self, text="Xin chào"):
        self.ask(text)
        return self.ending()

    def decide(self, action, decision="confirm"):
        """Presses a button on an action's card, and returns the id of the reply."""
        self.send("send", request_id=secrets.token_hex(4), action=action["id"], decision=decision)
        return self.until("accepted")["message_id"]

    def regenerate(self, reply):
        """The new version's ending, or the refusal."""
        self.send("send", request_id=secrets.token_hex(4), regenerate=reply["id"])
        return self.until(*ENDINGS, "error")

    def close(self):
        self.websocket.close()


class EventStream(Connection):
    def __init__(self, server, path, headers, transcript=None):
        self.transcript = transcript or Transcript()
        self.last_event_id = headers.get("Last-Event-ID")
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=TIMEOUT)
        self._connection.request("GET", path, headers=headers)
        self.response = self._connection.getresponse()

    def receive(self):
        fields = {}
        while line := self.response.readline().decode().rstrip("\n"):
            name, _, fields[name] = line.partition(": ")
        if not fields:
            raise ConnectionError("the event stream ended")
        self.last_event_id = fields.get("id", self.last_event_id)
        return self.transcript.apply(json.loads(fields["data"]))

    def close(self):
        self.response.close()
        self._connection.close()


class Visitor:
    """One conversation. Each call may go to another of the installation's servers."""

    def __init__(self, server, forwarded=None, key=None, **fields):
        self.server = server
        self._forwarded = forwarded or {}
        headers = self._forwarded | (key or {})
        created = call(server, "POST", "/api/conversations/", {"agent": "guide"} | fields, headers)
        assert created.status == 201, created.text
        self._enter(created.json["id"], created.json["token"])

    @classmethod
    def returning(cls, server, conversation_id, token):
        visitor = cls.__new__(cls)
        visitor.server, visitor._forwarded = server, {}
        visitor._enter(conversation_id, token)
        return visitor

    def _enter(self, conversation_id, token):
        self.id, self.token = conversation_id, token
        self.path = f"/api/conversations/{self.id}/"
        self.headers = {"Authorization": f"Bearer {self.token}"} | self._forwarded

    def get(self, path, server=None):
        return call(server or self.server, "GET", self.path + path, headers=self.headers)

    def post(self, path, body=None, server=None):
        return call(server or self.server, "POST", self.path + path, body, self.headers)

    def messages(self):
        return self.get("messages/").json["results"]

    def connect(self, transcript=None, server=None, **options):
        """A socket that has said hello, resuming from `transcript` if there is one."""
        socket = Socket(
            server or self.server,
            self.id,
            transcript,
            additional_headers=self._forwarded,
            **options,
        )
        socket.send("hello", token=self.token, after=socket.transcript.after())
        assert (answer := socket.receive())["type"] == "ready", answer
        return socket

    def listen(self, transcript=None, cursor=None, server=None):
        headers = self.headers | ({"Last-Event-ID": cursor} if cursor else {})
        stream = EventStream(server or self.server, self.path + "events/", headers, transcript)
        assert stream.receive()["type"] == "ready"
        return stream
