"""Renders a reply as it arrives, as edits to one HTML string."""

import re
from bisect import bisect_left
from typing import NamedTuple

from markdown_it.token import Token

from cards.reply.context import ReplyContext
from cards.reply.holdback import visible_length
from cards.reply.html import OpenTags, closing_tags, write_html
from cards.reply.layout import Layout
from cards.reply.markdown import PLAIN_WORDS, parse_blocks, parse_inlines
from cards.reply.scanner import Scanner
from cards.reply.window import narrow

_ADDRESS_AT_END = re.compile(r"(?:://|@|www\.)\S*\Z")
# An open block up to this long is parsed for every frame that needs it. A longer one waits until
# it has grown by a share of its length, so that the work stays in proportion to the reply.
_SHORT_BLOCK = 1000
_GROWTH = 1 / 8
# Past this much HTML, the rest waits for the whole render, which has its own limits.
_MAX_STREAMED = 500_000
_PLACEHOLDER = '<div class="card-placeholder"></div>'


class Delta(NamedTuple):
    """Keep the first `at` characters of the HTML, and append `html`."""

    at: int
    html: str


class ReplyStream:
    def __init__(self, context: ReplyContext) -> None:
        self._scanner = Scanner()
        self._layout = Layout(context, self._scanner.found)  # as of the end of the closed HTML
        self._seen_markers = 0

        self._source = ""  # the window: a preamble, then the open block and whatever is held back
        self._preamble_tokens = 0
        self._visible = 0  # how much of the window the HTML shows
        self._parsed = 0  # how much of that has been through the parser

        self._closed: list[str] = []
        self._closed_length = 0
        self._inside: OpenTags = ()  # the elements that the closed HTML leaves open
        self._open = ""
        self._closers = ""
        self._ends_in_words = False
        self._shows_placeholder = False

    @property
    def html(self) -> str:
        """What the deltas so far add up to."""
        return "".join(self._closed) + self._open + self._closers

    def feed(self, text: str) -> list[str]:
        """Take more text. Returns the ids that it names, to look up before the next `flush`."""
        self._source += self._scanner.feed(text)
        return self._new_ids()

    def close(self) -> list[str]:
        """No more will come. Returns the ids of a tag or block that waited to be sure of that."""
        self._scanner.close()
        return self._new_ids()

    def _new_ids(self) -> list[str]:
        if len(self._scanner.found) == self._seen_markers:
            return []
        new = list(self._scanner.found.values())[self._seen_markers :]
        self._seen_markers += len(new)
        return [place_id for found in new for place_id in found.place_ids]

    def flush(self) -> Delta | None:
        """The edit that shows what has been fed, if there is anything new to show."""
        if self._closed_length > _MAX_STREAMED:
            return None
        if self._scanner.is_in_block or self._shows_placeholder:
            return self._flush_around_block(visible_length(self._source))
        visible = len(self._source.rstrip())
        if not self._only_words_follow(visible):
            visible = visible_length(self._source)
        if visible <= self._visible:
            return None
        if self._only_words_follow(visible):
            return self._append_words(visible)
        if self._parsed > _SHORT_BLOCK and visible - self._parsed < self._parsed * _GROWTH:
            return None
        return self._render(visible)

    def settle(self, html: str) -> Delta | None:
        """The last edit, to the whole render: later text can loosen a list or define a link."""
        delta = _edit(self.html, html, 0)
        self._closed, self._open, self._closers = [html], "", ""
        return delta

    def _only_words_follow(self, end: int) -> bool:
        return self._ends_in_words and bool(PLAIN_WORDS.fullmatch(self._source, self._visible, end))

    def _flush_around_block(self, visible: int) -> Delta | None:
        """A placeholder stands for a block from its first line until its card can be shown."""
        if self._shows_placeholder and visible <= self._visible:
            return None
        self._shows_placeholder = self._scanner.is_in_block
        return self._render(max(visible, self._visible))

    def _append_words(self, visible: int) -> Delta:
        words = self._source[self._visible : visible]
        delta = Delta(self._closed_length + len(self._open), words + self._closers)
        self._open += words
        self._visible = visible
        return delta

    def _render(self, visible: int) -> Delta | None:
        source = self._source[:visible]
        env: dict = {}
        tokens = parse_blocks(source, env, finished=False)
        start = self._preamble_tokens
        window = narrow(source, tokens, start)
        parse_inlines(tokens[start:], env, finished=False)

        offset, shown, newly_closed = self._closed_length, self._open + self._closers, ""
        if window:
            newly_closed = self._close(tokens[start : window.closed_tokens])
            start = window.closed_tokens
            self._source = window.preamble + self._source[window.dropped :]
            self._preamble_tokens = window.preamble_tokens
            visible += len(window.preamble) - window.dropped
        self._visible = self._parsed = visible

        # Left unclosed, the last block keeps back the cards that are to follow it.
        laid_out = self._layout.copy().arrange(_without_closers(tokens[start:]))
        while laid_out and laid_out[-1].meta.get("provisional"):
            laid_out.pop()
        self._open, left_open = write_html(laid_out, self._inside)
        self._closers = closing_tags(left_open) + (_PLACEHOLDER if self._shows_placeholder else "")
        self._ends_in_words = _ends_in_words(laid_out, source)
        return _edit(shown, newly_closed + self._open + self._closers, offset)

    def _close(self, tokens: list[Token]) -> str:
        html, self._inside = write_html(self._layout.arrange(tokens), self._inside)
        self._closed.append(html)
        self._closed_length += len(html)
        return html


def _without_closers(tokens: list[Token]) -> list[Token]:
    end = len(tokens)
    while end and tokens[end - 1].nesting == -1:
        end -= 1
    return tokens[:end]


def _ends_in_words(laid_out: list[Token], source: str) -> bool:
    """Whether more words would simply continue the last token."""
    if not laid_out or laid_out[-1].type not in ("text", "code_line"):
        return False
    last_word = source[-200:].rpartition(" ")[2]
    return laid_out[-1].content.endswith(source[-1]) and not _ADDRESS_AT_END.search(last_word)


def _edit(old: str, new: str, offset: int) -> Delta | None:
    if old == new:
        return None
    # Halving, since comparing slices is far quicker than comparing characters in Python.
    kept = bisect_left(range(len(old)), True, key=lambda at: not new.startswith(old[: at + 1]))
    return Delta(offset + kept, new[kept:])
