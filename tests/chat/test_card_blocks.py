"""Staff-made cards in a real conversation."""

import json

from tests.standins.catalog import SEARCH
from tests.standins.client import Visitor

CARD = """
key: table
description: A table that is free.
fields:
  at: {type: place, required: true}
  deposit: {type: money, description: What is paid now}
tabs: {text: "VERSION at {{ at.name }}, {{ deposit }}"}
"""
USE_CARD = (
    "from agents.models import Agent; from cards.models import CardVersion;"
    "from agents.publishing import use_card;"
    "use_card(Agent.objects.get(), CardVersion.objects.get(template__key='table', number=1))"
)


def block(place_id, **fields):
    data = {"at": place_id, "deposit": 50000}
    return f"```card\n{json.dumps({'template_id': 'table', 'data': data} | fields)}\n```"


def test_a_block_is_drawn_in_its_releases_version_from_grounded_places(installation, model):
    for version in ("First", "Second"):
        (file := installation.folder / "card.yaml").write_text(CARD.replace("VERSION", version))
        installation.manage("import_cards", file, "--publish")
    installation.manage("shell", "--command", USE_CARD)
    visitor = Visitor(installation.serve(model))
    model.reply(SEARCH)
    model.reply("Found some.")
    model.reply(block("p9"), "\n", block("p1", version=2))
    with visitor.connect() as socket:
        socket.answer_to("Where can I eat?")
        reply = socket.answer_to("Is there a table?")

    prompt = model.requests[0]["messages"][0]["content"]
    assert (
        "### table\nA table that is free.\n- at (a place's id from a tool result, required)"
        in prompt
    )
    assert "- deposit (amount as a plain number, in VND): What is paid now" in prompt
    assert (
        reply["text"] == "This information is not available right now.\n\nFirst at Phở Hòa, ₫50,000"
    )
    assert visitor.messages()[-1]["html"] == reply["html"]
    assert installation.sql("SELECT card_key, count FROM cards_cardproblem") == [("table", 1)]
