from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import tag
from tests.standins.model import Drop, Gate, Pause

RICH_REPLY = f"""# Lunch

Try {tag("p1")} or [look around](https://example.org/).

1. **Coffee** {tag("p2")}
2. `Noodles`

| Place | Price | Opens | Closes | Seats | Parking | Delivery |
|---|--:|---|---|---|---|---|
| {tag("p3")} | 60,000 | mornings | evenings | seventy | motorbikes | sometimes |

> Bring cash: https://example.org/{"a" * 80}

"""


@pytest.mark.usefixtures("search_first")
@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_no_violation(open_chat, proxy, model, violations, scheme, width):
    chat = open_chat(
        proxy.url,
        network_may_fail=True,
        color_scheme=scheme,
        viewport={"width": width, "height": 2000},
    )
    expect(chat.page.locator(".greeting")).to_be_visible()
    found = violations(chat.page)

    model.reply(RICH_REPLY)
    chat.ask()
    model.reply("Half ", Pause(0.05), Drop())
    chat.ask(status="failed")
    model.reply(f"{tag('p1')}\n\nAnd ", Gate())
    chat.send()
    expect(chat.cards).to_have_count(1)
    proxy.cut()
    chat.send("Unsent")
    expect(chat.outage).to_be_visible()
    found += violations(chat.page)

    proxy.restore()
    for path in ("/places/", "/places/p1/", "/places/no-such-place/"):
        chat.page.goto(proxy.url + path)
        found += violations(chat.page)
    assert found == []


@pytest.mark.usefixtures("search_first")
def test_a_screen_reader_hears_whole_sentences_and_the_card_once_at_a_calm_rate(chat, model):
    source = f"Phở is best early. Go before nine!\n\n{tag('p1')}\n\nIt is in Q. 3, by the park."
    chunks = [step for character in source for step in (character, Pause(0.01))]
    model.reply(*chunks[:60], gate := Gate(), *chunks[60:])
    chat.send()
    chat.pass_time_until(lambda: "Phở is best early." in chat.heard())
    expect(chat.reply).to_have_attribute("aria-busy", "true")
    gate.open()
    chat.pass_time_until(lambda: "The reply is complete." in chat.heard())

    assert chat.heard() == [
        "Writing a reply.",
        "Phở is best early.",
        "Go before nine!",
        "Phở Hòa",
        "It is in Q. 3, by the park.",
        "The reply is complete.",
    ]
    assert all(b["at"] - a["at"] >= 1400 for a, b in pairwise(chat.announcements()))
    assert chat.reply.get_attribute("aria-busy") is None
    expect(chat.page.get_by_role("log")).to_have_attribute("aria-live", "off")
    expect(chat.input).to_be_focused()


def test_a_screen_reader_hears_that_a_reply_failed_and_not_its_half_sentence(chat, model):
    model.reply("It opens at six. It closes ", Pause(0.05), Drop())
    chat.ask(status="failed")
    chat.pass_time_until(lambda: "incomplete" in chat.heard()[-1])

    assert chat.heard()[-2] == "It opens at six."


def test_nothing_moves_for_a_visitor_who_asks_for_less_motion(chat, model):
    model.reply(Gate())
    chat.send()
    expect(chat.reply).to_contain_text("Writing…")
    assert chat.page.evaluate("document.getAnimations().length")

    chat.page.emulate_media(reduced_motion="reduce")
    assert not chat.page.evaluate("document.getAnimations().length")


@pytest.mark.usefixtures("search_first")
@pytest.mark.parametrize("size", [(640, 360), (180, 320)], ids=["laptop", "phone"])
def test_at_double_zoom_nothing_scrolls_sideways_and_the_controls_fit(chat, model, size):
    chat.page.set_viewport_size({"width": size[0], "height": size[1]})
    model.reply(RICH_REPLY, "And ", Gate())
    chat.send()
    expect(chat.body).to_contain_text("And")

    for selector in ("html", "#scroller"):
        assert chat.page.locator(selector).evaluate("box => box.scrollWidth <= box.clientWidth")
    for control in (chat.input, chat.stop, chat.button("Send"), chat.button("New chat")):
        expect(control).to_be_in_viewport(ratio=1)
