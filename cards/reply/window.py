"""Drops the closed beginning of an unfinished reply, so that it is never parsed again."""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from cards.reply.markdown import parse_blocks

_STARTS_BLOCK = {
    *("blockquote_open", "bullet_list_open", "code_line", "code_open", "heading_open", "hr"),
    *("list_item_open", "ordered_list_open", "paragraph_open", "table_open", "tr_open"),
}
_ITEM_MARKERS = re.compile(r"(?:[\s>]*(?:[-*+]|\d{1,9}[.)])(?:\s+|$))+")


@dataclass(frozen=True, slots=True)
class Window:
    closed_tokens: int  # how many of the old tokens no later text can change
    dropped: int  # how many characters of the old source
    # Stands in for them: just enough to reopen the lists, table or fence that go on.
    preamble: str
    preamble_tokens: int


def narrow(source: str, tokens: list[Token], start: int) -> Window | None:
    """The smallest window on `source` that still gives its last block, if past `tokens[start]`."""
    boundary, ancestors = _last_block(tokens)
    if boundary <= start:
        return None
    lines = source.split("\n")
    first_line = _line(tokens[boundary])
    rest = "\n".join(lines[first_line:])
    reopening: dict[int, str] = {}
    for ancestor in ancestors:
        reopening |= _lines_that_reopen(ancestor, lines)
    preamble = "".join(f"{line}\n" for line in reopening.values())
    preamble_tokens = len(ancestors)
    # A top-level block or list item reads the same alone.
    if preamble or len(ancestors) > 1:
        # Markdown has too many corners to trust the preamble unseen.
        again = parse_blocks(preamble + rest, {}, finished=False)
        preamble_tokens = len(again) - (len(tokens) - boundary)
        if preamble_tokens < 0 or _shape(again[preamble_tokens:]) != _shape(tokens[boundary:]):
            return None
    return Window(boundary, len(source) - len(rest), preamble, preamble_tokens)


def _last_block(tokens: list[Token]) -> tuple[int, list[Token]]:
    """The index of the outermost block on the last line that starts one, and its ancestors."""
    stack: list[Token] = []
    found: tuple[int, list[Token]] = (0, [])
    latest_line = -1
    for index, token in enumerate(tokens):
        if token.type in _STARTS_BLOCK and _line(token) > latest_line:
            latest_line = _line(token)
            found = (index, stack.copy())
        if token.nesting == 1:
            stack.append(token)
        elif token.nesting == -1:
            stack.pop()
    return found


def _lines_that_reopen(block: Token, lines: list[str]) -> dict[int, str]:
    number = _line(block)
    match block.type:
        case "list_item_open" if markers := _ITEM_MARKERS.match(lines[number]):
            # An empty heading is content that takes nothing from the next line.
            return {number: f"{markers[0]}#"}
        case "code_open":
            return {number: lines[number]}
        case "table_open":
            return {number: lines[number], number + 1: lines[number + 1]}
    return {}


def _line(token: Token) -> int:
    assert token.map
    return token.map[0]


def _shape(tokens: list[Token]) -> list[tuple[str, int, str]]:
    return [(token.type, token.level, token.content) for token in tokens]
