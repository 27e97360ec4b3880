"""Laid-out tokens as plain text, for channels without markup."""

import textwrap
from collections.abc import Iterable

from markdown_it.token import Token

from cards.allowlist import Allowlist


def write_text(tokens: Iterable[Token], tab: str, allowlist: Allowlist) -> str:
    # Each open element with the text of its children so far; the first is the reply itself.
    stack: list[tuple[Token, list[str]]] = [(Token("reply", "", 1), [])]
    for token in tokens:
        if token.nesting == 1:
            stack.append((token, []))
        elif token.nesting == -1:
            opener, children = stack.pop()
            stack[-1][1].append(_element(opener, children, allowlist))
        else:
            stack[-1][1].append(_leaf(token, tab, allowlist))
    return _joined(stack[0][1], "\n\n")


def _leaf(token: Token, tab: str, allowlist: Allowlist) -> str:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n"
        case "card":
            return token.meta["card"].draw(tab)
        case "image":
            return f"{token.attrs['alt']} {allowlist.absolute(str(token.attrs['src']))}".strip()
    return token.content


def _element(opener: Token, children: list[str], allowlist: Allowlist) -> str:
    match opener.tag:
        case "a":
            label = "".join(children)
            target = allowlist.absolute(str(opener.attrs["href"]))
            target = target.removeprefix("mailto:").removeprefix("tel:")
            is_bare = opener.markup in ("linkify", "autolink") or label == target
            return label if is_bare else f"{label} ({target})"
        case "ul" | "ol":
            items = [item for item in children if item]
            start = int(opener.attrs.get("start", 1))
            return "\n".join(
                _item(f"{number}. " if opener.tag == "ol" else "- ", item)
                for number, item in enumerate(items, start)
            )
        case "li" | "table" | "thead" | "tbody":
            return _joined(children, "\n")
        case "tr":
            return " | ".join(children)
        case "div":
            return _joined(children, "\n\n")
        case "blockquote":
            return textwrap.indent(_joined(children, "\n\n"), "> ")
    return "".join(children)


def _item(marker: str, text: str) -> str:
    return marker + textwrap.indent(text, " " * len(marker))[len(marker) :]


def _joined(blocks: list[str], separator: str) -> str:
    return separator.join(block.lstrip("\n").rstrip() for block in blocks if block.strip())
