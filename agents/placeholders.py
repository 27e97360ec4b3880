"""`{{name}}` in what staff write. A value is put in once, and never read for more of them."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any

from agents.values import as_text

PLACEHOLDER = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")
# In a scene it may be a path, which can also be written as in Actions Builder: $user.params.name
REFERENCE = re.compile(
    r"\{\{\s*([^\W\d]\w*(?:\.\w+)*)\s*\}\}|\$((?:intent|scene|session|user|home|device)(?:\.\w+)+)"
)
SYSTEM = "system__"
SECRET = "secret__"
ACCOUNT_TOKEN = f"{SECRET}account_token"  # of the account that the visitor has linked


def names_in(template: str) -> list[str]:
    return PLACEHOLDER.findall(template)


def path_of(reference: re.Match[str]) -> list[str]:
    return (reference[1] or reference[2]).split(".")


def paths_in(template: str) -> list[list[str]]:
    return [path_of(reference) for reference in REFERENCE.finditer(template)]


def fill(template: str, values: Mapping[str, Any], write: Callable[[Any], str] = as_text) -> str:
    """`write` turns a value into text that is only data where the result is going."""
    return PLACEHOLDER.sub(lambda match: write(values.get(match[1])), template)


def value_of(template: Any, values: Mapping[str, Any]) -> Any:
    """Like `fill`, but a lone placeholder keeps its value's type."""
    if not isinstance(template, str):
        return template
    lone = PLACEHOLDER.fullmatch(template.strip())
    return values.get(lone[1]) if lone else fill(template, values)


def in_prompt(value: Any) -> str:
    """Quoted if it could otherwise pass for a new line of instructions, or for markup."""
    text = as_text(value)
    if isinstance(value, str) and not (text.isprintable() and set(text).isdisjoint("<`#")):
        return json.dumps(" ".join(text.split()), ensure_ascii=False)
    return text
