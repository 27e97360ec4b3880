"""From an empty editor to a booking, by staff who are no superusers."""

from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from tests.browser.staff import sign_in
from tests.browser.test_agent_editor import FRUSTRATED, Editor
from tests.standins.model import CallTool, Gate
from tests.standins.operator import Operator
from tests.standins.proxy import FaultyProxy
from tests.standins.service import Service

STAFF = """
    from django.contrib.auth.models import Group, User
    user = User.objects.create_user("staff", password="secret", is_staff=True)
    user.groups.set(Group.objects.filter(name__in=["Agent publishers", "Front desk"]))
"""
PHONE = {"viewport": {"width": 360, "height": 740}}


@pytest.fixture
def operator(browser, installation, model):
    operator = Operator(installation.serve(model, PLACARD_OUTBOUND_ALLOW="127.0.0.1"))
    operator.run(STAFF)
    yield operator
    assert "Traceback" not in operator.server.log


@pytest.fixture
def admin(browser, operator, open_chat):
    url = operator.server.url
    return open_chat(f"{url}/admin/", storage_state=sign_in(browser, url, "staff")).page


def build_agent(editor, booking_url):
    editor.fill("Name", "Bistro")
    editor.follow("Create")
    editor.go_to("Variables")
    editor.add_variable("should_escalate", "true or false", "false")
    editor.add_variable("retry_count", "number", "0")
    editor.follow("Save draft")

    editor.go_to("Tools")
    editor.follow("+ Update state")
    editor.press("+ Add an update")
    editor.choose("Variable", "should_escalate")
    editor.fill("New value", FRUSTRATED)
    editor.follow("Save draft")

    editor.go_to("Tools")
    editor.follow("+ Call a web service")
    editor.fill("Name", "reserve")
    editor.choose("Method", "POST")
    editor.fill("URL", booking_url)
    editor.press("+ Add a parameter")
    editor.page.keyboard.insert_text("guests")
    editor.choose("Type", "whole number")
    editor.follow("Save and publish…")
    editor.follow("Publish")


def test_a_booking_server_gets_each_request_once(operator, admin, open_chat, model):
    server = operator.server
    with Service() as bookings, FaultyProxy(server.port) as proxy:
        admin.goto(f"{server.url}/admin/agents/agent/add/")
        build_agent(Editor(admin), f"{bookings.url}/tables")
        chat = open_chat(f"{proxy.url}/chat/bistro/", network_may_fail=True, **PHONE)
        cards = chat.page.locator(".action-card")

        bookings.answer("/tables", {"table": 7}, hold=True)
        model.reply(CallTool("update_state", {"should_escalate": False}))
        model.reply(CallTool("reserve", {"guests": 4}))
        model.reply("You have table 7.")
        chat.ask("A table for four")
        expect(cards).to_contain_text("Guests4")
        chat.button("Confirm").dblclick()
        bookings.wait_for(1)
        proxy.cut()
        bookings.release()
        proxy.restore()
        chat.pass_time_until(lambda: "table 7" in chat.body.inner_text())
        expect(cards).to_have_attribute("data-status", "done")
        expect(chat.questions).to_have_text(["A table for four", "Confirm"])
        expect(chat.button("Regenerate")).to_have_count(0)
        assert [request.json for request in bookings.requests] == [{"guests": 4}]

        bookings.answer("/tables", {}, delay=60)
        model.reply(CallTool("reserve", {"guests": 2}))
        chat.ask("And one for two")
        chat.button("Confirm").click()
        bookings.wait_for(2)
        server.kill()
        server.start()
        chat.page.reload()
        expect(cards.last).to_have_attribute("data-status", "unknown", timeout=30_000)
        expect(chat.button("Confirm").or_(chat.button("Try again"))).to_have_count(0)
        assert len(bookings.requests) == 2

    admin.goto(f"{server.url}/admin/chat/action/")
    admin.get_by_role("link", name="Outcome unknown").click()
    expect(admin.locator("#result_list tbody tr")).to_have_count(1)
    admin.locator("#result_list tbody a").click()
    admin.get_by_role("button", name="It went through").click()
    expect(admin.locator(".record-status")).to_have_text("Done")


def test_staff_accept_a_booking_and_the_visitor_cancels(
    operator, admin, open_chat, model, violations
):
    slug = operator.publish("""
        first_message: Welcome to **our** table.
        look: {colour: "#ffd400", placeholder: Ask us}
        tools: [{type: booking}]
    """)
    chat = open_chat(f"{operator.server.url}/chat/{slug}/", **PHONE)
    expect(chat.page.locator(".greeting strong")).to_have_text("our")
    card = chat.page.locator(".action-card")
    table = {
        "place_id": "p1",
        "date": f"{timezone.localdate() + timedelta(days=2)}",
        "time": "19:00",
    }
    guest = {"party_size": 2, "name": "<b>Lan</b>", "phone": "0901234567"}
    model.reply(CallTool("book_table", table | guest))
    chat.send("A table for two")
    expect(card).to_contain_text("<b>Lan</b>")
    chat.pass_time_until(lambda: any("People: 2" in line for line in chat.heard()))
    assert violations(chat.page) == []

    chat.button("Confirm").press("Enter")
    expect(card).to_contain_text("Waiting for staff")
    expect(chat.input).to_be_focused()

    admin.get_by_role("link", name="Bookings").first.click()
    admin.locator("#result_list tbody a").first.click()
    admin.get_by_label("A message for the visitor").fill("See you soon")
    admin.get_by_role("button", name="Accept").click()
    expect(chat.body).to_contain_text("See you soon")
    expect(card).to_contain_text("Accepted")

    chat.page.reload()
    chat.button("Cancel the booking").click()
    expect(card).to_contain_text("Cancelled")
    admin.get_by_role("button", name="Decline").click()
    expect(admin.locator(".messagelist")).to_contain_text("cancelled or answered meanwhile")


def test_a_yes_typed_before_a_card_confirms_nothing_and_its_buttons_go_when_it_expires(
    operator, open_chat, model
):
    with Service() as service, FaultyProxy(operator.server.port) as proxy:
        slug = operator.publish(
            f"tools: [{{type: http, name: pay, method: PUT, url: {service.url}}}]"
        )
        chat = open_chat(f"{proxy.url}/chat/{slug}/", network_may_fail=True)
        model.reply("One moment.", gate := Gate(), CallTool("pay", {}))
        model.reply("Yes to what?")
        chat.send("Pay the bill")
        expect(chat.body).to_contain_text("One moment")
        proxy.cut()
        gate.open()
        chat.until(lambda: operator.server.sql("SELECT id FROM chat_action"))
        chat.send("ok")
        proxy.restore()
        chat.pass_time_until(lambda: "Yes to what?" in chat.body.inner_text())
        expect(chat.button("Confirm")).to_be_visible()

        operator.server.sql("UPDATE chat_action SET deadline = created_at")
        chat.page.clock.fast_forward("16:00")
        expect(chat.button("Confirm")).to_have_count(0, timeout=40_000)
        expect(chat.page.locator(".action-card")).to_contain_text("Expired")
        assert service.requests == []


def test_a_visitor_rates_a_reply_and_deletes_the_chat(chat, model, server):
    model.reply("Soon to be gone.")
    chat.ask()
    chat.button("Bad reply").click()
    expect(chat.button("Bad reply")).to_have_attribute("aria-pressed", "true")
    chat.page.reload()
    expect(chat.button("Bad reply")).to_have_attribute("aria-pressed", "true")

    chat.page.once("dialog", lambda dialog: dialog.accept())
    chat.button("Delete this chat").click()
    expect(chat.page.locator(".welcome")).to_be_visible()
    expect(chat.page.locator("#notice")).to_be_hidden()
    assert server.sql("SELECT id FROM chat_message WHERE source = 'Soon to be gone.'") == []
