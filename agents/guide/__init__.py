"""The rule-based guide that answers when no model is configured.

It is a model like any other: it sees only the context, calls the same tools, writes the same tags.
"""

from collections.abc import AsyncGenerator

from agents.guide.memory import recall
from agents.guide.rules import next_step
from agents.guide.voice import Voice
from agents.llm.interface import Finished, ModelRequest, Text
from agents.tools import call_of


class Guide:
    async def stream(self, request: ModelRequest) -> AsyncGenerator[Text | Finished, None]:
        voice = Voice(request.language)
        memory = recall(request.messages)
        if memory.lookups and memory.lookups[-1].tool not in ("search_places", "get_place"):
            yield Finished({"role": "assistant", "content": ""})  # it has nothing to add
            return
        step = next_step(memory, voice)
        if not isinstance(step, str):
            offered = {tool.name for tool in request.tools} if request.may_call_tools else set()
            if all(call.tool in offered for call in step):
                calls = [call_of(tool, arguments) for tool, arguments in step]
                yield Finished({"role": "assistant", "content": "", "tool_calls": calls})
                return
            step = voice.say("failed")
        for at, paragraph in enumerate(step.split("\n\n")):
            yield Text(f"\n\n{paragraph}" if at else paragraph)
        yield Finished({"role": "assistant", "content": step})
