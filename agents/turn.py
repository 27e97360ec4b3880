"""One turn: the agent answers a visitor, calling tools on the way."""

from collections.abc import AsyncGenerator, Callable, Mapping, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field
from typing import Any

import orjson
from django.utils import translation
from django.utils.translation import gettext as _

from agents.history import NO_QUESTION, Exchange, trimmed
from agents.links import vouched_urls
from agents.llm.fallback import Fallback
from agents.llm.interface import (
    ChatMessage,
    Failure,
    Finished,
    Model,
    ModelError,
    ModelRequest,
    Text,
    ToolCall,
    Usage,
)
from agents.placeholders import in_prompt, names_in
from agents.prompt import situation, system_prompt
from agents.releases import LoadedRelease
from agents.toolbox import Toolbox
from agents.tools import Effect, Outcome, ToolResult, call_of

MAX_TOOL_ROUNDS = 5
MAX_CALLS_A_ROUND = 8


@dataclass(frozen=True, slots=True)
class ToolStarted:
    name: str


@dataclass(frozen=True, slots=True)
class PlacesGiven:
    """The conversation may now show these places."""

    ids: Sequence[str]


@dataclass(frozen=True, slots=True)
class LinksLimited:
    """From here on, no other link off the allowlist is live."""

    urls: frozenset[str]


TurnEvent = Text | ToolStarted | PlacesGiven | LinksLimited
Events = AsyncGenerator[TurnEvent, None]


@dataclass(frozen=True, slots=True)
class Decided:
    """The visitor has answered an action's card, and this is what came of it."""

    effect: Effect
    outcome: Outcome
    text: str  # what they are told


@dataclass(slots=True)
class Turn:
    release: LoadedRelease
    model: Model
    toolbox: Toolbox
    question: str  # empty if a cue began the turn
    # Why there is a reply, if not to answer the question: {"kind": …}.
    cue: Mapping[str, Any] = field(default_factory=dict)
    history: Sequence[Exchange] = ()
    shown_places: Sequence[tuple[str, str]] = ()  # ids and names, in the order shown
    actions: Sequence[Mapping[str, Any]] = ()  # the conversation's latest, for the model
    decided: Decided | None = None
    is_with_staff: bool = False  # so only fixed words may be said

    steps: list[ChatMessage] = field(default_factory=list, init=False)
    usage: Usage = field(default_factory=Usage, init=False)
    has_written: bool = field(default=False, init=False)

    @property
    def language(self) -> str:
        return self.toolbox.context.language

    async def events(self) -> Events:
        """Ends normally only when the answer is whole. Closing it stops the model and the tools."""
        if self.cue.get("kind") == "notice":
            for event in self.say(self.cue["text"], self.cue.get("place_ids", ())):
                yield event
            return
        async with aclosing(self._report(self.decided) if self.decided else self.ask()) as events:
            async for event in events:
                yield event

    def say(self, source: str, place_ids: Sequence[str] = ()) -> list[TurnEvent]:
        """Add words that are not the model's."""
        if self.steps and self.steps[-1].keys() == {"role", "content"}:
            self.steps[-1]["content"] += f"\n\n{source}"
        else:
            self.steps.append({"role": "assistant", "content": source})
        return [*([PlacesGiven(place_ids)] if place_ids else []), self._paragraph(source)]

    async def ask(
        self, brief: str = "", preface: str = "", is_done: Callable[[], bool] = lambda: False
    ) -> Events:
        """The model answers. A proposed action ends it, so that a "yes" can mean only that.

        A scene adds its `brief` to the prompt, has its `preface` said first, and can end it early.
        """
        if preface:
            # Not as a step: providers take a last message of the assistant's as one to continue.
            yield self._paragraph(preface)
            brief += f"\n\nYour reply has already begun with these words: {in_prompt(preface)}"
        history = trimmed(self.history)
        asked: ChatMessage = {"role": "user", "content": self.question or NO_QUESTION}
        specs = [tool.spec for tool in self.toolbox.tools]
        variables = self.toolbox.context.variables
        for rounds_used in range(MAX_TOOL_ROUNDS + 1):
            may_call_tools = rounds_used < MAX_TOOL_ROUNDS
            messages = [self._system_message(history, brief), *history, asked, *self.steps]
            if variables.state.get("is_personal"):
                yield LinksLimited(self.release.urls | vouched_urls(messages, variables))
            request = ModelRequest(messages, specs, self.language, may_call_tools, self.usage)
            finished, is_first = None, True
            async with aclosing(self.model.stream(request)) as answer:
                async for event in answer:
                    if isinstance(event, Finished):
                        finished = event
                    else:
                        yield self._paragraph(event.text) if is_first else event
                        is_first = False
            assert finished, "a model ends with Finished or an error"
            self.steps.append(finished.message)
            if not finished.message.get("tool_calls"):
                return
            if may_call_tools:
                async for tool_event in self._call_tools(finished.message["tool_calls"]):
                    yield tool_event
            if is_done() or self.toolbox.calls_staff:
                return
            if self.toolbox.proposal:
                with translation.override(self.language):
                    request_to_confirm = self.say(_("Please check these details, then confirm."))
                yield request_to_confirm[0]
                return
        raise ModelError(Failure.VALIDATION, "The model kept calling tools without answering.")

    def trace(self) -> list[dict[str, Any]]:
        """What happened, in order, for staff."""
        entries = list(self.toolbox.trace)
        if isinstance(self.model, Fallback) and self.model.failure:
            entries.append({"kind": "backup", "reason": str(self.model.failure)})
        if self.usage != Usage():
            spent = {"input": self.usage.input_tokens, "output": self.usage.output_tokens}
            entries.append({"kind": "tokens", **spent})
        return entries

    async def _report(self, decided: Decided) -> Events:
        """The outcome is told in fixed words. The model adds only what a service answered."""
        call = call_of(decided.effect.tool, decided.effect.arguments)
        result = self.toolbox.take_outcome(call, decided.effect, decided.outcome)
        has_news = decided.outcome.status == "done" and decided.outcome.response is not None
        if self.is_with_staff or not has_news:
            yield self.say(decided.text)[0]
            return
        yield self._paragraph(decided.text)
        self.steps.append({"role": "assistant", "content": decided.text, "tool_calls": [call]})
        self._add_result(call, result)
        has_added = False
        try:
            async with aclosing(self.ask()) as events:
                async for event in events:
                    has_added |= isinstance(event, Text)
                    yield event
        except ModelError as error:
            if has_added:
                raise
            # The fixed words are a whole answer, and a failure would have the visitor try again.
            self.steps = [{"role": "assistant", "content": decided.text}]
            self.toolbox.trace.append({"kind": "error", "error": str(error)})

    def _paragraph(self, text: str) -> Text:
        separator, self.has_written = "\n\n" if self.has_written else "", True
        return Text(separator + text)

    def _system_message(self, history: Sequence[ChatMessage], brief: str) -> ChatMessage:
        """Made for each round, since a tool may have changed a variable."""
        design, context = self.release.design, self.toolbox.context
        replies = "".join(m["content"] for m in history if m["role"] == "assistant")
        forgotten = any(place_id not in replies for place_id, _name in self.shown_places)
        now = situation(
            self.language,
            context.now,
            is_language_fixed=bool(context.variables.fixed_language(design.language)),
            shown_earlier=self.shown_places if forgotten else (),
            actions=self.actions,
            follows_handoff=any(exchange.is_handoff for exchange in self.history),
        )
        now = f"{brief}\n\n{now}".strip()
        readable = context.variables.readable()
        values = {name: readable.get(name) for name in names_in(design.prompt)}
        # The rest is in the release, so this is enough to write the prompt out again.
        entry = {"kind": "prompt", "values": values, "situation": now}
        if entry not in self.toolbox.trace:
            self.toolbox.trace.append(entry)
        content = system_prompt(design, self.release.cards_prompt, values, now)
        return {"role": "system", "content": content}

    async def _call_tools(self, calls: Sequence[ToolCall]) -> Events:
        known = {tool.spec.name for tool in self.toolbox.tools}
        for number, call in enumerate(calls):
            if number < MAX_CALLS_A_ROUND:
                if call["name"] in known:
                    yield ToolStarted(call["name"])
                result = await self.toolbox.use(call)
            else:
                result = ToolResult({"error": "Too many calls at once."})
            self._add_result(call, result)
            if result.place_ids:
                yield PlacesGiven(result.place_ids)

    def _add_result(self, call: ToolCall, result: ToolResult) -> None:
        content = orjson.dumps(result.content).decode()
        self.steps.append({"role": "tool", "tool_call_id": call["id"], "content": content})
