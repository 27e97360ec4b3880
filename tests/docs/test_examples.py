"""Runs the manual's YAML, Liquid, JSON and Python, as the pages have them."""

import json
import re
import time

import pytest
import yaml
from cryptography.exceptions import InvalidSignature

from agents.builtin import default_design
from agents.files import read_yaml
from agents.publishing import faults_in
from agents.scenes.interface import CallWebhook
from agents.scenes.signing import public_key, signature_headers
from cards.files import import_cards, read_cards
from cards.rendering import render
from chat.errors import Refusal, RefusedError
from tests.agents.scenes.playing import Play
from tests.docs.manual import PAGES, examples
from tests.standins.catalog import create_places


def documents(text):
    """A block may hold several, each starting a line."""
    return [json.loads(part) for part in re.split(r"\n(?=\{)", text)]


def shape(value):
    return {key: shape(item) for key, item in value.items()} if isinstance(value, dict) else None


def publish_card(text):
    import_cards(read_cards(text.encode()), publish=True)


def drawn(tab, source, fields, data):
    card = {"key": "example", "fields": fields, "tabs": {"text": "-", tab: source}}
    publish_card(yaml.safe_dump(card))
    return render("example", tab, data, language="en")


@pytest.mark.parametrize("text", examples("json"), ids=lambda text: text[:30])
def test_json_is_well_formed(text):
    assert all(isinstance(document, dict) for document in documents(text))


def test_no_page_with_yaml_or_liquid_is_left_out():
    pages = {p.stem for p in PAGES if examples("yaml", p.stem) or examples("liquid", p.stem)}
    assert pages == {"agents", "cards", "scenes", "system-scenes", "testing"}


@pytest.mark.parametrize(
    "text",
    [*examples("yaml", "agents"), *examples("yaml", "scenes"), *examples("yaml", "system-scenes")],
    ids=lambda text: text.split(":")[0],
)
def test_an_agent_can_be_published(db, text):
    named = "" if "\nname:" in text else "name: Example\n"
    assert faults_in(read_yaml(f"{named}{text}".encode()).design) == []


def test_the_first_scene_works():
    play = Play(examples("yaml", "scenes")[0])
    assert play("please call me back") == "Which number?"
    assert play("0903 123 456").startswith("Noted: 0903")
    assert play.user == {"phone": "0903123456"}


def test_the_conversation_test_passes_on_the_guide(installation, tmp_path):
    design = default_design().document() | yaml.safe_load(examples("yaml", "testing")[0])
    (tmp_path / "agent.yaml").write_text(yaml.safe_dump(design))
    done = installation.manage("import_agent", tmp_path / "agent.yaml", "--slug=new", "--publish")
    assert "published as release 1" in done


def test_the_card_file_draws_what_the_python_example_says(db):
    publish_card(examples("yaml", "cards")[0])
    *imports, call = examples("python", "cards")[0].strip().splitlines()
    names = {}
    exec("\n".join(imports), names)
    assert eval(call, names) == json.loads(call.partition("# ")[2])


def test_the_liquid_tab(db):
    fields = {"name": "text", "price": "money", "offer": "text", "items": "list"}
    data = {"name": "V90", "price": 90000, "items": [{"name": "SIM", "price": 5000}]}
    typed = {name: {"type": kind} for name, kind in fields.items()}
    assert drawn("text", examples("liquid", "cards")[0], typed, data) == (
        "V90: ₫90,000\n- SIM: ₫5,000"
    )


def test_the_buttons(db):
    fields, data = {"name": {}, "link": {"type": "url"}}, {"name": "V90", "link": "/places/"}
    html = drawn("web", examples("html", "cards")[0], fields, data)
    for kept in ('href="/places/"', 'href="tel:+', 'data-reply="I choose V90"'):
        assert kept in html


def test_the_buttons_on_a_place_card(db):
    button = {"intent": "book", "reply": "Book: Phở Hòa", "label": "Book"}
    source = examples("liquid", "scenes")[0].replace("place.buttons", "buttons")
    html = drawn("web", source, {"buttons": {"type": "list"}}, {"buttons": [button]})
    assert 'data-intent="book" data-reply="Book: Phở Hòa">Book<' in html


def test_the_search_examples_run(db):
    create_places()
    names = {}
    exec("".join(examples("python", "search")), names)
    assert names["search"]("Phở Hòa").places
    assert not names["search"]("Phở Hòa", scope=names["scope"]).places


def test_a_webhook_gets_the_request_that_is_shown():
    source = """
    webhooks: [{name: hook, url: "https://hook.example/"}]
    intents: [{name: order, phrases: [order]}]
    handlers: [{intent: order, go_to: Order}]
    scenes:
    - name: Order
      slots: [{name: day, type: date, ask: {say: [{text: "Day?"}]}}]
      on_slot_filled: {webhook: check_day}
    """
    play = Play(source, home={}, CallWebhook={})
    play("order"), play("tomorrow")
    shown = json.loads(examples("json", "scenes")[0])
    del shown["context"]  # the sender adds it
    assert shape(play.sent(CallWebhook)[0].body) == shape(shown)


def test_the_signature_check_accepts_only_what_was_signed():
    names = {}
    exec(examples("python", "scenes")[0], names)
    signed = signature_headers("id", int(time.time()), b"{}")
    headers = {name.lower(): value for name, value in signed.items()}
    names["verify"](public_key(), headers, b"{}")
    with pytest.raises(InvalidSignature):
        names["verify"](public_key(), headers, b"{ }")


def test_a_refusal_has_the_fields_that_are_shown():
    shown = json.loads(examples("json", "protocol")[-1])["error"]
    assert shape(RefusedError(Refusal(shown["kind"]), retry_after=1).as_json()) == shape(shown)


def test_the_notification_request_is_accepted(api):
    body = re.search(r"--json '(.*)'", examples("sh", "system-scenes")[0])[1]
    assert api.post("/api/notifications/", json.loads(body), format="json").status_code == 202
