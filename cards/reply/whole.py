from dataclasses import dataclass

from markdown_it.token import Token

from cards.reply.context import PlaceCard, ReplyContext
from cards.reply.holdback import visible_length
from cards.reply.html import write_html
from cards.reply.layout import Layout
from cards.reply.markdown import parse_blocks, parse_inlines
from cards.reply.tags import TagScanner
from cards.reply.text import write_text


@dataclass(frozen=True, slots=True)
class RenderedReply:
    context: ReplyContext
    tokens: list[Token]
    cards: list[PlaceCard]  # in the order shown
    rejected_tags: list[str]  # the id of each tag that shows nothing; "" for a broken one

    def html(self) -> str:
        return write_html(self.tokens)[0]

    def text(self, tab: str = "text") -> str:
        return write_text(self.tokens, tab, self.context.allowlist)


def render_reply(source: str, context: ReplyContext, *, finished: bool = True) -> RenderedReply:
    """Render all of a reply. Of one that was cut short, a half-written ending stays hidden."""
    scanner = TagScanner()
    text = scanner.feed(source)
    rest = scanner.close()
    if finished:
        text += rest
    else:
        text += rest.rstrip("<& ")
        ends_in_tag = text.rstrip()[-1:] in scanner.tags
        text = text if ends_in_tag else text[: visible_length(text)]
    env: dict = {}
    tokens = parse_blocks(text, env)
    parse_inlines(tokens, env, finished=finished)
    layout = Layout(context, scanner.tags)
    return RenderedReply(
        context,
        layout.arrange(tokens, last=True),
        list(layout.shown.values()),
        [tag.place_id for tag in scanner.tags.values() if tag.place_id not in context.places],
    )
