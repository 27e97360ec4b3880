"""The card studio, used by staff who are no superusers, and its cards in the chat."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.staff import sign_in
from tests.standins.model import Gate
from tests.standins.server import Installation

STAFF = """
from django.contrib.auth.models import Group, User
user = User.objects.create_user("publisher", password="secret", is_staff=True)
user.groups.add(Group.objects.get(name="Card publishers"))
"""


@pytest.fixture(scope="module")
def site(browser, with_places, running_model, tmp_path_factory):
    """A server of its own, since these tests change the agent, and a signed-in session on it."""
    with Installation(tmp_path_factory.mktemp("studio"), with_places) as installation:
        installation.manage("shell", "--command", STAFF)
        server = installation.serve(running_model)
        yield server.url, sign_in(browser, server.url, "publisher")
        assert "Traceback" not in server.log


@pytest.fixture
def open_studio(site, open_chat):
    url, session = site
    return lambda path: Studio(
        open_chat(f"{url}/admin/cards/cardtemplate/{path}", storage_state=session).page
    )


class Studio:
    def __init__(self, page):
        self.page = page
        self.web = page.frame_locator("#preview iframe").locator(".card-slot")
        self.text = page.locator("[data-channel=text] .message")
        self.rows = page.locator(".field-row")

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def follow(self, name, role="button"):
        with self.page.expect_navigation():
            self.press(name, role)

    def go_to_end(self, tab):
        self.page.click(f"#tab-{tab}")
        self.page.click("#code")
        self.page.keyboard.press("Control+End")

    def write(self, tab, text):
        self.go_to_end(tab)
        self.page.keyboard.insert_text(text)

    def add_field(self, name, type):
        self.press("+ Add a field")
        self.page.keyboard.insert_text(name)
        self.rows.last.get_by_label("Type").select_option(type)
        return self.rows.last


def test_a_card_is_created_published_used_changed_and_rolled_back(
    open_studio, site, open_chat, model
):
    data = {"name": "V90", "price": 90000}
    block = f"```card\n{json.dumps({'template_id': 'goi_cuoc', 'data': data})}\n```\n\n"

    def card_in_new_chat(chat):
        chat.button("New chat").click()
        model.reply(block)
        chat.ask("Which plan?")
        return chat.reply.locator(".card-slot")

    studio = open_studio("add/")
    studio.follow("Product or plan", "link")
    studio.page.get_by_label("Name:").fill("Gói cước")
    expect(studio.web).to_contain_text("₫290,000")
    studio.page.get_by_text("Tiếng Việt").last.click()
    expect(studio.web).to_contain_text("290.000")
    studio.web.get_by_role("button").click()
    expect(studio.page.get_by_role("status")).to_contain_text("sends: Tôi chọn Cà phê Club")
    studio.follow("Save and publish…")
    studio.page.get_by_label("Placard").check()
    studio.follow("Publish")

    first = open_chat(site[0])
    model.reply(block, "Anything ", gate := Gate(), "else?")
    model.reply("Noted.")
    first.send("Which plan?")
    expect(first.button("Choose")).to_be_disabled()
    gate.open()
    first.input.fill("half a thought")
    first.button("Choose").dblclick()
    expect(first.body).to_have_text("Noted.")
    expect(first.questions).to_have_text(["Which plan?", "I choose V90"])
    expect(first.unsent).to_have_count(0)
    expect(first.input).to_have_value("half a thought")

    studio.write("web", "<p>Free delivery</p>")
    expect(studio.web).to_contain_text("Free delivery")
    studio.follow("Save and publish…")
    expect(studio.page.locator("tr.added")).to_have_text([re.compile("Free delivery")])
    studio.page.get_by_label("Note").fill("Mention delivery")
    studio.follow("Publish")

    second = open_chat(site[0])
    expect(card_in_new_chat(second)).to_contain_text("Free delivery")
    first.page.reload()
    expect(first.page.locator(".card-slot")).to_contain_text("₫90,000")
    expect(first.page.locator(".card-slot")).not_to_contain_text("Free delivery")

    studio.follow("History", "link")
    expect(studio.page.locator(".versions li").first).to_contain_text("Mention delivery")
    studio.follow("Roll back to this version…", "link")
    studio.follow("Roll back")
    expect(studio.page.locator(".masthead")).to_contain_text("Version 3 is published")
    card = card_in_new_chat(second)
    expect(card).to_contain_text("V90")
    expect(card).not_to_contain_text("Free delivery")


def test_a_blank_card_is_built_by_clicks_and_survives_a_save(open_studio):
    studio = open_studio("add/?start=blank")
    page = studio.page
    page.get_by_label("Name:").fill("Menu")
    dishes = studio.add_field("món ăn", "list")
    dishes.get_by_label("Parts of each item").fill("name, price")
    dishes.get_by_label("name 1").fill("Phở")
    dishes.get_by_label("price 1").fill("65000")
    studio.add_field("shop", "place").get_by_role("searchbox").fill("bun bo")
    page.get_by_role("button", name="Bún Bò Huế").click()
    studio.add_field("offer", "text")

    page.locator("#field-chips select").select_option("name")
    page.keyboard.insert_text("\nOffer: ")
    studio.press("offer")
    page.select_option("#only-if", "offer")
    studio.write("text", "\n")
    studio.press("món_ăn")
    expect(studio.text).to_have_js_property("textContent", "Bún Bò Huế\n- Phở · 65,000")
    expect(page.locator("[data-channel=zalo] .fallback")).to_be_visible()

    studio.follow("Save draft")
    expect(page.get_by_role("searchbox")).to_have_value("Bún Bò Huế")
    expect(page.locator("#unsaved")).to_be_hidden()
    studio.rows.last.get_by_label("Sample").fill("2 for 1")
    expect(studio.text).to_have_text("Bún Bò Huế Offer: 2 for 1 - Phở · 65,000")


def test_a_fault_leads_to_its_tab_and_line(open_studio):
    studio = open_studio("add/?start=blank")
    studio.write("zalo", "one\n{{ nope }}\nthree")
    studio.write("text", "fine")

    expect(studio.page.locator(".save-bar")).to_contain_text("There is no field “nope”.")
    studio.press("Tab zalo, line 2: There is no field “nope”.")
    studio.page.keyboard.press("Shift+End")
    studio.page.keyboard.insert_text("two")

    expect(studio.page.locator("[data-channel=zalo] .message")).to_have_text("one two three")
    expect(studio.page.locator("#faults li")).to_have_count(0)


def test_the_code_editor_takes_vietnamese_input_and_lets_the_keyboard_leave(open_studio):
    studio = open_studio("add/?start=blank")
    page = studio.page
    studio.go_to_end("text")
    input_method = page.context.new_cdp_session(page)
    for stage in ("p", "ph", "pho", "phơ", "phở"):
        caret = {"selectionStart": len(stage), "selectionEnd": len(stage)}
        input_method.send("Input.imeSetComposition", {"text": stage, **caret})
    page.keyboard.insert_text("phở")
    page.keyboard.type(" bo")
    page.keyboard.press("Backspace")  # as UniKey adds an accent
    page.keyboard.insert_text("ò")

    expect(studio.text).to_have_text("phở bò")
    expect(page.locator("#faults li")).to_have_count(0)
    page.keyboard.press("Tab")
    expect(page.get_by_text("Help", exact=True)).to_be_focused()


def test_leaving_with_unsaved_changes_warns(open_studio):
    studio = open_studio("add/?start=list")
    warnings = []
    studio.page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.dismiss()))
    studio.write("text", "more")

    with studio.page.expect_event("dialog"):
        studio.page.get_by_role("link", name="Home").click(no_wait_after=True)

    assert warnings == ["beforeunload"]
    expect(studio.text).to_contain_text("more")


def test_a_carousel_is_previewed_as_it_is_typed(open_studio):
    studio = open_studio("add/?start=product")
    card = studio.page.locator("[data-channel=carousel] .native")
    expect(card).to_contain_text("Cà phê Club")
    studio.write("carousel", "<button>A label that is far too long</button>")
    expect(card.locator("span").last).to_have_text("A label that is far…")
    expect(studio.page.locator("[data-channel=carousel] .notes")).to_contain_text("cut to 20")
