from playwright.sync_api import expect

from tests.browser.staff import sign_in


def test_a_handoff_between_two_browsers(browser, office, open_chat, model, violations):
    signed_in = sign_in(browser, office.server.url, "desk-lan")
    staff = open_chat(
        f"{office.server.url}/admin/", storage_state=signed_in, network_may_fail=True
    ).page
    staff.get_by_role("link", name="Inbox").click()
    expect(staff.get_by_text("Nobody is waiting.")).to_be_visible()

    chat = open_chat(f"{office.server.url}/chat/help/", viewport={"width": 390, "height": 760})
    banner = chat.page.locator("#handoff")
    chat.ask("Can I talk to a person? <b>Now</b>")
    expect(banner).to_contain_text("Waiting for a member of staff")
    expect(staff).to_have_title("(1) Inbox | Placard")
    staff.get_by_role("link", name="Can I talk to a person? <b>Now</b>").click()
    staff.get_by_role("button", name="Take over").click()
    expect(banner).to_have_text("You are talking to: Lan", use_inner_text=True)

    chat.ask("Somewhere for snails?")
    expect(chat.reply).to_be_hidden()
    transcript = staff.locator("#messages")
    expect(transcript).to_contain_text("Somewhere for snails?")
    staff.get_by_role("button", name="Send").click()
    expect(staff.locator("#problem")).to_have_text("Write a message first.")
    staff.get_by_label("Add a place’s card").fill("oc co ba")
    staff.get_by_role("button", name="Ốc Cô Ba").click()
    staff.keyboard.type("Try this one. <i>Really</i>")
    staff.keyboard.press("Enter")
    expect(chat.body).to_contain_text("Try this one. <i>Really</i>")
    expect(chat.reply.get_by_role("heading", name="Lan")).to_be_visible()
    assert chat.card_ids() == ["p9"]
    expect(transcript.locator("[data-place-id=p9]")).to_be_visible()
    expect(staff.get_by_label("Your reply")).to_have_value("")
    chat.pass_time_until(lambda: "Lan:" in "".join(chat.heard()))
    assert violations(chat.page) + violations(staff) == []

    chat.page.reload()
    expect(banner).to_contain_text("Lan")
    staff.get_by_role("button", name="Hand back to the assistant").click()
    expect(chat.body).to_have_text("The assistant is back in the chat.")
    expect(banner).to_be_hidden()
    assert model.requests == []

    chat.ask("I need a human")
    chat.button("Stop waiting").click()
    expect(banner).to_be_hidden()
    model.reply("Until ten.")
    chat.ask("How late is it open?")
    expect(chat.body).to_have_text("Until ten.")
