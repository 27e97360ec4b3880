"""The body of a chat-completions request."""

import re
from typing import Any

import orjson

from agents.llm.calls import is_json_object
from agents.llm.endpoint import Endpoint
from agents.llm.interface import ChatMessage, ModelRequest, ToolCall, ToolSpec
from agents.llm.storable import storable

_DEEPSEEK = "api.deepseek.com"
_GEMINI = "generativelanguage.googleapis.com"
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def limit_field_for(host: str) -> str:
    """OpenAI's reasoning models refuse `max_tokens`, and Ollama reads nothing else."""
    on_openai = host.endswith(("api.openai.com", ".openai.azure.com"))
    return "max_completion_tokens" if on_openai else "max_tokens"


def encode_request(request: ModelRequest, endpoint: Endpoint, limit: dict[str, int]) -> bytes:
    body = {
        "model": endpoint.model,
        "messages": [_message(message, endpoint) for message in request.messages if _says(message)],
        "stream": True,
        "stream_options": {"include_usage": True},
        **limit,
    }
    # Ollama ignores `tool_choice`, so the one way to forbid tools everywhere is to offer none.
    if request.tools and request.may_call_tools:
        body["tools"] = [_tool(tool) for tool in request.tools]
    try:
        return orjson.dumps(body)
    except orjson.JSONEncodeError:  # a lone surrogate
        return orjson.dumps(storable(body))


def _tool(tool: ToolSpec) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.parameters}
    return {"type": "function", "function": function}


def _says(message: ChatMessage) -> bool:
    """A model may end a turn with an empty answer, which some servers refuse to be sent."""
    return message["role"] != "assistant" or bool(message["content"] or message.get("tool_calls"))


def _message(message: ChatMessage, endpoint: Endpoint) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": message["role"], "content": message["content"]}
    if "tool_call_id" in message:
        sent["tool_call_id"] = message["tool_call_id"]
    if message["role"] != "assistant":
        return sent

    state = message.get("provider_state", {})
    if state.get("provider") != endpoint.provider:
        state = {}
    sent |= state.get("fields", {})
    if calls := message.get("tool_calls"):
        sent["content"] = message["content"] or None
        sent["tool_calls"] = [_call(call, state.get("extra_content", {})) for call in calls]
        # These two refuse calls that another model made, unless they are marked so.
        if endpoint.host == _GEMINI:
            sent["tool_calls"][0].setdefault("extra_content", _UNSIGNED)
        elif endpoint.host == _DEEPSEEK:
            sent.setdefault("reasoning_content", "")
    return sent


def _call(call: ToolCall, extra_content: dict[str, Any]) -> dict[str, Any]:
    # Strict servers check the history too. The call's result tells the model what was wrong.
    function = {
        "name": re.sub("[^A-Za-z0-9_-]", "_", call["name"][:64]) or "unnamed",
        "arguments": call["arguments"] if is_json_object(call["arguments"]) else "{}",
    }
    sent = {"id": call["id"], "type": "function", "function": function}
    if call["id"] in extra_content:
        sent["extra_content"] = extra_content[call["id"]]
    return sent
