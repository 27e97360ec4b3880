import pytest

from cards.reply import render_reply
from tests.cards.reply.support import CONTEXT, frames, outline, whole

P1, P2, P3, P9 = (f'<place id="p{n}" />' for n in (1, 2, 3, 9))
PHO = "<a /places/p1/>Phở Hòa</a>"
CAFE = "<a /places/p2/>Cà phê Đà Lạt</a>"

PLACEMENT = {
    "own line": (f"Thử:\n\n{P1}\n\nNgon.", "<p>Thử:</p><row>[p1]</row><p>Ngon.</p>"),
    "between lines": (f"Thử:\n{P1}\nNgon.", "<p>Thử:</p><row>[p1]</row><p>Ngon.</p>"),
    "end of a line": (f"Thử {P1}\nNgon.", "<p>Thử</p><row>[p1]</row><p>Ngon.</p>"),
    "adjacent": (f"{P1}\n{P2}\n\n{P3}", "<row>[p1][p2][p3]</row>"),
    "with commas": (f"{P1}, {P2}", "<row>[p1][p2]</row>"),
    "in order with text": (
        f"A\n\n{P2}\n\nB\n\n{P1}",
        "<p>A</p><row>[p2]</row><p>B</p><row>[p1]</row>",
    ),
    "in a sentence": (
        f"Thử {P1} nhé, giá < 50k",
        f"<p>Thử {PHO} nhé, giá &lt; 50k</p><row>[p1]</row>",
    ),
    "named twice": (f"{P1} or {P1}?", f"<p>{PHO} or {PHO}?</p><row>[p1]</row>"),
    "named, then shown": (f"{P1} is good.\n\n{P1}", f"<p>{PHO} is good.</p><row>[p1]</row>"),
    "shown, then named": (f"{P1}\n\nBest: {P1}", f"<row>[p1]</row><p>Best: {PHO}</p>"),
    "named, then another": (f"{P1} and {P2}", f"<p>{PHO} and</p><row>[p1][p2]</row>"),
    "heading": (f"## {P1}\nText", f"<h2>{PHO}</h2><row>[p1]</row><p>Text</p>"),
    "bold": (f"**{P1}** is good", f"<p><strong>{PHO}</strong> is good</p><row>[p1]</row>"),
    "inside a link": (
        f"[{P1}](https://a.example)",
        "<p><a https://a.example>Phở Hòa</a></p><row>[p1]</row>",
    ),
    "table": (
        f"| Quán | Giá |\n|---|---|\n| {P1} | 60k |\n| {P2} | 45k |",
        "<table><thead><tr><th>Quán</th><th>Giá</th></tr></thead><tbody>"
        f"<tr><td>{PHO}</td><td>60k</td></tr><tr><td>{CAFE}</td><td>45k</td></tr>"
        "</tbody></table><row>[p1][p2]</row>",
    ),
    "under a table": (
        f"| A |\n|---|\n{P1}",
        "<table><thead><tr><th>A</th></tr></thead></table><row>[p1]</row>",
    ),
    "list items": (
        f"1. A\n{P1}\n2. B\n   {P2}",
        "<ol><li>A<row>[p1]</row></li><li>B<row>[p2]</row></li></ol>",
    ),
    "numbering across a card": (
        f"1. A\n\n{P1}\n2. B",
        "<ol><li>A</li></ol><row>[p1]</row><ol 2><li>B</li></ol>",
    ),
    "numbering of ones across a card": (
        f"1. A\n1. B\n\n{P1}\n\n1. C",
        "<ol><li>A</li><li>B</li></ol><row>[p1]</row><ol 3><li>C</li></ol>",
    ),
    "indented and broken over lines": (
        "1. Gần nhất:\n\n       <place\n id=“p1” />",
        "<ol><li><p>Gần nhất:</p><row>[p1]</row></li></ol>",
    ),
    "fence of tags": (f"```html\n{P1}\n{P2}\n```", "<row>[p1][p2]</row>"),
    "fence with code": (f"```\n{P1}\nx = 1\n```", "<pre><code>Phở Hòax = 1</code></pre>"),
    "code span of a tag": (f"Thử `{P1}`", "<p>Thử</p><row>[p1]</row>"),
    "code span with more": (f"`go {P1}`", "<p><code>go Phở Hòa</code></p>"),
    "after a lone backtick": (f"a ` b\n\n{P1}", "<p>a ` b</p><row>[p1]</row>"),
    "invented and ungrounded": (f'<place id="pho-hoa-quan-3" /> {P9} {P1}', "<row>[p1]</row>"),
    "ungrounded in a sentence": (f"Thử {P9} nhé.", "<p>Thử nhé.</p>"),
    "ungrounded between lines": (f"- A\n  {P9}\n  B", "<ul><li>A<br>B</li></ul>"),
    "label of an ungrounded place": ('<place id="p9">Quán Lạ</place> ngon', "<p>Quán Lạ ngon</p>"),
    "label that says more": (
        '<place id="p1">is good</place>',
        f"<p>{PHO} is good</p><row>[p1]</row>",
    ),
    "id as the label": ("<place>p1</place> <place>p9</place>", "<row>[p1]</row>"),
    "never closed": ('Thử <place id="p1" và giá > 50k', "<p>Thử và giá &gt; 50k</p>"),
    "quote never closed": ('A <place id="p1 /> B', "<p>A B</p>"),
    "no id": ("A <place /> B <place p1> C", "<p>A B C</p>"),
    "not a tag": (
        "<placeholder> x < place of y, $5 & $6 <",
        "<p>&lt;placeholder&gt; x &lt; place of y, $5 &amp; $6 &lt;</p>",
    ),
    "a forged marker": (f"\U000f0000 A {P9} &#xF0001;", "<p>A</p>"),
}

SPELLINGS = [
    '<place id="p1"/>',
    "<place id='p1' />",
    "<place id=p1/>",
    "<place id=“p1” />",
    "<place id=«p1»>",
    '<place id=\\"p1\\" />',
    '<PLACE ID = " p1 " >',
    '< place\r\n  id="p1"\n/ >',
    '<place id="p1"></place>',
    '<place id="p1">\n</place>',
    '<place id="p1">Phở Hòa</place>',
    '<place name="Rosa\'s > all" data-id="p2" id="p1" onclick="go()" featured />',
    '<place id="p1" name="Ốc "Cô Ba" ngon" />',
    "<place id='p1' name='Bob's Cafe' />",
    '\\<place id="p1" /\\>',
    '<place place_id="p1" />',
    "&lt;place id=&quot;p1&quot; /&gt;",
]


@pytest.mark.parametrize(("source", "expected"), PLACEMENT.values(), ids=PLACEMENT)
def test_what_a_tag_becomes(source, expected):
    assert whole(source) == expected


@pytest.mark.parametrize("tag", SPELLINGS)
def test_tags_as_models_write_them(tag):
    assert whole(f"A\n\n{tag}\n\nB") == "<p>A</p><row>[p1]</row><p>B</p>"


@pytest.mark.parametrize(
    "source",
    [case[0] for name, case in PLACEMENT.items() if name != "not a tag"]
    + [f"Thử {tag} nhé" for tag in SPELLINGS],
)
def test_no_cut_shows_part_of_a_tag_or_changes_the_result(source):
    source += "\n\nEnd"
    for chunks in [list(source), *([source[:n], source[n:]] for n in range(len(source)))]:
        *streamed, settled = frames(chunks)
        assert outline(streamed[-1]) == outline(settled)
        for state in streamed:
            assert "&lt;p" not in state.lower()
            assert "id=" not in outline(state)


@pytest.mark.parametrize("tag", SPELLINGS)
def test_a_reply_cut_off_inside_a_tag_shows_none_of_it(tag):
    for end in range(tag.lower().index("p") + 1, tag.lower().rindex("p1")):
        for finished in (True, False):
            shown = whole(f"Bạn nên đến {tag[:end]}", finished=finished)
            assert shown.replace(" </p>", "</p>") == "<p>Bạn nên đến</p>", tag[:end]


def test_a_stopped_reply_keeps_the_card_it_ends_with():
    assert whole(f"Thử:\n\n{P1}", finished=False) == "<p>Thử:</p><row>[p1]</row>"


def test_rejected_tags_are_reported_and_cards_listed_in_order():
    reply = render_reply(f'{P2} <place id="made-up" /> {P9} {P1} <place id=', CONTEXT)
    assert [card.id for card in reply.places] == ["p2", "p1"]
    assert reply.rejected_tags == ["made-up", "p9", ""]
