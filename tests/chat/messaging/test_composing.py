import json
from dataclasses import replace

from cards.allowlist import Allowlist
from cards.deck import Deck
from cards.design import Design
from cards.fields import Field
from cards.reply import render_reply
from chat.messaging.composing import Ending, compose
from chat.messaging.interface import Limits
from chat.messaging.payloads import Choice

TABS = {"text": "{{ name }}\n\nHot. Cheap.", "zalo": "🍜 {{ name }}"}
DESIGNS = {
    "plain": Design((Field("name"),), TABS),
    "rich": Design((Field("name"),), TABS | {"carousel": "<h3>{{ name }}</h3><p>Hot</p>"}),
}
TEXT_ONLY = Limits(2000)
WITH_BUTTONS = Limits(2000, carousel_cards=10, quick_replies=13, quick_reply_length=20)


def card(name, key="rich"):
    return f"```card\n{json.dumps({'template_id': key, 'data': {'name': name}})}\n```"


def parts(source, limits=TEXT_ONLY, *choices, tab="text"):
    reply = render_reply(source, Deck(DESIGNS, Allowlist(), "en").context)
    return compose(reply, tab, limits, Ending(choices=[Choice.of(c, text=c) for c in choices]))


def shown(*arguments, **options):
    return [[c.title for c in part.cards] or part.text for part in parts(*arguments, **options)]


def test_markdown_becomes_text_and_a_card_its_channel_s_tab():
    decomposed = "Pho\u031b\u0309"
    source = f"**Try** [this](https://a.example/x):\n\n{card(decomposed)}\n\nEnjoy & rest"
    assert shown(source, tab="zalo") == [
        "Try this (https://a.example/x):\n\n🍜 Phở\n\nEnjoy & rest"
    ]


def test_a_card_moves_whole_to_the_next_part():
    assert shown(f"{'Long intro. ' * 2}\n\n{card('Phở')}", Limits(35)) == [
        "Long intro. Long intro.",
        "Phở\n\nHot. Cheap.",
    ]


def test_cards_that_follow_one_another_share_a_carousel_and_keep_their_place():
    source = "\n\n".join(["Two:", card("A"), card("B"), "Then", card("C", "plain"), card("D")])
    assert shown(source, WITH_BUTTONS) == ["Two:", ["A", "B"], "Then\n\nC\n\nHot. Cheap.", ["D"]]


def test_a_list_of_cards_leaves_no_bare_numbers():
    source = "\n".join(f"{n}. " + card(n).replace("\n", "\n   ") for n in "12")
    assert shown(f"Here:\n\n{source}", WITH_BUTTONS) == ["Here:", ["1", "2"]]


def test_a_carousel_holds_ten_cards_or_as_many_as_could_go_as_one_text():
    source = "\n\n".join(card(name) for name in "ABCDEFGHIJKL")
    assert [len(part.cards) for part in parts(source, WITH_BUTTONS)] == [10, 2]
    assert [len(p.cards) for p in parts(source, replace(WITH_BUTTONS, text_length=80))] == [5, 5, 2]


def test_suggestions_are_buttons_if_they_fit_and_else_numbered():
    [part] = parts("Where?", WITH_BUTTONS, "Inside", "Outside")
    assert (part.text, [c.label for c in part.quick_replies]) == ("Where?", ["Inside", "Outside"])
    [part] = parts("Where?", WITH_BUTTONS, "Inside", "On the roof, if it is dry")
    assert part.text == (
        "Where?\n\nReply with a number, or in your own words:\n"
        "1. Inside\n2. On the roof, if it is dry"
    )
    assert (len(part.numbered), part.quick_replies) == (2, [])


def test_suggestions_that_are_numbers_are_not_numbered():
    [part] = parts("How many?", TEXT_ONLY, "2", "4 people")
    assert (part.text, part.numbered) == ("How many?\n\n2 · 4 people", [])
