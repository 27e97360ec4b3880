"""The reply filter: a model's text in, sanitised HTML or plain text out.

    scanner (tags, blocks) → markdown → layout → html, text

`render_reply` takes a whole reply; `ReplyStream` takes one as it arrives. Neither does any I/O.
"""

from cards.reply.blocks import Block
from cards.reply.context import Card, PlaceCard, ReplyContext
from cards.reply.literal import literal
from cards.reply.stream import Delta, ReplyStream
from cards.reply.whole import RenderedReply, render_reply

__all__ = [
    "Block",
    "Card",
    "Delta",
    "PlaceCard",
    "RenderedReply",
    "ReplyContext",
    "ReplyStream",
    "literal",
    "render_reply",
]
