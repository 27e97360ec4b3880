"""With no model: the demo books a table from a card, and an agent that speaks first."""

import pytest
from playwright.sync_api import expect

from tests.standins.server import Installation

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
QUIZ = """
slug: quiz
name: Quiz
variables: {visits: {type: integer, default: 0}}
intents: [{name: stop, phrases: [enough]}]
handlers: [{intent: system.start, go_to: Welcome}]
scenes:
- name: Welcome
  on_enter:
    updates: [{variable: visits, expression: visits + 1}]
    say: [{text: "Visit {{visits}}.", suggestions: [Enough]}]
  handlers: [{intent: stop, say: [{text: Bye.}], go_to: system.end}]
"""


@pytest.fixture(scope="module")
def demo(browser, migrated, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("demo"), migrated) as installation:
        installation.manage("shell", "-c", "from places.sample import load_sample; load_sample()")
        (file := installation.folder / "quiz.yaml").write_text(QUIZ)
        installation.manage("import_agent", file, "--publish")
        yield installation.serve()


def tap(chat, button):
    count = chat.replies.count()
    chat.page.clock.run_for(1000)  # or it would be taken for half of a double tap
    button.tap()
    expect(chat.replies).to_have_count(count + 1)
    chat.wait_for("completed")


@pytest.mark.parametrize(
    ("language", "search", "book", "tomorrow", "when"),
    [
        ("en", "pho in Hanoi", "Book", "Tomorrow", "7pm for two"),
        ("vi", "quán phở ở Hà Nội", "Đặt bàn", "Ngày mai", "7 giờ tối, hai người"),
    ],
)
def test_a_visitor_books_a_table_from_a_card(
    open_chat, demo, language, search, book, tomorrow, when
):
    chat = open_chat(demo.url, **PHONE)
    chat.ask(search)
    place_id = chat.card_ids()[0]
    tap(chat, chat.cards.first.get_by_role("button", name=book))
    expect(chat.body).to_be_in_viewport()
    tap(chat, chat.button(tomorrow))
    for answer in (when, "Minh", "0903 123 456"):
        chat.ask(answer)
        expect(chat.body).to_have_attribute("lang", language)
    expect(chat.page.locator("#suggestions")).to_be_hidden()

    card = chat.page.locator(".action-card")
    expect(card).to_contain_text("19:00")
    tap(chat, card.locator("[data-decision=confirm]"))
    expect(card).to_have_attribute("data-status", "pending")
    assert (place_id, 2, "Minh") in demo.sql("SELECT place_id, party_size, name FROM chat_booking")
    chat.ask("museums in Hanoi")
    expect(chat.cards.first).to_be_visible()
    expect(chat.reply.locator("[data-intent]")).to_have_count(0)


def test_an_agent_greets_once_ends_and_starts_again(open_chat, demo):
    chat = open_chat(f"{demo.url}/chat/quiz/", **PHONE)
    for _ in range(3):
        expect(chat.replies.locator(".prose")).to_have_text(["Visit 1."])
        chat.page.reload()
    tap(chat, chat.button("Enough"))
    expect(chat.body).to_have_text("Bye.")

    chat.button("Start again").tap()
    expect(chat.replies.locator(".prose")).to_have_text(["Visit 1."])
    tap(chat, chat.button("Enough"))
    chat.send("hello")
    expect(chat.questions).to_have_text(["hello"])
    expect(chat.replies.locator(".prose")).to_have_text(["Visit 1."])
