"""One visitor for each kind of server: connects, asks, and checks that the reply came whole."""

import asyncio
import html
import re
import socket
import time
import uuid
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache

import aiohttp
import orjson
from markdown_it import MarkdownIt

from agents.llm.interface import ModelRequest, Text
from agents.llm.openai import OpenAICompatibleModel
from tests.benchmarks import replies
from tests.benchmarks.servers import BenchmarkError

FRAME_SECONDS = 0.08


@dataclass
class Visit:
    kind: str
    question: str
    source: str = field(init=False)  # what the model writes
    bytes_received: int = 0  # on the wire, from the question to the end of the reply
    first_text: float = 0  # seconds after the question
    duration: float = 0
    _asked_at: float = 0

    def __post_init__(self):
        self.source = replies.reply_text(self.kind)

    def asked(self):
        self.bytes_received = 0
        self._asked_at = time.perf_counter()

    def saw_text(self):
        self.first_text = self.first_text or time.perf_counter() - self._asked_at

    def ended(self, *, whole):
        self.duration = time.perf_counter() - self._asked_at
        if not (whole and self.first_text):
            raise BenchmarkError("A reply did not arrive whole, or was not streamed.")


async def visit_placard(url, visit):
    async with _browser(url, visit) as browser:
        async with browser.post("/api/conversations/", json={"agent": "guide"}) as response:
            conversation = await response.json()
        path = f"/ws/conversations/{conversation['id']}/"
        async with browser.ws_connect(path, compress=15) as ws:
            await ws.send_json({"type": "hello", "token": conversation["token"]})
            heartbeat = (await ws.receive_json())["heartbeat"]
            visit.asked()
            await ws.send_json({"type": "send", "request_id": "1", "text": visit.question})
            seq, pinged = 0, time.monotonic()
            while (event := orjson.loads(await _text_frame(ws)))["type"] != "completed":
                if event["type"] == "pong":
                    continue
                if event["type"] not in ("accepted", "delta") or event["seq"] != (seq := seq + 1):
                    raise BenchmarkError(f"Placard sent an unexpected event: {event}")
                if event.get("html"):
                    visit.saw_text()
                if time.monotonic() > pinged + heartbeat:
                    pinged = time.monotonic()
                    await ws.send_json({"type": "ping"})

            if visit.kind == "cards":
                place_ids = re.findall('data-place-id="([^"]+)"', event["html"])
                visit.source = replies.reply_text("cards", place_ids)
                last_line = visit.source.splitlines()[-1]
                visit.ended(whole=len(place_ids) == replies.CARDS and last_line in event["html"])
            else:
                visit.ended(whole=_words(event["html"]) == _rendered_words(visit.source))


async def visit_chainlit(url, visit):
    """Speaks Socket.IO 5 as Chainlit's page does: packet 40 connects, 42 is an event."""
    async with (
        _browser(url, visit) as browser,
        browser.ws_connect("/ws/socket.io/?EIO=4&transport=websocket", compress=15) as ws,
    ):

        async def send(packet, data):
            await ws.send_str(packet + orjson.dumps(data).decode())

        async def receive():
            while not (packet := await _text_frame(ws)).startswith("42"):
                if packet == "2":  # ping
                    await ws.send_str("3")
            return orjson.loads(packet[2:])

        await _text_frame(ws)
        await send("40", {"sessionId": str(uuid.uuid4()), "clientType": "webapp", "userEnv": "{}"})
        await _text_frame(ws)
        await send("42", ["connection_successful"])
        while (await receive())[0] != "clear_call_fn":  # the last event of its welcome
            pass

        message = {
            "id": str(uuid.uuid4()),
            "name": "visitor",
            "type": "user_message",
            "output": visit.question,
            "createdAt": datetime.now(UTC).isoformat(),
        }
        visit.asked()
        await send("42", ["client_message", {"message": message}])
        text = ""
        while (event := await receive())[0] != "task_end":
            if event[0] in ("stream_start", "stream_token"):
                visit.saw_text()
                text += event[1]["output" if event[0] == "stream_start" else "token"]
        visit.ended(whole=text == visit.source)


async def visit_model(url, visit):
    """No server at all: Placard's model client, pulled on one frame clock as the server does."""
    request = ModelRequest([{"role": "user", "content": visit.question}])
    visit.asked()
    text = ""
    async for event in OpenAICompatibleModel(url, "", "stand-in").stream(request):
        if isinstance(event, Text):
            visit.saw_text()
            text += event.text
            await asyncio.sleep(FRAME_SECONDS - time.monotonic() % FRAME_SECONDS)
    visit.ended(whole=text == visit.source)


@asynccontextmanager
async def _browser(url, visit):
    class CountingSocket(socket.socket):
        def recv(self, size):
            data = super().recv(size)
            if not visit.duration:
                visit.bytes_received += len(data)
            return data

    connector = aiohttp.TCPConnector(socket_factory=lambda address: CountingSocket(*address[:3]))
    async with aiohttp.ClientSession(url, connector=connector, raise_for_status=True) as session:
        yield session


async def _text_frame(ws):
    frame = await ws.receive()
    if frame.type != aiohttp.WSMsgType.TEXT:
        raise BenchmarkError(f"The socket closed in the middle of a chat: {frame}")
    return frame.data


def _words(markup):
    return html.unescape(re.sub("<[^>]*>", " ", markup)).split()


@lru_cache
def _rendered_words(source):
    return _words(MarkdownIt().render(source))
