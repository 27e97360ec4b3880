"""What the guide can tell of a conversation from the model's context, its only memory."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import orjson

from agents.llm.interface import ChatMessage, ToolCall

_TAG = re.compile(r'<place id="([^"]+)" />')
_CARD = re.compile(rf"^{_TAG.pattern}$", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Lookup:
    tool: str
    arguments: dict[str, Any]
    result: dict[str, Any]

    @property
    def places(self) -> list[dict[str, Any]]:
        return self.result.get("places", [])

    @property
    def awaits_location(self) -> bool:
        """Places from just anywhere are no answer to "near me", unless there is only one."""
        is_choice = len(self.places) > 1 or "next_offset" in self.result
        is_anywhere = "in" not in self.result.get("understood", {})
        return is_choice and is_anywhere and "location" in self.result.get("not_honoured", {})

    @property
    def is_worth_continuing(self) -> bool:
        """Sushi that one city lacks may be found in the next. Words that meant nothing will not."""
        understood = self.result.get("understood", {}).keys()
        return bool(self.places or understood & {"category", "kind", "serving", "in", "near"})


@dataclass(slots=True)
class Memory:
    question: str = ""
    lookups: list[Lookup] = field(default_factory=list)  # made for this question so far
    previous_question: str = ""
    previous_lookups: list[Lookup] = field(default_factory=list)
    last_search: Lookup | None = None  # the latest that a follow-up could build on
    last_list: Lookup | None = None  # the latest that found places
    listed: list[str] = field(default_factory=list)  # the ids of the latest list of cards
    focus: list[str] = field(default_factory=list)  # the ids that "it" or "they" would mean
    known: dict[str, dict[str, Any]] = field(default_factory=dict)  # search results, by id

    @property
    def is_repeating(self) -> bool:
        """Search read nothing in the question, and only ran the last one again."""
        latest = self.lookups[-1]
        if latest.arguments.keys() & {"offset", "max_price"}:
            return False
        # The visitor may have shared their location since.
        was_answered = self.last_search is not None and not self.last_search.awaits_location
        return was_answered and "same_as_previous_query" in latest.result


def recall(messages: Sequence[ChatMessage]) -> Memory:
    memory = Memory()
    calls: dict[str, ToolCall] = {}
    for message in messages:
        if message["role"] == "user":
            memory.previous_question, memory.question = memory.question, message["content"]
            memory.previous_lookups, memory.lookups = memory.lookups, []
        elif message["role"] == "tool" and (call := calls.get(message["tool_call_id"])):
            lookup = Lookup(call["name"], _object(call["arguments"]), _object(message["content"]))
            memory.lookups.append(lookup)
            memory.known |= {place["id"]: place for place in lookup.places}
        elif message["role"] == "assistant" and message.get("tool_calls"):
            calls = {call["id"]: call for call in message["tool_calls"]}
        elif message["role"] == "assistant":
            _note_reply(memory, message["content"])
    return memory


def _note_reply(memory: Memory, reply: str) -> None:
    memory.focus = list(dict.fromkeys(_TAG.findall(reply))) or memory.focus
    memory.listed = _CARD.findall(reply) or memory.listed
    if memory.lookups and memory.lookups[-1].is_worth_continuing and not memory.is_repeating:
        memory.last_search = memory.lookups[-1]
        if memory.last_search.places:
            memory.last_list = memory.last_search


def _object(text: str) -> dict[str, Any]:
    """Earlier turns may be a real model's, whose arguments can be anything."""
    try:
        value = orjson.loads(text)
    except orjson.JSONDecodeError:
        return {}
    return value if isinstance(value, dict) else {}
