"""Ways to run the client and look at what came of it."""

import asyncio
from dataclasses import dataclass, field

from agents.llm.interface import Finished, ModelError, ModelRequest, Text
from tests.standins.model import Raw, delta

KEY = "sk-test-0123456789abcdef"
QUESTION = {"role": "user", "content": "Phở ở đâu ngon?"}
DONE = Raw(b"data: [DONE]\n\n")


@dataclass
class Outcome:
    texts: list = field(default_factory=list)
    finished: Finished | None = None
    error: ModelError | None = None

    @property
    def text(self):
        return "".join(self.texts)

    @property
    def failure(self):
        return self.error and self.error.kind

    @property
    def message(self):
        assert self.finished, self.error
        return self.finished.message

    @property
    def calls(self):
        return [(call["name"], call["arguments"]) for call in self.message["tool_calls"]]


async def ask(model, *history, **options):
    request = ModelRequest([QUESTION, *history], **options)
    outcome = await drain(model.stream(request))
    outcome.usage = request.usage
    return outcome


async def drain(stream, pace=0):
    outcome = Outcome()
    try:
        async with asyncio.timeout(10):
            async for event in stream:
                if isinstance(event, Text):
                    outcome.texts.append(event.text)
                    await asyncio.sleep(pace)
                else:
                    outcome.finished = event
    except ModelError as error:
        outcome.error = error
    return outcome


async def until(condition):
    async with asyncio.timeout(5):
        while not condition():  # noqa: ASYNC110 (another thread makes it true)
            await asyncio.sleep(0.002)


def call_delta(name=None, arguments=None, **labels):
    return Raw(delta(tool_calls=[{**labels, "function": {"name": name, "arguments": arguments}}]))


def with_results(message):
    """An assistant message, and a result for each of its calls."""
    results = [
        {"role": "tool", "tool_call_id": call["id"], "content": "{}"}
        for call in message.get("tool_calls", ())
    ]
    return [message, *results]
