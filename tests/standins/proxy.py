"""A loopback proxy that misbehaves on request, as mobile networks and middleboxes do.

    with FaultyProxy(server_port) as proxy:
        proxy.drop("delta")
        page.goto(proxy.url)

It passes bytes through unchanged, and reads the JSON frames of WebSockets in both directions.
It has its own thread.
"""

import asyncio
import contextlib
import json
import threading
from dataclasses import dataclass, field

TEXT_FRAME = 0x81


@dataclass(eq=False)
class _Link:
    """One client connection and its twin to the server."""

    silent: bool
    writers: list = field(default_factory=list)

    def close(self):
        for writer in self.writers:
            writer.close()


@dataclass
class _Fault:
    fields: dict
    copies: int
    answer: object = None  # frame -> the frame to send back in place of passing it on


class FaultyProxy:
    def __init__(self, upstream_port):
        self.upgrades = "pass"  # or "refuse" or "hang"
        self.from_client = []  # WebSocket frames, before any fault
        self.from_server = []
        self._upstream_port = upstream_port
        self._network = "up"
        self._links = set()
        self._faults = []

    def cut(self):
        """Close every connection, and each new one until `restore`."""
        self._network = "down"
        self._run(self._close_links())

    def go_silent(self):
        """Swallow all traffic and close nothing. These connections never recover."""
        self._network = "silent"
        for link in list(self._links):
            link.silent = True

    def restore(self):
        """Let new connections through again."""
        self._network = "up"

    def drop(self, frame_type, **fields):
        """Lose the next frame of this type with these fields, in either direction."""
        self._faults.append(_Fault({"type": frame_type, **fields}, copies=0))

    def duplicate(self, frame_type, **fields):
        self._faults.append(_Fault({"type": frame_type, **fields}, copies=2))

    def refuse_send(self, **error):
        """Answer the next `send` with this refusal, in the server's place."""

        def refusal(frame):
            return {"type": "error", "request_id": frame["request_id"], "error": error}

        self._faults.append(_Fault({"type": "send"}, copies=0, answer=refusal))

    def sent(self, frame_type):
        return [frame for frame in self.from_client if frame["type"] == frame_type]

    def received(self, frame_type):
        return [frame for frame in self.from_server if frame["type"] == frame_type]

    def __enter__(self):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    def __exit__(self, *exc_info):
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _close_links(self):
        for link in self._links:
            link.close()

    async def _shut_down(self):
        self._network = "down"
        self._server.close()
        # A connection that was just accepted starts its task a turn later.
        while tasks := asyncio.all_tasks() - {asyncio.current_task()}:
            await self._close_links()
            await asyncio.wait(tasks, timeout=0.05)

    async def _serve(self, reader, writer):
        link = _Link(silent=self._network == "silent", writers=[writer])
        self._links.add(link)
        if self._network != "down":
            with contextlib.suppress(OSError, EOFError):
                await self._relay(link, reader, writer)
        link.close()
        self._links.remove(link)

    async def _relay(self, link, from_client, to_client):
        head = await from_client.readuntil(b"\r\n\r\n")
        is_upgrade = b"upgrade: websocket" in head.lower()
        if link.silent or (is_upgrade and self.upgrades == "hang"):
            await from_client.read()
            return
        if is_upgrade and self.upgrades == "refuse":
            to_client.write(b"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n")
            return

        from_server, to_server = await asyncio.open_connection("127.0.0.1", self._upstream_port)
        link.writers.append(to_server)
        # Without extensions, frames are not compressed.
        to_server.write(head.replace(b"Sec-WebSocket-Extensions:", b"X-Ignored:"))
        if is_upgrade:
            head = await from_server.readuntil(b"\r\n\r\n")
            to_client.write(head)
        if head.startswith(b"HTTP/1.1 101"):
            up = self._copy_frames(link, from_client, to_server, to_client, self.from_client)
            down = self._copy_frames(link, from_server, to_client, to_server, self.from_server)
        else:
            up = _copy_bytes(link, from_client, to_server)
            down = _copy_bytes(link, from_server, to_client)
        await asyncio.gather(_close_after(up, link), _close_after(down, link))

    async def _copy_frames(self, link, reader, onward, back, log):
        while True:
            raw, payload = await _read_frame(reader)
            if link.silent:
                continue
            copies = 1
            if raw[0] == TEXT_FRAME:
                frame = json.loads(payload)
                if fault := self._take_fault(frame):
                    copies = fault.copies
                    if fault.answer:
                        back.write(_server_frame(fault.answer(frame)))
                log.append(frame)
            onward.write(raw * copies)

    def _take_fault(self, frame):
        for fault in self._faults:
            if all(frame.get(name) == value for name, value in fault.fields.items()):
                self._faults.remove(fault)
                return fault
        return None


async def _close_after(copying, link):
    with contextlib.suppress(OSError, EOFError):
        await copying
    if not link.silent:
        link.close()


async def _copy_bytes(link, reader, writer):
    while data := await reader.read(2**16):
        if not link.silent:
            writer.write(data)


async def _read_frame(reader):
    """One WebSocket frame as it came, and its payload (RFC 6455, section 5.2)."""
    head = await reader.readexactly(2)
    length = head[1] & 0x7F
    long_length = await reader.readexactly({126: 2, 127: 8}.get(length, 0))
    mask = await reader.readexactly(4 if head[1] & 0x80 else 0)
    body = await reader.readexactly(int.from_bytes(long_length) or length)
    payload = bytes(byte ^ mask[i % 4] for i, byte in enumerate(body)) if mask else body
    return head + long_length + mask + body, payload


def _server_frame(frame):
    payload = json.dumps(frame).encode()
    size = len(payload)
    length = bytes([size]) if size < 126 else bytes([126]) + size.to_bytes(2)
    return bytes([TEXT_FRAME]) + length + payload
