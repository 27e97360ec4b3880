"""A tool that calls a web service: from the model's arguments to the request."""

import string
from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode, urlsplit

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from agents.design.tools import HttpTool, Parameter
from agents.llm.interface import ToolSpec
from agents.placeholders import SECRET, fill, names_in, value_of
from agents.tools.base import (
    Tool,
    ToolContext,
    ToolError,
    ToolResult,
    check_permission,
    checked_argument,
    object_schema,
    value_schema,
)
from agents.tools.effects import Effect
from agents.values import as_text

ASKS_FIRST = (
    "The visitor is shown the arguments and asked to confirm, so call it once you have them all, "
    "without asking for confirmation yourself. Never make a value up."
)


def http_tool(design: HttpTool) -> Tool:
    asked = [parameter for parameter in design.parameters if parameter.value is None]
    parameters = object_schema(
        {p.name: value_schema(p.type, p.description or p.label, p.choices) for p in asked},
        (parameter.name for parameter in asked if parameter.required),
    )
    description = design.description or _title(design)
    if design.needs_confirmation:
        description = f"{description}\n{ASKS_FIRST}"
    return Tool(ToolSpec(design.name, description, parameters), partial(_prepare, design))


def _prepare(design: HttpTool, arguments: dict[str, Any], context: ToolContext) -> ToolResult:
    check_permission(design.allowed_when, context)
    variables = context.variables.readable()
    values = {p.name: _value(p, arguments, variables) for p in design.parameters}
    values = {name: value for name, value in values.items() if value is not None}

    in_url = {name: values.get(name, variables.get(name)) for name in names_in(design.url)}
    rest = {name: value for name, value in values.items() if name not in in_url}
    has_body = design.method not in ("GET", "DELETE")
    in_headers = {
        name: variables.get(name)
        for header in design.headers
        for name in names_in(header.value)
        if not name.startswith(SECRET)
    }
    request = {
        "url": _url(design.url, in_url, {} if has_body else rest),
        "body": rest if has_body else None,
        "header_values": in_headers,
    }

    labels = {parameter.name: parameter.label for parameter in design.parameters}
    sent = [*(values | in_url).items(), *in_headers.items()]
    rows = [(labels.get(name) or _in_words(name), _shown(value)) for name, value in sent]
    effect = Effect(
        design.name,
        _title(design),
        [*dict.fromkeys(rows), (_("Sent to"), design.host)],
        {p.name: values.get(p.name) for p in design.parameters if p.value is None},
        request,
        design.needs_confirmation,
        only_reads=design.method == "GET" and not design.needs_confirmation,
    )
    return ToolResult({}, effect=effect)


def _value(parameter: Parameter, arguments: Mapping[str, Any], variables: Mapping[str, Any]) -> Any:
    name, is_asked = parameter.name, parameter.value is None
    given = arguments.get(name) if is_asked else value_of(parameter.value, variables)
    value = checked_argument(name, given, parameter.type, parameter.choices)
    if parameter.required and not as_text(value).strip():
        advice = "Ask the visitor for it." if is_asked else "Its variable has no value yet."
        raise ToolError(f"{name} is required. {advice}", name)
    return value


def _url(template: str, in_url: Mapping[str, Any], query: Mapping[str, Any]) -> str:
    parts = urlsplit(template)
    for name in names_in(parts.path):
        # No encoding keeps these from leading to another resource.
        if as_text(in_url[name]) in ("", ".", ".."):
            raise ToolError(f"{name} needs a value that is more than dots.", name)

    def encoded(piece: str) -> str:
        filled = fill(piece, in_url, lambda value: quote(as_text(value), safe=""))
        return quote(filled, safe=string.punctuation)

    pairs = [
        (name, as_text(item))
        for name, value in query.items()
        for item in (value if isinstance(value, list) else [value])
    ]
    queries = filter(None, [encoded(parts.query), urlencode(pairs, quote_via=quote)])
    return parts._replace(path=encoded(parts.path), query="&".join(queries), fragment="").geturl()


def _title(design: HttpTool) -> str:
    return design.title or _in_words(design.name)


def _in_words(name: str) -> str:
    return capfirst(name.removeprefix("system__").replace("_", " "))


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return _("Yes") if value else _("No")
    return as_text(value)
