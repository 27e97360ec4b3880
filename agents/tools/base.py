"""What a tool is, and how a model's call reaches one."""

import json
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

import orjson
from django.utils import translation
from django.utils.translation import gettext as _

from agents.expressions import EvaluationError, parse
from agents.llm.interface import ToolCall, ToolSpec
from agents.tools.effects import Effect
from agents.values import ValueType, as_text, as_type
from agents.variables import Variables
from places.ids import random_id

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class ToolContext:
    language: str
    now: datetime
    location: tuple[float, float] | None = None  # the visitor's, which no model is ever given
    variables: Variables = field(default_factory=Variables)


@dataclass(frozen=True, slots=True)
class ToolResult:
    content: dict[str, Any]  # given to the model as JSON
    place_ids: Sequence[str] = ()  # the ids that it may now write in tags
    asks_for_location: bool = False  # the visitor is to be offered a button that shares it
    calls_staff: bool = False
    effect: Effect | None = None  # still to be done


class ToolError(Exception):
    """A call that cannot be answered. The model reads the text, and may try again."""

    def __init__(self, reason: str, argument: str = "") -> None:
        super().__init__(reason)
        self.argument = argument  # the one at fault, if it is just one


@dataclass(frozen=True, slots=True)
class Tool:
    spec: ToolSpec
    run: Callable[[dict[str, Any], ToolContext], ToolResult]  # blocking; may use the ORM
    # Like `run`, for some of the arguments. It only raises what `run` would.
    check: Callable[[dict[str, Any], ToolContext], ToolResult] | None = None


def call_tool(tools: Sequence[Tool], call: ToolCall, context: ToolContext) -> ToolResult:
    """Run one call. Whatever is wrong with it goes back to the model as an error result."""
    try:
        with translation.override(context.language):
            return _find(tools, call["name"]).run(_arguments(call), context)
    except ToolError as error:
        at_fault = {"argument": error.argument} if error.argument else {}
        return ToolResult({"error": str(error), **at_fault})
    except Exception:
        logger.exception("Tool %s failed", call["name"])
        return ToolResult({"error": "The tool failed. Tell the visitor to try again later."})


def call_of(name: str, arguments: dict[str, Any]) -> ToolCall:
    """A call that no model made."""
    return ToolCall(id=random_id(9), name=name, arguments=orjson.dumps(arguments).decode())


def readable_arguments(call: ToolCall) -> str:
    """Without the escapes that JSON allows for any letter."""
    try:
        return json.dumps(orjson.loads(call["arguments"]), ensure_ascii=False)
    except (orjson.JSONDecodeError, RecursionError):
        return call["arguments"]


def check_permission(condition: str, context: ToolContext) -> None:
    try:
        is_allowed = not condition or parse(condition).holds(context.variables.readable())
    except EvaluationError:
        is_allowed = False
    if not is_allowed:
        raise ToolError(_("This is not allowed in this conversation."))


def checked_argument(name: str, value: Any, kind: ValueType, choices: Sequence[str] = ()) -> Any:
    """The value in that type, or None if the model left it out."""
    try:
        value = as_type(kind, None if value == "" and kind != "string" else value)
    except ValueError as error:
        raise ToolError(f"{name} {error}.", name) from None
    if choices and value is not None and as_text(value) not in choices:
        raise ToolError(f"{name} must be one of: {', '.join(choices)}.", name)
    return value


def value_schema(kind: ValueType, description: str, choices: Sequence[str] = ()) -> dict[str, Any]:
    schema: dict[str, Any] = {"type": "array", "items": {}} if kind == "list" else {"type": kind}
    if choices and kind == "string":
        schema["enum"] = list(choices)
    elif choices:  # some providers take an enum only of strings
        description = f"{description} One of: {', '.join(choices)}.".strip()
    return schema | {"description": description} if description else schema


def object_schema(properties: dict[str, Any], required: Iterable[str]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(required)}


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
