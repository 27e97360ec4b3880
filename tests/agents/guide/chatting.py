"""A conversation with the guide, through the real tools."""

import json
import re
from datetime import UTC, datetime

from asgiref.sync import async_to_sync

from agents.guide import Guide
from agents.language import detect_language
from agents.llm.interface import ModelRequest
from agents.tools import ToolContext, call_tool
from agents.tools.places import place_tools
from places.models import Place

FRIDAY_NOON = datetime(2027, 1, 8, 5, tzinfo=UTC)


@async_to_sync
async def answer(request):
    *pieces, finished = [event async for event in Guide().stream(request)]
    assert "".join(piece.text for piece in pieces) == finished.message["content"]
    return finished.message


class Chat:
    def __init__(self, location=None):
        self.location = location
        self.messages = []
        self.language = "en"

    def ask(self, text):
        self.language = detect_language(text, self.language)
        self.messages.append({"role": "user", "content": text})
        tools, context = place_tools(), ToolContext(self.language, FRIDAY_NOON, self.location)
        for _round in range(4):
            message = answer(ModelRequest(self.messages, [t.spec for t in tools], self.language))
            self.messages.append(message)
            if "tool_calls" not in message:
                return message["content"]
            for call in message["tool_calls"]:
                content = json.dumps(call_tool(tools, call, context).content)
                self.messages.append(
                    {"role": "tool", "tool_call_id": call["id"], "content": content}
                )
        raise AssertionError("The guide kept calling tools.")


def shown(reply):
    return [Place.objects.get(pk=pk) for pk in re.findall(r'<place id="(\w+)" />', reply)]
