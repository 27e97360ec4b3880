"""A channel set up in the admin, by staff who are no superusers."""

from playwright.sync_api import expect

from tests.browser.staff import sign_in
from tests.standins import zalo as oa
from tests.standins.server import wait_until


def test_zalo_is_set_up_tried_by_a_tester_and_a_failed_message_sent_again(
    browser, office, open_chat, model
):
    server, zalo = office.server, office.zalo
    session = sign_in(browser, server.url, "manager")
    page = open_chat(f"{server.url}/admin/chat/channel/add/", storage_state=session).page
    page.get_by_role("link", name="Zalo").click()
    page.select_option("[name=agent]", label="Placard")
    for name, value in (zalo.settings | {"pause": "0"}).items():
        page.fill(f"[name={name}]", value)
    page.click("[name=_save]")

    page.get_by_role("button", name="Test the connection").click()
    expect(page.locator(".messagelist .error")).to_contain_text("has not given consent")
    page.get_by_role("link", name="Give consent at Zalo").click()
    expect(page.locator(".messagelist .success")).to_contain_text("works: Sample OA")

    zalo.webhook, _callback, code = page.locator(".channel-page li code").all_inner_texts()
    zalo.say("1", code)
    assert zalo.texts_to("1", 1) == ["You are now a tester. Ask me anything."]
    zalo.faults.append(oa.refusal(-224, "The OA needs to upgrade its package"))
    model.reply("Try Phở Hòa.")
    zalo.say("1", "phở Pasteur")
    wait_until(lambda: server.sql("SELECT 1 FROM chat_delivery WHERE status = 'failed'"))
    page.reload()
    expect(page.locator(".errornote")).to_contain_text("needs to upgrade")

    page.locator(".channel-page dd a").click()
    page.check("#action-toggle")
    page.select_option("[name=action]", "send_again")
    page.click("[name=index]")
    assert zalo.texts_to("1", 2)[1] == "Try Phở Hòa."
