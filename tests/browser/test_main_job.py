"""The demo as a new user meets it: the sample places and the built-in guide."""

import re

import pytest
from playwright.sync_api import expect

from tests.standins.server import Installation


@pytest.fixture(scope="module")
def demo(browser, migrated, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("demo"), migrated) as installation:
        installation.manage("shell", "-c", "from places.sample import load_sample; load_sample()")
        yield installation.serve()


@pytest.mark.parametrize(
    ("question", "language", "directions"),
    [("quán cà phê gần Hồ Gươm", "vi", "Chỉ đường"), ("museums in Hanoi", "en", "Directions")],
)
def test_a_question_gets_cards_that_lead_to_places(open_chat, demo, question, language, directions):
    chat = open_chat(demo.url)
    expect(chat.page.get_by_text("rule-based guide")).to_be_visible()
    chat.ask(question)

    expect(chat.body).to_have_attribute("lang", language)
    expect(chat.cards.nth(1)).to_be_visible()
    card = chat.cards.first
    expect(card.get_by_role("link", name=directions)).to_be_visible()
    place_id = card.get_attribute("data-place-id")
    card.click(position={"x": 30, "y": 30})
    expect(chat.page).to_have_url(f"{demo.url}/places/{place_id}/")


def test_a_starter_question_gets_cards(open_chat, demo):
    chat = open_chat(demo.url, viewport={"width": 360, "height": 640}, has_touch=True)
    chat.page.locator(".starters button").first.tap()

    expect(chat.cards.first).to_be_in_viewport()
    expect(chat.page.locator(".greeting")).to_be_hidden()


def test_a_photo_that_fails_to_load_gives_way_to_the_icon(open_chat, demo):
    chat = open_chat(demo.url, network_may_fail=True)
    chat.page.route("**/static/places/scenes/**", lambda route: route.abort())
    chat.ask("museums in Hanoi")

    card = chat.cards.filter(has=chat.page.locator(".card-photo")).first
    expect(card.locator(".card-icon")).to_be_visible()
    expect(card.locator(".card-photo")).to_be_hidden()


def test_switching_language_keeps_the_conversation(open_chat, demo):
    chat = open_chat(demo.url)
    chat.ask("museums in Hanoi")
    chat.page.get_by_role("button", name=re.compile("Tiếng Việt")).click()

    expect(chat.page.locator("html")).to_have_attribute("lang", "vi")
    expect(chat.questions).to_have_text(["museums in Hanoi"])
