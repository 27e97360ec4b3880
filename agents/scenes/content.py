"""Actions Builder's prompts, as reply source. All text in them stays text."""

import html
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any
from urllib.parse import quote

from cards.allowlist import is_own_path
from cards.reply.literal import literal

Write = Callable[[str], str]

_SSML = re.compile(r"\s*<speak\b", re.IGNORECASE)
_SSML_PAUSE = re.compile(r"<(?:break|/p|/s)\b[^<>]*>")
_SSML_TAG = re.compile(r"<[^<>]*>")
_LISTS = ("list", "collection", "collectionBrowse")


def as_lines(text: str) -> str:
    """Source that shows as this text, with its line breaks."""
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(map(literal, text.splitlines())))


def plain(simple: Any) -> str:
    """The words of a simple prompt or of one variant: its text, or else its speech."""
    words = _text(simple, "text") or _text(simple, "speech")
    if not _SSML.match(words):
        return words
    return " ".join(html.unescape(_SSML_TAG.sub("", _SSML_PAUSE.sub(" ", words))).split())


def markdown_of(content: Any, displays: Mapping[str, Any] = {}, write: Write = as_lines) -> str:
    """A prompt's `content`. A list's items may take their looks from `displays`, by key."""
    return "\n\n".join(filter(None, _Writer(write).content(content, displays)))


def link_of(link: Any, write: Write = as_lines) -> str:
    return _Writer(write).link(_text(link, "name"), _text(_part(link, "open"), "url"))


def choices_of(content: Any, displays: Mapping[str, Any] = {}) -> list[str]:
    """The titles of a list's items, to offer as suggestions."""
    items = (item for kind in _LISTS[:2] for item in _items(_part(content, kind), "items"))
    return [_text(_displayed(item, displays), "title") or _text(item, "key") for item in items]


class _Writer:
    def __init__(self, write: Write) -> None:
        self._write = write

    def content(self, content: Any, displays: Mapping[str, Any]) -> Iterator[str]:
        yield self._image(_part(content, "image"))
        card, table = _part(content, "card"), _part(content, "table")
        for framed in (card, table):
            yield from self._heading(framed)
            yield self._image(_part(framed, "image"))
        yield self._write(_text(card, "text"))
        yield self._table(table)
        for framed in (card, table):
            yield link_of(_part(framed, "button"), self._write)
        for kind in _LISTS:
            yield from self._heading(listing := _part(content, kind))
            yield "\n".join(self._item(_displayed(i, displays)) for i in _items(listing, "items"))
        media = _items(_part(content, "media"), "mediaObjects")
        yield "\n".join(self._item({"title": _text(each, "name"), **each}) for each in media)

    def link(self, label: str, url: str) -> str:
        if not url.startswith(("https://", "http://")):
            return self._write(label)
        return f"[{self._write(label or url)}]({_in_link(url)})"

    def _heading(self, part: Any) -> Iterator[str]:
        if title := _text(part, "title"):
            yield f"**{self._write(title)}**"
        yield self._write(_text(part, "subtitle"))

    def _image(self, image: Any) -> str:
        url = _text(image, "url")
        is_shown = url.startswith(("https://", "http://")) or is_own_path(url)
        return f"![{self._write(_text(image, 'alt'))}]({_in_link(url)})" if is_shown else ""

    def _item(self, item: Any) -> str:
        url = _text(item, "url") or _text(_part(item, "openUriAction"), "url")
        title = self.link(_text(item, "title") or _text(item, "key"), url)
        description = self._write(" ".join(_text(item, "description").split()))
        return f"- **{title}**: {description}".removesuffix(": ")

    def _table(self, table: Any) -> str:
        rows = [[_text(c, "text") for c in _items(row, "cells")] for row in _items(table, "rows")]
        headers = [_text(column, "header") for column in _items(table, "columns")]
        if not (width := max(map(len, [headers, *rows]))):
            return ""
        lines = [
            [self._write(" ".join(cell.split())) for cell in row] + [""] * (width - len(row))
            for row in (headers, *rows)
        ]
        lines.insert(1, ["---"] * width)
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _displayed(item: dict[str, Any], displays: Mapping[str, Any]) -> dict[str, Any]:
    return _part(displays, _text(item, "key")) | item


def _in_link(url: str) -> str:
    return quote(url, safe="%/:?#@!$&+,;=", errors="replace")


def _part(whole: Any, name: str) -> dict[str, Any]:
    value = whole.get(name) if isinstance(whole, Mapping) else None
    return value if isinstance(value, dict) else {}


def _items(whole: Mapping[str, Any], name: str) -> list[dict[str, Any]]:
    value = whole.get(name)
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _text(whole: Any, name: str) -> str:
    value = whole.get(name) if isinstance(whole, Mapping) else None
    return str(value).strip() if isinstance(value, str | int | float) else ""
