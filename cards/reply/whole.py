from dataclasses import dataclass

from markdown_it.token import Token

from cards.reply.blocks import Block
from cards.reply.context import PlaceCard, ReplyContext
from cards.reply.holdback import cut_off_length
from cards.reply.html import write_html
from cards.reply.layout import Layout
from cards.reply.markdown import parse_blocks, parse_inlines
from cards.reply.scanner import Scanner
from cards.reply.tags import Tag
from cards.reply.text import write_text


@dataclass(frozen=True, slots=True)
class RenderedReply:
    context: ReplyContext
    tokens: list[Token]
    places: list[PlaceCard]  # in the order shown
    rejected_tags: list[str]  # the id of each tag that shows nothing; "" for a broken one

    def html(self) -> str:
        return write_html(self.tokens)[0]

    def links_off_allowlist(self) -> list[str]:
        links = (str(token.attrs["href"]) for token in self.tokens if token.type == "link_open")
        return [url for url in links if not self.context.allowlist.admits(url)]

    def text(self, tab: str = "text") -> str:
        return write_text(self.tokens, tab, self.context.allowlist)


def render_reply(source: str, context: ReplyContext, *, finished: bool = True) -> RenderedReply:
    """Render all of a reply. Of one that was cut short, a half-written ending stays hidden."""
    scanner = Scanner()
    text = scanner.feed(source)
    rest = scanner.close()
    if finished:
        text += rest
    else:
        text += rest.rstrip("<& ")
        last = scanner.found.get(text.rstrip()[-1:])
        if isinstance(last, Block) and not last.is_closed:
            text = text.rstrip()[:-1]
        if text.rstrip()[-1:] not in scanner.found:
            text = text[: cut_off_length(text)]
    env: dict = {}
    tokens = parse_blocks(text, env)
    parse_inlines(tokens, env, finished=finished)
    layout = Layout(context, scanner.found)
    laid_out = layout.arrange(tokens, last=True)
    tags = [found for found in scanner.found.values() if isinstance(found, Tag)]
    return RenderedReply(
        context,
        laid_out,
        [card for card in layout.shown.values() if isinstance(card, PlaceCard)],
        [tag.place_id for tag in tags if tag.place_id not in context.places],
    )
