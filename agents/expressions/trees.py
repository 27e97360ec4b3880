"""From the JSON node trees of ElevenLabs Agents to source text."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.utils.translation import gettext as _

from agents.expressions.errors import ExpressionError
from agents.expressions.expression import parse
from agents.expressions.limits import MAX_DEPTH, MAX_LENGTH, MAX_NUMBER
from agents.expressions.literals import NAME
from agents.expressions.mistakes import too_deep, too_long

_SIGNS = {
    "eq_operator": "==",
    "neq_operator": "!=",
    "gt_operator": ">",
    "gte_operator": ">=",
    "lt_operator": "<",
    "lte_operator": "<=",
    "add_operator": "+",
    "sub_operator": "-",
    "mul_operator": "*",
    "div_operator": "/",
}
# Each with the operand that changes nothing, which makes a lone child's result a boolean.
_LOGIC = {"and_operator": ("AND", True), "or_operator": ("OR", False)}


def source_of(tree: dict[str, Any]) -> str:
    """Source text that means the same as `tree`, and that `parse` accepts."""
    source = ""
    for piece in _pieces(tree, depth=0):
        source += piece
        if len(source) > MAX_LENGTH:  # checked on the way, as YAML aliases can make a huge tree
            raise too_long()
    try:
        return parse(source).source
    except ExpressionError as error:
        raise ExpressionError(error.problem) from None


def _pieces(node: Any, depth: int) -> Iterator[str]:
    if depth > MAX_DEPTH:
        raise too_deep()
    if not (parts := _operation(node)):
        yield _leaf(node)
        return
    yield "(" if depth else ""
    for before, operand in parts:
        yield before
        yield from _pieces(operand, depth + 1)
    yield ")" if depth else ""


def _operation(node: Any) -> list[tuple[str, Any]]:
    """An operator's operands, each with the text that goes before it."""
    match node:
        case {"type": str(kind), "left": left, "right": right} if kind in _SIGNS:
            return [("", left), (f" {_SIGNS[kind]} ", right)]
        case {"type": str(kind), "children": list(children)} if kind in _LOGIC:
            word, neutral = _LOGIC[kind]
            padding = [{"type": "boolean_literal", "value": neutral}] * (2 - len(children))
            first, *others = children + padding
            return [("", first), *((f" {word} ", other) for other in others)]
        case {
            "type": "conditional_operator",
            "condition": condition,
            "trueExpression": then,
            "falseExpression": otherwise,
        }:
            return [("if ", condition), (" then ", then), (" else ", otherwise)]
    return []


def _leaf(node: Any) -> str:
    match node:
        case {"type": "null_literal"}:
            return "null"
        case {"type": "string_literal", "value": str(value)}:
            return _json(value)
        case {"type": "boolean_literal", "value": bool(value)}:
            return _json(value)
        case {"type": "number_literal", "value": int(value) | float(value)} if (
            not isinstance(value, bool) and abs(value) <= MAX_NUMBER
        ):
            return _json(value)
        case {"type": "dynamic_variable", "name": str(name)}:
            return _variable(name)
        case {"type": "llm", "value_schema": {"description": str(description)} as schema}:
            return f"(llm {_model_type(schema)}: {_json(description)})"
        case {"type": "llm", "prompt": str(prompt)} if node.get("value_schema") is None:
            return f"(llm: {_json(prompt)})"
        case {"type": str(kind)}:
            problem = _("A node of type %(type)r is unknown, or has a missing or wrong field.")
            raise ExpressionError(problem % {"type": kind[:40]})
    raise ExpressionError(_("Every node must be an object with a type."))


def _variable(name: str) -> str:
    with suppress(ExpressionError):
        if re.fullmatch(NAME, name) and parse(name).paths:
            return name
    raise ExpressionError(_("%(name)r cannot be the name of a variable.") % {"name": name[:40]})


def _model_type(schema: Any) -> str:
    declared = schema.get("type")
    names = declared if isinstance(declared, list) else [declared]
    match [name for name in names if name != "null"], schema.get("enum") or []:
        case ["boolean" | "string" | "number" | "integer" as name], []:
            return name
        case ((["integer", "number"] | ["number", "integer"]), []):
            return "number"
        case ["string"], list(choices) if all(isinstance(choice, str) for choice in choices):
            return f"string {_json(choices)}"
    raise ExpressionError(
        _("A value from the model needs one type, and only a string can have choices.")
    )


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
