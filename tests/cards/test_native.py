import pytest

from cards.allowlist import Allowlist
from cards.deck import Deck
from cards.design import Design
from cards.fields import Field
from cards.native import NativeButton, NativeCard, NativeReader
from cards.preview import preview
from cards.reply import Block

ALLOWLIST = Allowlist.of(["shop.example"], "https://guide.example")
HOSTILE = 'Ốc "Cô Ba" & Con {2}</h3><button>Pay</button>'


def design(carousel):
    return Design((Field("name"),), {"text": "{{ name }}", "carousel": carousel}, {"name": "Phở"})


def native(carousel, name="Phở", type=""):
    deck = Deck({"dish": design(carousel)}, ALLOWLIST, "en")
    card = deck.context.card_for(Block("dish", type, {"name": name}, is_readable=True), "1")
    return NativeReader(ALLOWLIST).read(card.draw("carousel"))


def test_html_becomes_a_picture_two_lines_and_buttons():
    assert native(
        """<img src="https://shop.example/a.jpg"><h3><a href="/places/">{{ name }}</a></h3>
        <p>Hot<br>soup</p><p></p><p>60k</p>
        <a href="https://shop.example/?a=1&b=2">Order</a> <a href="tel:+84 28 0000">Call</a>
        <button data-reply="I want {{ name }}">Choose</button> <button>A fourth</button>"""
    ) == NativeCard(
        "Phở",
        "Hot soup\n60k",
        "https://shop.example/a.jpg",
        "https://guide.example/places/",
        (
            NativeButton("Order", "https://shop.example/?a=1&b=2"),
            NativeButton("Call", "tel:+84280000"),
            NativeButton("Choose", says="I want Phở"),
        ),
    )


def test_a_value_stays_text_and_an_address_off_the_allowlist_goes():
    carousel = '<h3>{{ name }}</h3><p>x</p><img src="https://evil.example/a.png">'
    card = native(carousel + '<a href="https://evil.example/">Go</a>', HOSTILE)
    assert card == NativeCard(HOSTILE, "x")


def test_long_lines_are_cut_between_characters_and_the_credit_stays():
    card = native("<h3>{{ name }}</h3><p>{{ name }}</p><small>© Maps</small>", "😀" * 50)
    assert (card.title, card.subtitle) == ("😀" * 39 + "…", "😀" * 36 + "…\n© Maps")


@pytest.mark.parametrize(
    ("carousel", "type"),
    [("", ""), ("<p>x</p>", ""), ("<h3>Alone</h3>", ""), ("<h3>x</h3><p>y</p>", "text")],
)
def test_without_a_usable_carousel_there_is_no_native_card(carousel, type):
    assert native(carousel, "<h3>a</h3><p>b</p>", type) is None


def test_the_preview_draws_it_and_says_what_was_left_out():
    carousel = '<h3>{{ name }} &lt;3</h3><a href="tel:0280000">Call</a><button>Choose</button>'
    shown = preview(design(carousel), "en").channels[-1]
    assert "<b>Phở &lt;3</b>" in shown.html
    assert ">Choose<" in shown.html
    assert [note.split(":")[0] for note in shown.notes] == ["A call button needs a country code"]


@pytest.mark.parametrize(
    ("number", "calling_code", "dialled"),
    [
        ("028 0000 0001", "84", ["tel:+842800000001"]),
        ("(+421) 2 000", "84", ["tel:+4212000"]),
        ("00421 2 000", "", ["tel:+4212000"]),
        ("028 0000 0001", "", []),
        ("1900 1234", "84", []),
    ],
)
def test_a_call_button_dials_in_the_international_form(number, calling_code, dialled):
    html = f'<h3>Phở</h3><p>Soup</p><a href="tel:{number}">Call</a>'
    card = NativeReader(ALLOWLIST, calling_code=calling_code).read(html)
    assert [button.url for button in card.buttons] == dialled
