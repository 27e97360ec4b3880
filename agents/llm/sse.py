"""Server-sent events: bytes in, cut anywhere; JSON values out."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterator
from typing import Any

import orjson

from agents.llm.interface import Failure, ModelError

MAX_EVENT_BYTES = 2**20  # a whole answer sent as one event fits many times over


class EventDecoder:
    def __init__(self) -> None:
        self.done = False  # `[DONE]` has come
        self._line = bytearray()  # not ended yet
        self._event = bytearray()  # data lines that are not JSON each alone

    def feed(self, data: bytes) -> Iterator[Any]:
        for line in self._whole_lines(data):
            if not line:
                if self._event:
                    yield self._end_event()
                continue
            field, _, value = line.partition(b":")
            if field == b"data" or field == BOM_UTF8 + b"data":
                try:
                    # Nearly every event is one line, so it need not wait for the blank one.
                    event = orjson.loads(b"" if self._event else value)
                except orjson.JSONDecodeError:
                    if value.strip() == b"[DONE]":
                        self.done = True
                        return
                    self._event += value.strip()
                    self._check_size(self._event)
                else:
                    yield event
            elif field == b"error":  # llama.cpp before September 2025
                self._event += b'{"error":%b}' % value
                yield self._end_event()
        self._check_size(self._line)

    def _whole_lines(self, data: bytes) -> list[bytes]:
        # A final CR may be half of a CRLF, so it waits for the next byte.
        end = max(data.rfind(b"\n"), data.rfind(b"\r", 0, -1)) + 1
        if not end:
            self._line += data
            return []
        lines = (bytes(self._line) + data[:end]).splitlines()
        self._line[:] = data[end:]
        return lines

    def _end_event(self) -> Any:
        text = self._event.decode(errors="replace")
        self._event.clear()
        try:
            return json.loads(text, strict=False)  # unlike orjson, takes half a surrogate pair
        except (ValueError, RecursionError):
            # Skipping it could pass off a reply with a hole in it as whole.
            raise ModelError(Failure.PROVIDER, f"An event is not JSON: {text}") from None

    @staticmethod
    def _check_size(unfinished: bytearray) -> None:
        if len(unfinished) > MAX_EVENT_BYTES:
            raise ModelError(Failure.PROVIDER, f"An event is over {MAX_EVENT_BYTES:,} bytes.")
