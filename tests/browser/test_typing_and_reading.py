"""The page keeps out of the way of someone who is typing or reading."""

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import paragraphs, slowly, tag
from tests.standins.model import Gate

PHONE = {"width": 360, "height": 640}


def test_enter_does_not_send_while_an_input_method_composes(chat, model):
    model.reply("Có.")
    keyboard = chat.page.context.new_cdp_session(chat.page)
    chat.input.focus()
    keyboard.send(
        "Input.imeSetComposition", {"text": "phở", "selectionStart": 3, "selectionEnd": 3}
    )
    chat.input.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    keyboard.send("Input.insertText", {"text": "phở"})
    # Safari's order: the composition has ended, and only the key code tells.
    chat.input.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    expect(chat.input).to_have_value("phở")
    expect(chat.page.locator(".message")).to_have_count(0)

    chat.input.press("Enter")
    chat.wait_for("completed")
    expect(chat.questions).to_have_text(["phở"])
    expect(chat.input).to_have_value("")


def test_shift_enter_adds_a_line(chat):
    one_line = chat.input.bounding_box()["height"]
    chat.input.press_sequentially("a")
    chat.input.press("Shift+Enter")

    expect(chat.input).to_have_value("a\n")
    assert chat.input.bounding_box()["height"] > one_line


def test_over_long_text_stays_in_the_box_with_the_reason(chat, model):
    limit = int(chat.page.locator("#composer").get_attribute("data-max-length"))
    chat.send("🍜" * (limit + 1))
    expect(chat.page.get_by_role("alert")).to_contain_text("Please shorten")
    expect(chat.input).to_have_value("🍜" * (limit + 1))

    model.reply("Hungry?")
    chat.ask("🍜" * limit)


@pytest.mark.usefixtures("search_first")
def test_streaming_keeps_the_position_and_selection_until_the_reader_returns(chat, model):
    held_images = []
    chat.page.route("**/static/places/**", lambda route: held_images.append(route))
    more, last = Gate(), Gate()
    opening = f"Go to 260 Pasteur Street.\n\n{tag('p1')}\n\n"
    rest = more, *slowly(f"{tag('p2')}\n\n", paragraphs(40, 60)), last, paragraphs(60, 90)
    model.reply(opening, paragraphs(0, 40), *rest)
    chat.send()
    expect(chat.body).to_contain_text("Paragraph 39")
    chat.scroll_to(100_000)
    chat.scroll_to(40)
    chat.select("260 Pasteur")
    first_paragraph = chat.body.get_by_text("Paragraph 0.")
    before = first_paragraph.bounding_box()

    more.open()
    expect(chat.body).to_contain_text("Paragraph 59")
    for route in chat.until(lambda: held_images):
        route.continue_()
    chat.until(lambda: chat.cards.locator("img").first.evaluate("image => image.naturalWidth"))
    assert first_paragraph.bounding_box() == before
    assert chat.selection() == "260 Pasteur"

    chat.scroll_to(100_000)
    last.open()
    expect(chat.body.get_by_text("Paragraph 89.")).to_be_in_viewport()
    assert chat.selection() == "260 Pasteur"


def test_the_view_follows_text_and_a_button_leads_back_to_it(chat, model):
    model.reply(*slowly(paragraphs(0, 20), paragraphs(20, 40)))
    chat.ask()
    end = chat.body.get_by_text("Paragraph 39.")
    expect(end).to_be_in_viewport()

    chat.scroll_to(0)
    chat.button("Go to the latest message").click()
    expect(end).to_be_in_viewport()


@pytest.mark.usefixtures("search_first")
def test_on_a_phone_later_cards_do_not_push_the_first_out_of_sight(chat, model):
    chat.page.set_viewport_size(PHONE)
    model.reply(*(f"{tag(place)}\n\n{paragraphs(0, 4)}" for place in ("p1", "p2", "p3")))
    chat.ask()
    chat.drawn()

    expect(chat.cards.first).to_be_in_viewport(ratio=1)
    expect(chat.button("Go to the latest message")).to_be_visible()


def test_a_selection_and_its_place_survive_a_list_turning_loose(chat, model):
    model.reply("- Phở at 260 Pasteur Street\n- Bún bò ", gate := Gate(), "\n\n- Cà phê")
    chat.send()
    expect(chat.body).to_contain_text("Bún bò")
    expect(chat.body.locator("li > p")).to_have_count(0)
    chat.select("260 Pasteur")
    second = chat.body.get_by_role("listitem").nth(1)
    before = second.bounding_box()

    gate.open()
    expect(chat.body.locator("li > p")).to_have_count(3)

    assert chat.selection() == "260 Pasteur"
    assert second.bounding_box() == before


def unrevealed(chat):
    return chat.page.evaluate('[...(CSS.highlights.get("unrevealed") ?? [])].join("")')


def pause_between_two_frames(
    chat, model, first="Start here.", second=" Then **walk** to the lake and back."
):
    """The page's clock stands still from before the second frame. Returns the ending's gate."""
    model.reply(first, more := Gate(), second, end := Gate())
    chat.send()
    expect(chat.body).to_contain_text("Start here.")
    assert unrevealed(chat) == ""  # the first words wait for nothing
    chat.page.clock.pause_at(chat.page.evaluate("Date.now()") / 1000 + 5)
    more.open()
    chat.until(lambda: chat.page.clock.run_for(16) or "back" in chat.body.text_content())
    return end


def test_a_frames_text_is_all_in_the_page_and_appears_bit_by_bit(chat, model):
    pause_between_two_frames(chat, model)
    at_first = unrevealed(chat)
    assert " Then walk to the lake and back.".endswith(at_first)
    assert "walk to the lake and back." in at_first
    veiled = chat.body.screenshot()

    chat.page.clock.run_for(200)
    assert 0 < len(unrevealed(chat)) < len(at_first)
    chat.page.clock.run_for(300)
    assert unrevealed(chat) == ""
    assert chat.body.screenshot() != veiled


def test_text_that_has_shown_stays_when_its_list_turns_loose(chat, model):
    pause_between_two_frames(chat, model, "- Item\n" * 20 + "- Start here.", "\n\n- Come back")
    assert unrevealed(chat).strip().endswith("back")
    assert "here" not in unrevealed(chat)


@pytest.mark.usefixtures("search_first")
def test_a_card_shows_whole(chat, model):
    pause_between_two_frames(chat, model, second=f"\n\n{tag('p1')}\n\nThen come back.")
    assert chat.card_ids() == ["p1"]
    assert unrevealed(chat).strip() == "Then come back."


def test_an_ending_shows_all_of_the_text_at_once(chat, model):
    pause_between_two_frames(chat, model).open()
    chat.page.wait_for_timeout(500)
    chat.until(lambda: chat.page.clock.run_for(16) or not chat.reply.get_attribute("aria-busy"))
    assert unrevealed(chat) == ""


@pytest.mark.parametrize("media", [{"reduced_motion": "reduce"}, {"forced_colors": "active"}])
def test_text_is_not_held_back_from_those_who_ask_for_calm_or_contrast(chat, model, media):
    chat.page.emulate_media(**media)
    pause_between_two_frames(chat, model)
    assert unrevealed(chat) == ""
