"""Replies that are stopped or fail, and messages that are refused."""

import pytest
from playwright.sync_api import expect

from tests.browser.chat_page import slowly, words
from tests.standins.model import CallTool, Finish, Gate, HttpError


@pytest.fixture
def chat(proxy, open_chat):
    return open_chat(proxy.url, network_may_fail=True)


def test_stop_after_a_reload_closes_the_model_request_for_good(chat, model):
    model.reply(*words(0, 10), gate := Gate(), *words(10, 20), rest := Gate(), *words(20, 200))
    chat.send()
    expect(chat.body).to_contain_text("w9")
    chat.page.reload()
    expect(chat.body).to_contain_text("w9")
    gate.open()
    expect(chat.body).to_contain_text("w19")

    chat.stop.click()
    chat.wait_for("cancelled")
    chat.until(lambda: model.closed_early)
    rest.open()
    chat.page.reload()

    expect(chat.reply).to_contain_text("Stopped before the reply was finished.")
    expect(chat.body).to_have_text("".join(words(0, 20)))


def test_stop_while_a_tool_call_is_prepared_runs_no_tool(chat, model):
    model.reply(CallTool("search_places", '{"query": "ph'), gate := Gate())
    chat.send()
    gate.wait_reached()
    chat.stop.click()
    chat.wait_for("cancelled")
    chat.until(lambda: model.closed_early)

    model.reply("Still here.")
    chat.ask("Again")
    assert len(model.requests) == 2
    assert "tool" not in [message["role"] for message in model.requests[1]["messages"]]


def test_stop_works_by_keyboard_and_hands_the_focus_back(chat, model):
    model.reply("One moment ", Gate())
    chat.send()
    expect(chat.stop).to_be_visible()

    chat.page.keyboard.press("Tab")
    expect(chat.stop).to_be_focused()
    chat.page.keyboard.press("Enter")

    chat.wait_for("cancelled")
    expect(chat.input).to_be_focused()


def test_a_timeout_after_visible_text_is_marked_incomplete(open_chat, installation, model):
    server = installation.serve(model, LLM_IDLE_SECONDS="2")
    chat = open_chat(server.url)
    model.reply("It opens at ", Gate())
    chat.ask(status="failed")

    expect(chat.body).to_have_text("It opens at")
    expect(chat.reply).to_contain_text("This reply is incomplete. The assistant took too long")
    expect(chat.button("Try again")).to_be_visible()


def test_a_reply_that_hits_the_token_limit_is_marked_incomplete(chat, model):
    model.reply("The best one is", Finish("length"))
    chat.ask(status="failed")

    expect(chat.body).to_have_text("The best one is")
    expect(chat.reply).to_contain_text("This reply is incomplete.")


def test_a_provider_error_is_explained_and_can_be_tried_again(chat, model, proxy):
    model.reply(HttpError(401, {"error": {"message": "Bad key sk-123"}}))
    chat.ask(status="failed")
    expect(chat.reply).to_contain_text(proxy.received("failed")[0]["error"]["message"])
    expect(chat.reply).not_to_contain_text("sk-123")

    model.reply("Here you are.")
    chat.button("Try again").click()
    expect(chat.replies.locator(".prose")).to_have_text(["Here you are."])


def test_a_blocked_question_is_offered_for_editing_not_for_repeating(chat, model):
    model.reply(Finish("content_filter"))
    chat.ask("Something blocked", status="failed")

    expect(chat.button("Try again")).to_be_hidden()
    chat.button("Edit the question").click()
    expect(chat.input).to_have_value("Something blocked")


def test_regenerating_uses_a_new_id_and_never_mixes_the_versions(chat, model, proxy):
    model.reply("Old answer.")
    chat.ask()
    model.reply(*slowly("New ", "answer."))
    chat.button("Regenerate").click()

    expect(chat.replies.locator(".prose")).to_have_text(["New answer."])
    first, second = proxy.sent("send")
    assert first["request_id"] != second["request_id"]
    assert len({state["id"] for state in chat.states()}) == 2
    assert not [s for s in chat.states() if "Old" in s["text"] and "New" in s["text"]]
    chat.page.reload()
    expect(chat.replies.locator(".prose")).to_have_text(["New answer."])
    expect(chat.questions).to_have_count(1)


@pytest.mark.parametrize("kind", ["validation", "conflict", "protocol"])
def test_text_refused_for_what_it_is_goes_back_for_editing(chat, proxy, kind):
    proxy.refuse_send(kind=kind, message="That will not do.")
    chat.send("My long question")

    expect(chat.unsent).to_contain_text("Not sent. That will not do.")
    expect(chat.button("Send again")).to_be_hidden()
    chat.input.fill("A newer draft")
    chat.button("Edit").click()
    expect(chat.input).to_have_value("My long question\nA newer draft")
    expect(chat.unsent).to_have_count(0)


def test_text_refused_for_today_survives_a_reload_and_waits_to_be_sent(chat, model, proxy):
    proxy.refuse_send(kind="budget", message="Come back tomorrow.")
    chat.send("My question")
    expect(chat.unsent).to_contain_text("Come back tomorrow.")
    chat.page.reload()
    expect(chat.unsent).to_contain_text("My question")

    model.reply("Good morning.")
    chat.button("Send again").click()
    expect(chat.body).to_have_text("Good morning.")


@pytest.mark.parametrize("kind", ["rate_limit", "unavailable"])
def test_text_refused_for_a_moment_is_sent_again_after_the_wait(chat, model, proxy, kind):
    proxy.refuse_send(kind=kind, message="Please wait.", retry_after=100)
    model.reply("Thanks for waiting.")
    chat.send()
    expect(chat.unsent).to_contain_text("Please wait. It will be sent again shortly.")
    assert len(proxy.sent("send")) == 1

    chat.page.clock.fast_forward(100_000)
    expect(chat.body).to_have_text("Thanks for waiting.")
    assert len({frame["request_id"] for frame in proxy.sent("send")}) == 1


def test_a_first_message_is_kept_when_no_conversation_can_be_started(chat, model):
    refusal = {"kind": "rate_limit", "message": "Too many chats.", "retry_after": 3600}
    chat.page.route(
        "**/api/conversations/",
        lambda route: route.fulfill(status=429, json={"error": refusal}),
        times=1,
    )
    chat.send()
    expect(chat.unsent).to_contain_text("Not sent. Too many chats.")

    model.reply("Hi.")
    chat.button("Send again").click()
    expect(chat.body).to_have_text("Hi.")


def test_a_message_to_a_conversation_that_is_gone_starts_a_new_one(chat, model, proxy):
    model.responder = lambda body: ["Hi."]
    chat.ask("Before")
    proxy.refuse_send(kind="unauthorized", message="No such conversation.")
    chat.send("After")

    expect(chat.questions).to_have_text(["After"])
    expect(chat.page.locator("#notice")).to_contain_text("no longer available")
    assert len({frame["token"] for frame in proxy.sent("hello")}) == 2


def test_a_reply_abandoned_by_a_killed_server_fails_and_the_chat_goes_on(
    open_chat, installation, model
):
    server = installation.serve(model)
    chat = open_chat(server.url, network_may_fail=True)
    model.reply(*slowly(*words(0, 3)), Gate())
    chat.send()
    expect(chat.body).to_contain_text("w2")

    server.kill()
    expect(chat.outage).to_be_visible()
    server.start()
    chat.page.reload()

    chat.wait_for("failed")
    expect(chat.reply).to_contain_text("interrupted")
    model.reply("Back again.")
    chat.ask("Still there?")


def test_a_server_that_turns_away_new_conversations_is_not_asked_for_ever(chat, proxy):
    proxy.refuse_send(kind="unauthorized", message="No entry.")
    chat.send()

    expect(chat.unsent).to_contain_text("Not sent. No entry.")
    assert len(proxy.sent("hello")) == 1
