"""The rule-based guide that answers when no model is configured."""

import json
from collections.abc import AsyncGenerator

from agents.llm.interface import Finished, ModelRequest, Text, ToolCall


class Guide:
    async def stream(self, request: ModelRequest) -> AsyncGenerator[Text | Finished, None]:
        last = request.messages[-1]
        if last["role"] == "user":
            arguments = json.dumps({"query": last["content"]})
            call = ToolCall(id="search", name="search_places", arguments=arguments)
            yield Finished({"role": "assistant", "content": "", "tool_calls": [call]})
            return
        places = json.loads(last["content"]).get("places", [])
        tags = "\n".join(f'<place id="{place["id"]}" />' for place in places)
        text = f"Here is what I found:\n\n{tags}" if places else "I found nothing."
        yield Text(text)
        yield Finished({"role": "assistant", "content": text})
