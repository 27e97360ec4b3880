"""Puts tool calls together from deltas, which each server cuts and labels in its own way."""

import json
import secrets
from dataclasses import dataclass
from typing import Any

import orjson

from agents.llm.interface import Failure, ModelError, ToolCall

MAX_CALLS = 32
MAX_CALL_CHARS = 65_536


def is_json_object(text: str) -> bool:
    try:
        return isinstance(orjson.loads(text), dict)
    except orjson.JSONDecodeError:
        return False


@dataclass(slots=True)
class _Call:
    index: int | None
    id: str = ""
    name: str = ""
    arguments: str = ""
    extra_content: Any = None  # Gemini's signature


class CallCollector:
    def __init__(self) -> None:
        self._calls: list[_Call] = []

    def add(self, delta: dict[str, Any]) -> None:
        function = delta.get("function") or {}
        call_id, name = str(delta.get("id") or ""), function.get("name") or ""
        arguments = function.get("arguments") or ""
        call = self._find(call_id, delta.get("index"), name) or self._start(delta.get("index"))
        call.id = call.id or call_id
        if name != call.name:  # some servers repeat it in every delta
            call.name += name
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
        call.extra_content = delta.get("extra_content") or call.extra_content
        if len(call.id) + len(call.name) + len(call.arguments) > MAX_CALL_CHARS:
            raise ModelError(Failure.LENGTH, f"A tool call is over {MAX_CALL_CHARS:,} characters.")

    def finish(self) -> tuple[list[ToolCall], dict[str, Any]]:
        """The calls, and by id the extra content that must go back with them."""
        calls = [call for call in self._calls if call.name or call.arguments]
        for call in calls:
            call.id = call.id or f"call_{secrets.token_hex(8)}"
        return (
            [ToolCall(id=call.id, name=call.name, arguments=call.arguments) for call in calls],
            {call.id: call.extra_content for call in calls if call.extra_content},
        )

    def _find(self, call_id: str, index: int | None, name: str) -> _Call | None:
        if call_id and (known := next((c for c in self._calls if c.id == call_id), None)):
            return known
        call = next((c for c in reversed(self._calls) if index in (None, c.index)), None)
        if call is None or (call_id and call.id):  # a new id is a new call, even on a used index
            return None
        if name and call.name and is_json_object(call.arguments):  # whole calls with no ids
            return None
        return call

    def _start(self, index: int | None) -> _Call:
        if len(self._calls) == MAX_CALLS:
            raise ModelError(Failure.VALIDATION, f"The answer has over {MAX_CALLS} tool calls.")
        self._calls.append(_Call(index))
        return self._calls[-1]
