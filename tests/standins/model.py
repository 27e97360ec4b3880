"""A chat-completions server on loopback that plays scripts.

    with ModelStandIn() as model:
        model.reply(CallTool("search_places", {"query": "phở"}))
        model.reply("Try ", gate := Gate(), "this one.")

A script is any iterable of steps, where a `str` is one chunk of content. One with no ending of
its own finishes cleanly. The server has its own thread, so sync and async tests can both use it.
"""

import asyncio
import itertools
import json
import threading
from collections import deque
from concurrent.futures import Future
from dataclasses import dataclass, field

from aiohttp import web

USAGE = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}


@dataclass(frozen=True)
class Pause:
    seconds: float


class Gate:
    """Holds a response until the test opens it."""

    def __init__(self):
        self._reached = threading.Event()
        self._opened = Future()
        self._opened.set_running_or_notify_cancel()  # so that a hang-up cannot cancel it

    def open(self):
        if not self._opened.done():
            self._opened.set_result(None)

    def wait_reached(self, timeout=10):
        """Blocks. An async test whose own loop makes the request runs it in `to_thread`."""
        assert self._reached.wait(timeout), "no response reached the gate"

    async def hold(self):
        self._reached.set()
        await asyncio.wrap_future(self._opened)


@dataclass(frozen=True)
class CallTool:
    name: str
    arguments: dict | str  # a string is sent as it is, valid JSON or not


@dataclass(frozen=True)
class Finish:
    """The finish reason, the usage chunk and `[DONE]`."""

    reason: str


class Drop:
    """Closes the connection in the middle of the body."""


class EndBody:
    """Ends the HTTP body properly, and adds nothing to the stream."""


@dataclass(frozen=True)
class Raw:
    """Bytes as they are, or a dict as one event."""

    data: bytes | dict


@dataclass(frozen=True)
class HttpError:
    """An answer that is not a stream. Only pauses and gates may come before it."""

    status: int
    body: bytes | str | dict | list = ""
    headers: dict = field(default_factory=dict)


def delta(finish_reason=None, **fields):
    """One chunk with these fields in its delta."""
    return _chunk(choices=[{"index": 0, "delta": fields, "finish_reason": finish_reason}])


class ModelStandIn:
    def __init__(self, port=0, ssl_context=None):
        self._port = port
        self._ssl_context = ssl_context
        self._call_numbers = itertools.count(1)
        self.reset()

    def reset(self):
        self.requests = []  # JSON bodies
        self.headers = []  # of each request
        self.client_ports = []  # of each request: the same port is the same connection
        self.responder = None  # body -> steps, for requests with no queued script
        self.closed_early = 0
        self._scripts = deque()

    def reply(self, *steps):
        self._scripts.append(steps)

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()
        return self

    def __exit__(self, *exc_info):
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    async def _start(self):
        app = web.Application(client_max_size=64 * 2**20)
        app.router.add_post("/v1/chat/completions", self._answer)
        self._runner = web.AppRunner(
            app, handler_cancellation=True, shutdown_timeout=0.01, access_log=None
        )
        await self._runner.setup()
        await web.TCPSite(
            self._runner, "127.0.0.1", self._port, ssl_context=self._ssl_context, backlog=1024
        ).start()
        scheme = "https" if self._ssl_context else "http"
        self.url = f"{scheme}://127.0.0.1:{self._runner.addresses[0][1]}/v1"

    async def _answer(self, request):
        body = await request.json()
        self.headers.append(request.headers)
        self.client_ports.append(request.transport.get_extra_info("peername")[1])
        self.requests.append(body)
        if problem := _history_problem(body["messages"]):
            return _refusal(HttpError(400, {"error": {"message": problem}}))
        if self._scripts:
            steps = self._scripts.popleft()
        elif self.responder:
            steps = self.responder(body)
        else:
            return _refusal(HttpError(400, {"error": {"message": "No reply was scripted."}}))

        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        try:
            return await self._play(steps, request, response)
        except ConnectionError:
            self.closed_early += 1
            return response
        except asyncio.CancelledError:
            self.closed_early += 1
            raise

    async def _play(self, steps, request, response):
        async def send(*events):
            await response.prepare(request)
            await response.write(b"".join(map(_encode, events)))

        reason = "stop"
        indexes = itertools.count()
        for step in steps:
            match step:
                case str():
                    await send(delta(content=step))
                case Pause(seconds):
                    await asyncio.sleep(seconds)
                case Gate():
                    await step.hold()
                case CallTool():
                    reason = "tool_calls"
                    await send(*_call_chunks(step, next(indexes), next(self._call_numbers)))
                case Raw(data):
                    await send(data)
                case Finish(reason):
                    break
                case Drop():
                    await response.prepare(request)
                    request.transport.close()
                    return response
                case EndBody():
                    return response
                case HttpError():
                    return _refusal(step)
                case _:
                    raise TypeError(f"{step!r} is not a step")
        await response.prepare(request)
        ending = (delta(reason), _chunk(choices=[], usage=USAGE), b"data: [DONE]\n\n")
        await response.write_eof(b"".join(map(_encode, ending)))
        return response


def _chunk(**fields):
    return {
        "id": "chatcmpl-9f3c1b7e5a2d4c68b0e1",
        "object": "chat.completion.chunk",
        "created": 1_800_000_000,
        "model": "stand-in",
        **fields,
    }


def _call_chunks(call, index, number):
    arguments = call.arguments if isinstance(call.arguments, str) else json.dumps(call.arguments)
    opening = {"id": f"call_{number}", "type": "function", "function": {"name": call.name}}
    yield delta(tool_calls=[{"index": index, **opening}])
    middle = len(arguments) // 2
    for piece in (arguments[:middle], arguments[middle:]):
        yield delta(tool_calls=[{"index": index, "function": {"arguments": piece}}])


def _encode(event):
    if isinstance(event, bytes):
        return event
    # A lone surrogate becomes its JSON escape, as a server written in JavaScript would send it.
    return f"data: {json.dumps(event, ensure_ascii=False)}\n\n".encode(errors="backslashreplace")


def _refusal(error):
    if isinstance(error.body, dict | list):
        return web.json_response(error.body, status=error.status, headers=error.headers)
    return web.Response(body=error.body, status=error.status, headers=error.headers)


def _history_problem(messages):
    """Why a strict server would refuse these messages, if it would."""
    unanswered = set()
    for message in messages:
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered:
                return "A tool message must answer a call of the assistant message before it."
            unanswered.remove(message["tool_call_id"])
            continue
        if unanswered:
            break
        for call in message.get("tool_calls", ()):
            unanswered.add(call["id"])
            try:
                json.loads(call["function"]["arguments"]).keys()
            except (ValueError, AttributeError):
                return "The arguments of a tool call must be a JSON object."
    return f"These tool calls have no result: {sorted(unanswered)}" if unanswered else None
