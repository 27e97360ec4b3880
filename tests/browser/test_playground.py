"""The playground, tests and transcripts, used by staff who are no superusers."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import ChatPage, tag
from tests.browser.staff import sign_in
from tests.chat.agents.test_conversation_tests import TABLE
from tests.standins.catalog import SEARCH
from tests.standins.model import CallTool, Gate
from tests.standins.operator import Operator
from tests.standins.server import Installation, wait_until

STAFF = """
    from django.contrib.auth.models import Group, User
    user = User.objects.create_user("staff", password="secret", is_staff=True)
    names = ["Agent publishers", "Privacy officers", "Front desk"]
    user.groups.set(Group.objects.filter(name__in=names))
"""
DESIGN = """
    prompt: "The guest is {{guest}}."
    variables: {guest: {default: a stranger}, tries: {type: integer, default: 0}}
    tools:
      - {type: update_state, updates: [{variable: tries, expression: tries + 1}]}
      - {type: booking}
"""
SCENES = """
    model: guide
    variables: {orders: {type: integer, default: 0}}
    intents:
      - name: order
        parameters: [{name: cups, type: number}]
        phrases: ["order ($cups '2') cups"]
    handlers:
      - {intent: system.start, say: [{text: Welcome.}]}
      - {intent: order, go_to: Order, updates: [{variable: orders, expression: orders + 1}]}
    scenes:
      - name: Order
        slots: [{name: cups, type: number}, {name: note, ask: {say: [{text: "Any note?"}]}}]
        conditions: [{when: scene.slots.status == "FINAL", say: [{text: Bye.}], go_to: system.end}]
"""


@pytest.fixture(scope="module")
def site(browser, with_places, running_model, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("playground"), with_places) as installation:
        operator = Operator(installation.serve(running_model))
        operator.run(STAFF)
        yield operator, sign_in(browser, operator.server.url, "staff")
        assert "Traceback" not in operator.server.log


@pytest.fixture
def open_admin(site, open_chat):
    operator, session = site
    options = {"storage_state": session, "network_may_fail": True}  # a form is refused on purpose
    return lambda path: open_chat(f"{operator.server.url}/admin/{path}", **options).page


@pytest.fixture
def open_playground(site, open_admin):
    def open_playground(design):
        operator = site[0]
        slug = operator.publish(design)
        [(pk,)] = operator.server.sql(f"SELECT id FROM agents_agent WHERE slug = '{slug}'")
        page = open_admin(f"agents/agent/{pk}/change/")
        follow(page, "Playground")
        return page, ChatPage(page.frame_locator("iframe"))

    return open_playground


def follow(page, name):
    link, button = (page.get_by_role(role, name=name, exact=True) for role in ("link", "button"))
    link.or_(button).first.click()


def save_as_test(page, name):
    follow(page, "Save as a test")
    page.get_by_label("Name").fill(name)
    page.get_by_label("Expect the same opening words").check()
    follow(page, "Save the test")
    expect(page.get_by_text("The test is saved in the draft")).to_be_visible()


def test_a_chat_is_traced_saved_as_a_test_and_guards_the_publish(open_playground, model, site):
    def script(*middle, place="p1"):
        model.reply(SEARCH, CallTool("update_state", {}))
        model.reply("Try this.\n\n", *middle, tag(place), tag("p9"))
        model.reply(CallTool("book_table", TABLE))

    page, chat = open_playground(DESIGN)
    trace = page.locator("#trace")
    follow(page, "Variables and language")
    page.get_by_label("guest").fill("Lan")
    page.get_by_label("tries").fill("many")
    follow(page, "Start with these")
    expect(page.get_by_text("tries must be a whole number.")).to_be_visible()
    expect(chat.input).to_be_visible()
    page.get_by_label("tries").fill("5")
    with page.expect_event("framenavigated"):
        follow(page, "Start with these")

    script(gate := Gate())
    chat.send("Where can I eat?")
    expect(trace).to_contain_text("tries: 5 → 6")  # while the reply is still being written
    trace.get_by_text("Prompt", exact=True).click()
    gate.open()
    expect(trace).to_contain_text("200 read, 40 written")
    expect(trace.get_by_text("The guest is")).to_be_visible()
    expect(trace.locator(".fault")).to_contain_text("Rejected tags p9")
    expect(chat.cards).to_have_count(1)
    chat.ask("A table there")
    chat.button("Confirm").click()
    expect(chat.body).to_contain_text("nothing was really sent")
    page.reload()
    expect(chat.replies).to_have_count(3)

    save_as_test(page, "Books a table")
    follow(page, "Run the tests")
    script()
    follow(page, "Run all")
    expect(page.get_by_role("status")).to_have_text("1 passed, 0 failed.")
    script(place="p2")
    follow(page, "Run this one")
    expect(page.locator(".faults")).to_contain_text("not shown: Phở Hòa. Shown: Cà phê Đà Lạt.")
    follow(page, "See the chat and its trace")
    expect(page.locator("[data-place-id=p2]")).to_be_visible()

    model.reset()
    model.reply("Nothing to offer.")
    follow(page, "Publish…")
    follow(page, "Publish")
    expect(page.get_by_role("alert")).to_contain_text("tries should be 6, but is 5.")
    assert site[0].server.sql("SELECT id FROM chat_booking") == []


def test_scene_slots_and_intent_are_shown_and_expected(open_playground):
    page, chat = open_playground(SCENES)
    standing, trace = page.locator("#standing"), page.locator("#trace")
    expect(chat.body).to_have_text("Welcome.")
    chat.ask("order 3 cups")
    expect(standing.locator("code")).to_have_text(["Order", "cups = 3", "note = ?", "orders = 1"])
    expect(trace).to_contain_text("Matched intent order (cups = 3)")
    expect(trace).to_contain_text("orders: 0 → 1")
    chat.ask("no sugar")
    save_as_test(page, "Orders")
    expect(page.get_by_label("Scene afterwards").first).to_have_value("Order")
    follow(page, "Run the tests")
    follow(page, "Run all")
    expect(page.get_by_role("status")).to_have_text("1 passed, 0 failed.")

    follow(page, "Playground")
    chat.button("Start again").click()
    expect(chat.replies).to_have_count(1)
    expect(standing.locator("code")).to_have_text(["orders = 0"])


def test_staff_go_from_a_booking_to_its_conversation_and_erase_the_person(
    site, open_chat, open_admin, model
):
    operator = site[0]
    chat = open_chat(f"{operator.server.url}/chat/{operator.publish(DESIGN)}/")
    model.reply(SEARCH)
    model.reply("Try this.\n\n", tag("p1"))
    model.reply(CallTool("book_table", TABLE))
    chat.ask("Tôi muốn ăn phở")
    chat.button("Bad reply").click()
    chat.ask("A table there, please")
    chat.ask("yes")
    wait_until(lambda: operator.server.sql("SELECT 1 FROM chat_messagewords WHERE words = 'yes'"))

    page = open_admin("")
    follow(page, "Conversations")
    page.get_by_label("Words, or").fill("muon an pho")
    page.get_by_label("Thumbs").select_option(label="Thumbs down")
    follow(page, "Search")
    follow(page, "Tôi muốn ăn phở")
    expect(page.locator("li:target")).to_contain_text("Thumbs down")
    expect(page.locator("li:target [data-place-id=p1]")).to_be_visible()
    page.locator(".about").get_by_role("link", name="Phở Hòa").click()
    follow(page, "Read the conversation")
    expect(page.locator("li:target .action-card")).to_contain_text("0901234567")

    follow(page, "Conversations")
    follow(page, "Find a person")
    page.get_by_label("A booking's phone number").fill("090 123 4567")
    follow(page, "Search")
    follow(page, "Lan, 0901234567")
    with page.expect_download() as download:
        follow(page, "Export")
    assert len(json.loads(download.value.path().read_text())["records"]["message"]) == 6
    page.get_by_label("I understand").check()
    follow(page, "Erase this person's data")
    expect(page.get_by_text("This person's data is erased.")).to_be_visible()
    expect(chat.replies).to_have_count(0)
    assert operator.server.sql("SELECT id FROM chat_booking") == []
