"""One turn: the model answers a visitor, calling tools on the way."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from datetime import datetime

import orjson
from django.conf import settings
from django.utils import timezone

from agents import database
from agents.guide import Guide
from agents.history import Exchange, trimmed
from agents.llm.interface import (
    ChatMessage,
    Failure,
    Finished,
    Model,
    ModelError,
    ModelRequest,
    Text,
    Usage,
)
from agents.llm.openai import OpenAICompatibleModel
from agents.prompt import system_prompt
from agents.tools import Tool, ToolContext, ToolResult, call_tool

MAX_TOOL_ROUNDS = 5
MAX_CALLS_A_ROUND = 8


@dataclass(frozen=True, slots=True)
class ToolStarted:
    name: str


@dataclass(frozen=True, slots=True)
class PlacesGiven:
    """The conversation may now show these places."""

    ids: Sequence[str]


TurnEvent = Text | ToolStarted | PlacesGiven


def uses_builtin_guide() -> bool:
    return not settings.LLM_BASE_URL


def default_model() -> Model:
    if uses_builtin_guide():
        return Guide()
    return OpenAICompatibleModel(
        settings.LLM_BASE_URL,
        settings.LLM_API_KEY,
        settings.LLM_MODEL,
        max_output_tokens=settings.LLM_MAX_TOKENS,
        idle_timeout=settings.LLM_IDLE_SECONDS,
    )


@dataclass(slots=True)
class Turn:
    model: Model
    tools: Sequence[Tool]
    prompt: str
    question: str
    language: str
    history: Sequence[Exchange] = ()
    shown_places: Sequence[tuple[str, str]] = ()  # ids and names, in the order shown
    now: datetime = field(default_factory=timezone.localtime)
    # The visitor's position: for tools, never for the model or a log.
    location: tuple[float, float] | None = field(default=None, repr=False)

    asks_for_location: bool = field(default=False, init=False)
    steps: list[ChatMessage] = field(default_factory=list, init=False)
    usage: Usage = field(default_factory=Usage, init=False)

    async def events(self) -> AsyncGenerator[TurnEvent, None]:
        """Ends normally only when the answer is whole. Closing it stops the model and the tools."""
        context = self._context()
        specs = [tool.spec for tool in self.tools]
        wrote_text = False
        for rounds_used in range(MAX_TOOL_ROUNDS + 1):
            may_call_tools = rounds_used < MAX_TOOL_ROUNDS
            messages = [*context, *self.steps]
            request = ModelRequest(messages, specs, self.language, may_call_tools, self.usage)
            separator = "\n\n" if wrote_text else ""
            finished = None
            async with aclosing(self.model.stream(request)) as answer:
                async for event in answer:
                    if isinstance(event, Finished):
                        finished = event
                    else:
                        wrote_text = True
                        yield Text(separator + event.text) if separator else event
                        separator = ""
            assert finished, "a model ends with Finished or an error"
            self.steps.append(finished.message)
            if not finished.message.get("tool_calls"):
                return
            if may_call_tools:
                async for tool_event in self._call_tools(finished.message):
                    yield tool_event
        raise ModelError(Failure.VALIDATION, "The model kept calling tools without answering.")

    def _context(self) -> list[ChatMessage]:
        history = trimmed(self.history)
        replies = "".join(m["content"] for m in history if m["role"] == "assistant")
        forgotten = any(place_id not in replies for place_id, _name in self.shown_places)
        prompt = system_prompt(
            self.prompt, self.language, self.now, self.shown_places if forgotten else ()
        )
        return [
            {"role": "system", "content": prompt},
            *history,
            {"role": "user", "content": self.question},
        ]

    async def _call_tools(self, message: ChatMessage) -> AsyncGenerator[TurnEvent, None]:
        context = ToolContext(self.language, self.now, self.location)
        known = {tool.spec.name for tool in self.tools}
        for number, call in enumerate(message["tool_calls"]):
            if number < MAX_CALLS_A_ROUND:
                if call["name"] in known:
                    yield ToolStarted(call["name"])
                result = await database.read(call_tool, self.tools, call, context)
            else:
                result = ToolResult({"error": "Too many calls at once."})
            content = orjson.dumps(result.content).decode()
            self.steps.append({"role": "tool", "tool_call_id": call["id"], "content": content})
            self.asks_for_location |= result.asks_for_location
            if result.place_ids:
                yield PlacesGiven(result.place_ids)
