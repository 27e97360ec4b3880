"""Starting, keeping and sharing a conversation."""

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage, paragraphs, tag
from tests.standins.catalog import SEARCH
from tests.standins.model import Gate

HOUR = 3_600_000


@pytest.fixture(autouse=True)
def _polite(model):
    model.responder = lambda body: ["Noted."]


def asked_of_model(model):
    return [m["content"] for m in model.requests[-1]["messages"] if m["role"] == "user"]


def test_opening_the_page_creates_no_conversation(chat):
    urls = []
    chat.page.on("request", lambda request: urls.append(request.url))
    chat.page.reload()
    expect(chat.page.locator(".greeting")).to_be_visible()
    chat.input.fill("Still thinking")
    chat.drawn()

    assert urls
    assert not [url for url in urls if "/api/" in url]


def test_the_page_says_that_a_search_is_running(chat, model):
    model.reply(SEARCH)
    model.reply(gate := Gate(), "Found it.")
    chat.send()
    expect(chat.reply).to_contain_text("Searching…")

    gate.open()
    chat.wait_for("completed")
    expect(chat.page.get_by_text("Searching…")).to_be_hidden()


def test_history_and_the_draft_come_back_after_a_reload(chat):
    chat.ask("One")
    chat.ask("Two")
    chat.input.fill("Thr")
    chat.page.reload()

    expect(chat.questions).to_have_text(["One", "Two"])
    expect(chat.input).to_have_value("Thr")
    assert not chat.heard()


def test_older_messages_load_on_request_without_moving_the_view(chat):
    for number in range(27):
        chat.input.fill(f"Question {number}")
        chat.page.keyboard.press("Enter")
        if number % 9 == 8:  # fewer than the limit on waiting messages
            expect(chat.page.locator("[data-status=completed]")).to_have_count(number + 1)
    chat.page.reload()
    expect(chat.questions).to_have_count(25)
    chat.scroll_to(0)
    question = chat.page.get_by_text("Question 2", exact=True)
    before = question.bounding_box()["y"]

    chat.button("Show earlier messages").click()

    expect(chat.questions).to_have_text([f"Question {number}" for number in range(27)])
    assert question.bounding_box()["y"] == pytest.approx(before, abs=1)
    expect(chat.button("Show earlier messages")).to_be_hidden()


def test_a_message_sent_during_a_reply_is_answered_next(chat, model):
    model.reply("First ", gate := Gate(), "answer.")
    chat.send("One")
    expect(chat.body).to_contain_text("First")
    chat.send("Two")
    expect(chat.reply).to_contain_text("Next in line…")

    gate.open()
    expect(chat.page.locator(".bubble, .prose")).to_have_text(
        ["One", "First answer.", "Two", "Noted."]
    )


def test_new_chat_stops_the_reply_and_forgets_the_conversation(chat, model):
    model.reply("Let me ", Gate())
    chat.send("Old")
    expect(chat.body).to_contain_text("Let me")

    chat.button("New chat").click()
    expect(chat.page.locator(".greeting")).to_be_visible()
    chat.until(lambda: model.closed_early)
    chat.ask("New")

    assert asked_of_model(model) == ["New"]


def test_a_message_after_24_idle_hours_starts_a_new_conversation(chat, model):
    chat.ask("Monday")
    for text, hours, expected in [
        ("Tuesday", 23, ["Monday", "Tuesday"]),
        ("Thursday", 25, ["Thursday"]),
    ]:
        chat.page.clock.fast_forward(hours * HOUR)
        chat.send(text)
        expect(chat.questions).to_have_text(expected)
        chat.wait_for("completed")
        assert asked_of_model(model) == expected


def test_two_tabs_stay_in_step(chat, model):
    other = ChatPage(chat.page.context.new_page())
    other.page.goto(chat.page.url)
    model.reply("Seen in both ", Gate())
    chat.send("From the first tab")
    expect(other.body).to_contain_text("Seen in both")

    other.stop.click()
    chat.wait_for("cancelled")
    other.ask("From the second tab")
    expect(chat.questions).to_have_text(["From the first tab", "From the second tab"])
    expect(chat.unsent).to_have_count(0)
    assert len(model.requests) == 2

    other.button("New chat").click()
    expect(chat.questions).to_have_count(0)


def test_the_chat_works_when_storage_is_blocked(chat, model):
    chat.page.add_init_script(
        """for (const area of ["localStorage", "sessionStorage"]) {
            Object.defineProperty(window, area, { get() { throw new DOMException("Blocked") } });
        }"""
    )
    chat.page.reload()
    chat.ask("One")
    chat.ask("Two")

    assert asked_of_model(model) == ["One", "Two"]


@pytest.mark.usefixtures("search_first")
def test_coming_back_from_a_place_keeps_the_chat_and_its_position(chat, model):
    model.reply(paragraphs(0, 30), f"{tag('p1')}\n\n", paragraphs(30, 60))
    chat.ask()
    chat.cards.scroll_into_view_if_needed()
    chat.drawn()
    before = chat.scroll_top()

    chat.cards.click()
    chat.page.wait_for_url("**/places/p1/")
    chat.page.go_back()

    expect(chat.cards).to_be_in_viewport()
    assert chat.scroll_top() == pytest.approx(before, abs=1)
    chat.ask("Thanks")


def test_it_keeps_following_when_an_earlier_message_changes_height(chat, model):
    model.reply(paragraphs(0, 40))
    chat.ask()
    chat.drawn()
    left_below = chat.page.evaluate("""async () => {
      const box = document.querySelector("#scroller");
      const settled = new Promise((done) => box.addEventListener("scroll", done));
      for (const message of box.querySelectorAll("[data-position]")) {
        message.append(Object.assign(document.createElement("p"), { textContent: "More" }));
      }
      await settled;
      return box.scrollHeight - box.scrollTop - box.clientHeight;
    }""")
    assert left_below <= 1
