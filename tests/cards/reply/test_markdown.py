from dataclasses import replace

import pytest

from cards.reply import render_reply
from tests.cards.reply.support import CONTEXT, whole


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Hai:\n- a\n  - b\n- c", "<p>Hai:</p><ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>"),
        ("giá < 50k, $5 or $6", "<p>giá &lt; 50k, $5 or $6</p>"),
        ("one\ntwo", "<p>one<br>two</p>"),
        ("<script>x</script><b>", "<p>&lt;script&gt;x&lt;/script&gt;&lt;b&gt;</p>"),
        ("See https://a.example/x.", "<p>See <a https://a.example/x>https://a.example/x</a>.</p>"),
        (
            "www.a.example/x, main.py",
            "<p><a https://www.a.example/x>www.a.example/x</a>, main.py</p>",
        ),
        (
            "[a](tel:+8424) [b](mailto:b@a.example)",
            "<p><a tel:+8424>a</a> <a mailto:b@a.example>b</a></p>",
        ),
        ("[a](/places/p1/)", "<p><a /places/p1/>a</a></p>"),
        ("[a](//b.example) [c](ftp://d.example) [e](https://f@g.example)", "<p>a c e</p>"),
        ("[a](javascript:go())", "<p>[a](javascript:go())</p>"),
        ("![a](https://cdn.example.com/a.png)", "<p><img https://cdn.example.com/a.png></p>"),
        ("![a](https://other.example/a.png)", "<p>a</p>"),
    ],
)
def test_markdown_as_html(source, expected):
    assert whole(source) == expected


def test_a_fence_names_its_language_and_nothing_else():
    html = render_reply('```py" title="x\na\n```', CONTEXT).html()
    assert html == '<pre><code class="language-py">a\n</code></pre>\n'


def test_table_alignment_needs_no_inline_style():
    assert '<th class="align-right">' in render_reply("| a |\n|--:|", CONTEXT).html()


def test_with_personal_data_only_known_links_are_live():
    context = replace(CONTEXT, vouched_urls=frozenset({"https://known.example/a"}))
    source = "[a](https://known.example/a) [b](https://known.example/a?n=1) [c](https://cdn.example.com/c)"
    assert whole(source, context) == (
        "<p><a https://known.example/a>a</a> b <a https://cdn.example.com/c>c</a></p>"
    )


def test_markdown_as_plain_text():
    source = (
        '# Gợi ý\n\n**Ốc** & <place id="p2" /> at [home](/places/p2/) or https://a.example\n\n'
        '3. one\n   - two\n   <place id="p1" />\n4. <place id="p9" />\n\n'
        "| a | b |\n|---|---|\n| 1 | 2 |\n\n> quote\n\n```\n  x < 1\n```"
    )
    assert render_reply(source, CONTEXT).text() == (
        "Gợi ý\n\n"
        "Ốc & Cà phê Đà Lạt at home (https://guide.example/places/p2/) or https://a.example\n\n"
        "[Cà phê Đà Lạt]\n\n"
        "3. one\n   - two\n     [Phở Hòa]\n\n"
        "a | b\n1 | 2\n\n> quote\n\n  x < 1"
    )


@pytest.mark.parametrize(
    "source",
    [
        "|a" * 200 + "|\n" + "|-" * 200 + "|\n" + "|a\n" * 5000,
        "|a" * 50 + "|\n" + "|-" * 50 + "|\n" + "|a\n" * 15_000,
        "[a]: http://a.example/" + "x" * 8000 + "\n\n" + ("[a] " * 400 + "\n\n") * 5,
    ],
    ids=["wide table", "long table", "reference links"],
)
def test_a_small_reply_cannot_make_a_huge_page(source):
    assert len(render_reply(source, CONTEXT).html()) < 400_000


def test_a_tag_inside_an_address_makes_no_link():
    assert whole('[a](https://a.example/<place id="p9" />)') == "<p>a</p>"


def test_a_paragraph_with_endless_marks_is_plain_text():
    assert "<strong>" in render_reply("**a** " * 500, CONTEXT).html()
    assert render_reply("**a** <" * 501, CONTEXT).html() == f"<p>{'**a** &lt;' * 501}</p>\n"
