import random
from html import escape
from html.parser import HTMLParser

from cards.allowlist import Allowlist
from cards.reply import PlaceCard, ReplyContext, ReplyStream, render_reply

NAMES = {"p1": "Phở Hòa", "p2": "Cà phê Đà Lạt", "p3": "Bún Bò Huế"}


def place_card(place_id, name):
    def draw(tab):
        return f"<b>{escape(name)} card</b>" if tab == "web" else f"[{name}]"

    return PlaceCard(place_id, draw, name, f"/places/{place_id}/")


CONTEXT = ReplyContext(
    {place_id: place_card(place_id, name) for place_id, name in NAMES.items()},
    Allowlist.of(["cdn.example.com"], "https://guide.example"),
)


class _Outline(HTMLParser):
    def __init__(self):
        super().__init__()
        self.parts = []
        self.slot_depth = 0
        self.divs = []

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "div":
            self.divs.append("data-place-id" in attrs)
            self.parts.append(f"[{attrs['data-place-id']}]" if self.divs[-1] else "<row>")
        elif not any(self.divs):
            detail = attrs.get("href") or attrs.get("start") or attrs.get("src")
            self.parts.append(f"<{tag} {detail}>" if detail else f"<{tag}>")

    def handle_endtag(self, tag):
        if tag == "div":
            self.parts.append("" if self.divs.pop() else "</row>")
        elif not any(self.divs):
            self.parts.append(f"</{tag}>")

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_data(self, data):
        if not any(self.divs):
            self.parts.append(escape(data.replace("\n", ""), quote=False))


def outline(html):
    """The HTML without line breaks or minor attributes, and each card as [its id]."""
    parser = _Outline()
    parser.feed(html)
    parser.close()
    return "".join(parser.parts)


def whole(source, context=CONTEXT, **options):
    return outline(render_reply(source, context, **options).html())


def frames(chunks, context=CONTEXT):
    """Each state of a client's HTML, built from deltas alone. The last one has been settled."""
    stream = ReplyStream(context)
    states = [""]

    def apply(delta):
        states.append(states[-1][: delta.at] + delta.html if delta else states[-1])
        assert states[-1] == stream.html

    for chunk in chunks:
        stream.feed(chunk)
        apply(stream.flush())
    apply(stream.settle(render_reply("".join(chunks), context).html()))
    return states


def cut_randomly(text, seed, longest=24):
    chance = random.Random(seed)
    chunks = []
    while text:
        size = chance.randint(1, longest)
        chunks.append(text[:size])
        text = text[size:]
    return chunks
