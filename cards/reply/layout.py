"""Decides what each tag, link and image becomes, for every channel alike.

It turns parsed tokens into tokens with no markers left, adding `row_open`, `card`, `row_close`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from markdown_it.token import Token

from cards.reply.blocks import Block
from cards.reply.context import Card, PlaceCard, ReplyContext
from cards.reply.markdown import ONLY_TAGS
from cards.reply.scanner import MARKER, MARKER_IN_URL, Marked
from cards.reply.tags import Tag

_MARKER = re.compile(MARKER)
_AROUND_MARKERS = re.compile(f"({MARKER})")
_BREAKS = ("softbreak", "hardbreak")


@dataclass(slots=True)
class Layout:
    """Takes a reply's blocks in order, in any number of calls to `arrange`."""

    context: ReplyContext
    found: Mapping[str, Marked]
    shown: dict[str, Card] = field(default_factory=dict)
    _mentioned: dict[str, Card] = field(default_factory=dict)  # their cards are still due
    _row: tuple[str, ...] = ()  # the cards of the open row
    _paragraph: Token | None = None  # the source's open paragraph
    _in_paragraph: bool = False  # whether the output has one open
    _loose_levels: frozenset[int] = frozenset()
    _next_numbers: dict[int, int] = field(default_factory=dict)  # of ordered lists, by level
    _last: Token | None = None  # the latest output that is no card
    _block_cards: dict[str, Card] = field(default_factory=dict)  # shared by copies
    # A reference link repeats its URL at each use, so a short reply could make a huge page.
    _url_room: int = 200_000
    _output: list[Token] = field(default_factory=list)

    def copy(self) -> "Layout":
        return replace(
            self,
            shown={**self.shown},
            _mentioned={**self._mentioned},
            _next_numbers={**self._next_numbers},
        )

    def arrange(self, tokens: list[Token], *, last: bool = False) -> list[Token]:
        self._output = []
        for token in tokens:
            self._take(token)
        if last:
            self._close_row()
        return self._output

    def _take(self, token: Token) -> None:
        match token.type:
            case "paragraph_open":
                self._paragraph = self._as_loose_as_its_list(token)
            case "paragraph_close":
                self._close_paragraph()
                self._paragraph = None
                self._show_cards([])
            case "inline" if self._paragraph:
                self._take_paragraph(self._normalised(token))
            case "inline":
                self._output.extend(self._inline(self._normalised(token)))
            case "code_line":
                self._emit(token.copy(content=self._with_names(token.content)))
            case "heading_close" | "table_close":
                self._emit(token)
                self._show_cards([])
            case "bullet_list_open" | "ordered_list_open":
                self._loose_levels -= {token.level + 2}  # the level of its items' paragraphs
                self._emit(self._numbered(token) if token.tag == "ol" else token)
            case "list_item_open" if token.info:
                self._next_numbers[token.level - 1] = self._next_numbers.get(token.level - 1, 1) + 1
                self._emit(token)
            case _:
                self._emit(token)

    def _emit(self, token: Token) -> None:
        self._close_row()
        self._output.append(token)
        self._last = token

    # Lists

    def _as_loose_as_its_list(self, paragraph: Token) -> Token:
        """A stream parses a list's last item alone, which forgets that the list was loose."""
        if not paragraph.hidden:
            self._loose_levels |= {paragraph.level}
        elif paragraph.level in self._loose_levels:
            return paragraph.copy(hidden=False)
        return paragraph

    def _numbered(self, token: Token) -> Token:
        start = int(token.attrs.get("start", 1))
        # Models write "1." for every item, and expect a card between two not to reset the count.
        before = self._last
        if self._row and start == 1 and before and before.type == "ordered_list_close":
            start = self._next_numbers.get(token.level, 1) if before.level == token.level else 1
        self._next_numbers[token.level] = start
        return token.copy(attrs={"start": start} if start != 1 else {})

    # Paragraphs and cards

    def _take_paragraph(self, children: list[Token]) -> None:
        for is_break, group in groupby(children, lambda t: t.type in _BREAKS and not t.level):
            if is_break:
                continue
            line = list(group)
            cards = self._take_trailing_cards(line)
            text = self._inline(line)
            if any(token.content.strip() or token.type == "image" for token in text):
                self._open_line()
                self._output.extend(text)
            if cards:
                self._close_paragraph()
                self._show_cards(cards)

    def _take_trailing_cards(self, line: list[Token]) -> list[Card]:
        """Remove the markers that end this line, and return their cards."""
        if line[-1].type != "text":
            return []
        content = line[-1].content
        start = len(content)
        for marker in reversed(list(_MARKER.finditer(content))):
            if not ONLY_TAGS.fullmatch(content, marker.start(), start):
                break
            start = marker.start()
        if start == len(content):
            return []
        cards = [card for char in content[start:] if (card := self._card(char))]
        alone = len(line) == 1 and not content[:start].strip()
        if any(card.id in self.shown and not (alone and card.id in self._row) for card in cards):
            return []  # a card shows once; later tags are the linked name
        line[-1] = _text(content[:start].rstrip())
        return cards

    def _open_line(self) -> None:
        assert self._paragraph
        # Two paragraphs of a tight list item have no tags to keep them apart.
        runs_on = self._last and self._last.hidden and self._paragraph.hidden and not self._row
        if self._in_paragraph or runs_on:
            self._output.append(Token("softbreak", "br", 0))
        if not self._in_paragraph:
            self._emit(self._paragraph)
            self._in_paragraph = True

    def _close_paragraph(self) -> None:
        if self._in_paragraph and self._paragraph:
            self._emit(Token("paragraph_close", "p", -1, hidden=self._paragraph.hidden, block=True))
            self._in_paragraph = False

    def _show_cards(self, cards: list[Card]) -> None:
        for card in [*self._mentioned.values(), *cards]:
            if card.id not in self.shown:
                if not self._row:
                    self._output.append(Token("row_open", "div", 1, attrs={"class": "card-row"}))
                self._output.append(Token("card", "", 0, meta={"card": card}))
                self._row += (card.id,)
                self.shown[card.id] = card
        self._mentioned = {}

    def _close_row(self) -> None:
        if self._row:
            self._output.append(Token("row_close", "div", -1, block=True))
            self._row = ()

    # Inline content

    def _normalised(self, inline: Token) -> list[Token]:
        """Its children, with code that holds only tags as those tags, and labels written out."""
        children = inline.children or []
        if not _MARKER.search(inline.content):
            return children
        merged: list[Token] = []
        for token in children:
            if token.type == "code_inline" and ONLY_TAGS.fullmatch(token.content):
                token = token.copy(type="text")
            if token.type == "text":
                token = token.copy(content=_MARKER.sub(self._with_label, token.content))
                if merged and merged[-1].type == "text":
                    token.content = merged.pop().content + token.content
            merged.append(token)
        return merged

    def _with_label(self, marker: re.Match[str]) -> str:
        tag, place = self.found.get(marker[0]), self._place(marker[0])
        if not isinstance(tag, Tag) or not tag.label:
            return marker[0]
        if not place:
            return marker[0] + tag.label
        repeats_name = tag.label.strip("*").casefold() in place.name.casefold()
        return marker[0] if repeats_name else f"{marker[0]} {tag.label}"

    def _inline(self, children: list[Token]) -> list[Token]:
        output: list[Token] = []
        in_link = False
        for token in children:
            if token.type == "text":
                output.extend(self._mentions(token, linked=not in_link))
            elif token.type == "code_inline":
                output.append(token.copy(content=self._with_names(token.content)))
            elif token.type == "image":
                output.append(self._image(token))
            elif token.type == "link_open":
                href = str(token.attrs["href"])
                if in_link := self._may_link(href):
                    output.append(token.copy(attrs={"href": href}))
            elif token.type != "link_close" or in_link:
                in_link = in_link and token.type != "link_close"
                output.append(token)
        return output

    def _mentions(self, token: Token, *, linked: bool) -> Iterator[Token]:
        pieces = _AROUND_MARKERS.split(token.content)
        if len(pieces) == 1:
            yield token
            return
        text = pieces[0]
        for marker, following in zip(pieces[1::2], pieces[2::2], strict=True):
            if card := self._card(marker):
                self._mentioned[card.id] = card
            place = self._place(marker)
            if place is None:
                text += following.lstrip(" ") if text.endswith(" ") else following
                continue
            yield _text(text)
            if linked:
                yield Token("place_link", "a", 0, content=place.name, attrs={"href": place.url})
            else:
                yield _text(place.name)
            text = following
        yield _text(text)

    def _may_link(self, url: str) -> bool:
        self._url_room -= len(url)
        return self._url_room > 0 and MARKER_IN_URL not in url and self.context.may_link(url)

    def _image(self, token: Token) -> Token:
        source = str(token.attrs["src"])
        alt = self._with_names("".join(child.content for child in token.children or []))
        if self.context.allowlist.admits(source) and self._may_link(source):
            return Token("image", "img", 0, attrs={"src": source, "alt": alt})
        return _text(alt)

    def _with_names(self, text: str) -> str:
        return _MARKER.sub(lambda m: place.name if (place := self._place(m[0])) else "", text)

    def _place(self, marker: str) -> PlaceCard | None:
        tag = self.found.get(marker)
        return self.context.places.get(tag.place_id) if isinstance(tag, Tag) else None

    def _card(self, marker: str) -> Card | None:
        block = self.found.get(marker)
        if not isinstance(block, Block) or self.context.card_for is None:
            return self._place(marker)
        if marker not in self._block_cards:
            self._block_cards[marker] = self.context.card_for(block, marker)
        return self._block_cards[marker]


def _text(content: str) -> Token:
    return Token("text", "", 0, content=content)
