from base64 import b64decode

import pytest
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from agents.scenes.content import markdown_of, plain
from agents.scenes.interface import CallWebhook, RunTool
from agents.scenes.signing import public_key, signature_headers
from tests.agents.scenes.playing import Play

SOURCE = """
variables: {count: {type: integer, default: 0}, secret__key: {}}
tools: [{type: booking}]
types: [{name: size, entries: [{name: small}]}]
intents: [{name: go, phrases: ["come ($day 'tomorrow')"], parameters: [{name: day, type: date}]}]
webhooks: [{name: hook, url: "https://hook.example/"}]
handlers: [{intent: go, go_to: A}]
scenes:
- name: A
  on_slot_filled: {webhook: check}
  slots:
  - {name: day, type: date, save_as: day, ask: {say: [{text: "Day?"}]}}
  - {name: size, type: size, ask: {say: [{text: "Size?"}]}}
  conditions:
  - {when: scene.slots.status == "FINAL", webhook: done, tool: book_table, go_to: system.end}
"""


def answering(response, handler="check", **options):
    def answer(call):
        if call.body["handler"]["name"] != handler:
            return {}
        return response(call.body) if callable(response) else response

    return Play(SOURCE, CallWebhook=answer, **options)


def test_the_request_is_that_of_actions_builder():
    play = answering({}, home={"table": 4})
    play.user = {"name": "Lan"}
    play("come tomorrow")
    day = {"year": 2027, "month": 1, "day": 3}
    assert play.sent(CallWebhook)[0].body == {
        "handler": {"name": "check"},
        "intent": {
            "name": "go",
            "params": {"day": {"original": "tomorrow", "resolved": day}},
            "query": "come tomorrow",
        },
        "scene": {
            "name": "A",
            "slotFillingStatus": "COLLECTING",
            "slots": {
                "day": {"mode": "REQUIRED", "status": "FILLED", "updated": True, "value": day},
                "size": {"mode": "REQUIRED", "status": "EMPTY", "updated": False},
            },
        },
        "session": {
            "id": "",
            "params": {"count": 0, "day": day},
            "typeOverrides": [],
            "languageCode": "en",
        },
        "user": {
            "locale": "en",
            "params": {"name": "Lan"},
            "accountLinkingStatus": "NOT_LINKED",
            "verificationStatus": "VERIFIED",
        },
        "home": {"params": {"table": 4}},
        "device": {
            "capabilities": ["WEB_LINK", "RICH_RESPONSE", "HOME_STORAGE"],
            "timeZone": {"id": "Asia/Ho_Chi_Minh"},
        },
    }


def test_a_response_that_repeats_the_request_changes_nothing():
    play = Play(SOURCE, CallWebhook=lambda call: call.body)
    assert play("come tomorrow") == "Size?"
    assert play.slots["day"] == play.memory.session["day"] == "2027-01-03"
    play("small")
    assert play.outcome.is_over


def test_storage_is_merged_and_null_deletes():
    session, user = {"count": 2, "free": [1]}, {"old": None, "new": 0}
    play = answering({"session": {"params": session}, "user": {"params": user}})
    play.user = {"old": 1, "kept": 1}
    play("come tomorrow")
    assert play.memory.session == session | {"day": "2027-01-03"}
    assert play.outcome.user_changes == user


def test_a_webhook_refuses_a_slot_in_its_own_words():
    refusal = {"status": "INVALID", "prompt": {"firstSimple": {"speech": "We are full."}}}
    play = answering({"scene": {"slots": {"day": refusal}}})
    assert play("come tomorrow") == "We are full. Day?"
    assert "day" not in play.slots | play.memory.session


def test_a_refusal_stops_the_handlers_tool_and_transition():
    play = answering(
        lambda body: {"scene": body["scene"] | {"slots": {"size": {"status": "INVALID"}}}}, "done"
    )
    play("come tomorrow")
    assert play("small") == "Sorry, that is not possible. Size?"
    assert not play.sent(RunTool)


def test_a_webhook_changes_a_slots_value():
    play = answering({"scene": {"slots": {"day": {"value": {"year": 2027, "month": 2, "day": 1}}}}})
    play("come tomorrow")
    assert play.slots["day"] == play.memory.session["day"] == "2027-02-01"


@pytest.mark.parametrize(("mode", "knows_small"), [("TYPE_MERGE", True), ("TYPE_REPLACE", False)])
def test_a_list_overrides_a_type_and_is_offered_as_suggestions(mode, knows_small):
    entries = [{"name": "XL", "synonyms": ["huge"], "display": {"title": "Family size"}}]
    override = {"name": "size", "mode": mode, "synonym": {"entries": entries}}
    response = {
        "session": {"typeOverrides": [override]},
        "prompt": {"content": {"list": {"items": [{"key": "XL"}]}}},
    }
    for text, is_known in [("huge", True), ("Family size", True), ("small", knows_small)]:
        play = answering(response)
        assert play("come tomorrow") == "- **Family size** Size?"
        assert play.suggestions == ["Family size"]
        play(text)
        assert play.outcome.is_over == is_known


@pytest.mark.parametrize("kind", ["scene", "page"])
def test_a_webhook_can_end_the_conversation(kind):
    play = answering({"scene": {"next": {"name": f"actions.{kind}.END_CONVERSATION"}}})
    play("come tomorrow")
    assert play.outcome.is_over


@pytest.mark.parametrize(
    "response",
    [
        [],
        {"prompt": "hello"},
        {"scene": {"next": {"name": "Nowhere"}}},
        {"scene": {"slots": {"day": {"value": "never"}}}},
        {"session": {"params": {"count": "many"}}},
        {"session": {"params": {"a": 1}}, "user": {"params": {"big": "x" * 20_000}}},
    ],
)
def test_a_wrong_response_changes_nothing(response):
    play = answering(response)
    assert play("come tomorrow") == "Sorry, something went wrong. Please try again."
    assert (play.state, play.user) == ({}, {})


def test_its_words_are_text_and_its_markdown_may_hold_tags():
    simple, content = '<place id="p2" /> $session.params.count', {"markdown": '<place id="p1"/>'}
    play = answering({"prompt": {"firstSimple": {"text": simple}, "content": content}})
    assert play("come tomorrow") == '<place id="p2" /> 0 <place id="p1"/> Size?'
    assert play.outcome.reply.source.count("<place") == 1
    assert play.outcome.reply.place_ids == ["p1"]


def test_repeating_the_visitors_words_reads_no_variable():
    play = answering(lambda body: {"prompt": {"firstSimple": {"text": body["intent"]["query"]}}})
    play("come tomorrow")
    assert play("small {{count}}") == "small {{count}}"


def test_a_webhook_with_no_url_is_skipped():
    play = Play(SOURCE.replace("https://hook.example/", ""))
    assert (play("come tomorrow"), play.sent(CallWebhook)) == ("Size?", [])


def test_speech_is_shown_without_its_markup():
    speech = '<speak>Tom &amp; Jerry<break time="1s"/>are <emphasis>here</emphasis>.</speak>'
    assert plain({"speech": speech}) == "Tom & Jerry are here."
    assert plain({"speech": speech, "text": "a < b"}) == "a < b"


def test_rich_content_becomes_markdown():
    button = {"name": "More", "open": {"url": "https://a.example/x (1)"}}
    card = {"title": "Tea", "image": {"url": "javascript:x", "alt": "x"}, "button": button}
    assert markdown_of({"card": card}) == "**Tea**\n\n[More](https://a.example/x%20%281%29)"
    table = {"columns": [{"header": "A"}], "rows": [{"cells": [{"text": "x|y"}, {"text": 2}]}]}
    assert markdown_of({"table": table}) == "| A |  |\n| --- | --- |\n| x&#124;y | 2 |"


def test_the_public_key_verifies_a_signature_of_that_body_only():
    key = Ed25519PublicKey.from_public_bytes(b64decode(public_key().removeprefix("whpk_")))
    header = signature_headers("id", 5, b"{}")["Webhook-Signature"]
    signature = b64decode(header.removeprefix("v1a,"))
    key.verify(signature, b"id.5.{}")
    with pytest.raises(InvalidSignature):
        key.verify(signature, b"id.5.{ }")
