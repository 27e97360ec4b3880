"""What a tool is, and how a model's call reaches one."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import orjson

from agents.llm.interface import ToolCall, ToolSpec

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ToolContext:
    language: str
    now: datetime
    location: tuple[float, float] | None = None  # the visitor's, which no model is ever given


@dataclass(frozen=True, slots=True)
class ToolResult:
    content: dict[str, Any]  # given to the model as JSON
    place_ids: Sequence[str] = ()  # the ids that it may now write in tags
    asks_for_location: bool = False  # the visitor is to be offered a button that shares it


class ToolError(Exception):
    """A call that cannot be answered. The model reads the text, and may try again."""


@dataclass(frozen=True, slots=True)
class Tool:
    spec: ToolSpec
    run: Callable[[dict[str, Any], ToolContext], ToolResult]  # blocking; may use the ORM


def call_tool(tools: Sequence[Tool], call: ToolCall, context: ToolContext) -> ToolResult:
    """Run one call. Whatever is wrong with it goes back to the model as an error result."""
    try:
        return _find(tools, call["name"]).run(_arguments(call), context)
    except ToolError as error:
        return ToolResult({"error": str(error)})
    except Exception:
        logger.exception("Tool %s failed", call["name"])
        return ToolResult({"error": "The tool failed. Tell the visitor to try again later."})


def _find(tools: Sequence[Tool], name: str) -> Tool:
    for tool in tools:
        if tool.spec.name == name:
            return tool
    raise ToolError(f"No such tool. Use one of: {', '.join(tool.spec.name for tool in tools)}.")


def _arguments(call: ToolCall) -> dict[str, Any]:
    try:
        arguments = orjson.loads(call["arguments"].strip() or "{}")
    except orjson.JSONDecodeError as error:
        raise ToolError(f"The arguments are not valid JSON: {error}") from error
    if not isinstance(arguments, dict):
        raise ToolError("The arguments must be a JSON object.")
    return arguments
