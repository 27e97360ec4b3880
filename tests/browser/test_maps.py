import re

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import tag
from tests.standins.model import CallTool

NEAR_ME = CallTool("search_places", {"query": "pasteur near me"})


@pytest.mark.usefixtures("search_first")
def test_a_reply_with_several_places_offers_a_map_that_loads_on_demand(chat, model, violations):
    requests = []
    chat.page.on("request", lambda request: requests.append(request))
    model.reply(tag("p1"))
    chat.ask()
    expect(chat.button("Show on a map")).to_have_count(0)
    model.reply(f"{tag('p1')}\n\n{tag('p2')}")
    chat.ask()
    assert not chat.page.evaluate("'L' in window")

    chat.button("Show on a map").click()
    expect(chat.page.locator(".map-pin")).to_have_count(2)
    assert violations(chat.page) == []
    tile = next(request for request in requests if "logo.svg?" in request.url)
    assert re.fullmatch(r"http://127.0.0.1:\d+/", tile.headers["referer"])
    chat.button("Cà phê Đà Lạt").click()
    chat.page.get_by_role("dialog").get_by_role("link", name="Cà phê Đà Lạt").click()
    expect(chat.page.get_by_role("heading", level=1)).to_have_text("Cà phê Đà Lạt")
    expect(chat.page.locator(".map-pin")).to_have_count(1)
    assert violations(chat.page) == []


def test_near_me_is_answered_again_once_the_visitor_shares_a_location(open_chat, server, model):
    here = {"latitude": 10.81, "longitude": 106.69}
    chat = open_chat(server.url, geolocation=here, permissions=["geolocation"])
    for steps in (NEAR_ME, "Where are you?", NEAR_ME, tag("p3")):
        model.reply(steps)
    chat.ask("What is near me?")
    chat.button("Share my location").click()

    expect(chat.cards).to_have_count(1)
    chat.wait_for("completed")
    expect(chat.replies).to_have_count(1)
    expect(chat.button("Share my location")).to_have_count(0)


def test_a_browser_that_refuses_the_location_gets_a_plain_message(open_chat, server, model):
    chat = open_chat(server.url, permissions=[])
    model.reply(NEAR_ME)
    model.reply("Where are you?")
    chat.ask("What is near me?")
    chat.page.reload()
    expect(chat.button("Share my location")).to_be_visible()
    expect(chat.page.locator("#notice")).to_be_hidden()
    chat.button("Share my location").click()

    expect(chat.page.locator("#notice")).to_contain_text("did not share your location")
