"""Laid-out tokens as HTML."""

import re
from html import escape

from markdown_it.token import Token

from cards.reply.context import PlaceCard
from places.html import clean_html

_LANGUAGE = re.compile(r"[\w+#-]{1,30}")
_HOLDS_BLOCKS = {"blockquote", "ol", "table", "tbody", "thead", "tr", "ul"}

OpenTags = tuple[str, ...]


def write_html(tokens: list[Token], inside: OpenTags = ()) -> tuple[str, OpenTags]:
    """The sanitised HTML that continues the elements `inside`, and those it leaves open."""
    still_open = list(inside)
    parts = []
    for token in tokens:
        if token.hidden:
            continue
        parts.append(_markup(token))
        for tag in ("pre", "code") if token.tag == "pre" else (token.tag,):
            if token.nesting == 1:
                still_open.append(tag)
            elif token.nesting == -1 and still_open:
                still_open.pop()
    # The sanitiser reads whole fragments, so it is shown the elements around this piece.
    opening = "".join(f"<{tag}>" for tag in inside)
    left_open = tuple(still_open)
    cleaned = clean_html(opening + "".join(parts))
    return cleaned.removeprefix(opening).removesuffix(closing_tags(left_open)), left_open


def closing_tags(tags: OpenTags) -> str:
    return "".join(f"</{tag}>" for tag in reversed(tags))


def _markup(token: Token) -> str:
    match token.type:
        case "text" | "code_line":
            return escape(token.content)
        case "softbreak" | "hardbreak":
            return "<br>\n"
        case "code_inline":
            return f"<code>{escape(token.content)}</code>"
        case "code_open":
            language = _LANGUAGE.match(token.info.strip())
            return f'<pre><code class="language-{language[0]}">' if language else "<pre><code>"
        case "code_close":
            return "</code></pre>\n"
        case "place_link":
            return f'<a class="place-link"{_attributes(token)}>{escape(token.content)}</a>'
        case "card":
            card = token.meta["card"]
            place = f' data-place-id="{escape(card.id)}"' if isinstance(card, PlaceCard) else ""
            return f'<div class="card-slot"{place}>{card.draw("web")}</div>'
        case "th_open" | "td_open" if "style" in token.attrs:
            side = str(token.attrs["style"]).removeprefix("text-align:")
            return f'<{token.tag} class="align-{side}">'
    if token.nesting == -1:
        return f"</{token.tag}>\n" if token.block else f"</{token.tag}>"
    ends_line = token.tag in _HOLDS_BLOCKS or token.tag == "hr"
    return f"<{token.tag}{_attributes(token)}>" + ("\n" if ends_line else "")


def _attributes(token: Token) -> str:
    return "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())
