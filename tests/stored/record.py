"""Records an installation that every later version must open: `python -m tests.stored.record`.

Run it once for a release, without and with DATABASE_URL. Its keys are made for it, and open
nothing else.
"""

import json
import os
import tempfile
from datetime import UTC, datetime, timedelta
from importlib.metadata import version
from pathlib import Path

from tests.standins.client import Visitor
from tests.standins.model import CallTool, ModelStandIn
from tests.standins.operator import Operator
from tests.standins.server import Installation

FOLDER = Path(__file__).parent
ENGINE = "postgresql" if os.environ.get("DATABASE_URL") else "sqlite"
TABLES = (
    *("places_place", "cards_cardversion", "agents_release", "agents_secret", "auth_user"),
    *("chat_conversation", "chat_message", "chat_action", "chat_booking"),
)
SET_UP = """
    from django.contrib.auth.models import User
    from agents.models import Secret
    from cards.builtin import builtin_card
    from cards.files import import_cards
    from tests.standins.catalog import create_places
    create_places()
    import_cards([builtin_card("product")], publish=True)
    User.objects.create_user("staff", is_staff=True)
    secret = Secret(name="secret__shop", hosts="shop.example.com")
    secret.store("an example")
    secret.save()
"""
AGENT = """
    first_message: Chào {{name}}!
    cards: [product]
    variables: {name: {default: bạn}, order: {}}
    tools:
      - type: booking
      - type: update_state
        updates: [{variable: order, expression: '(llm string: "The order")'}]
      - type: http
        name: find_order
        url: https://shop.example.com/orders/{{order}}
        headers: [{name: Authorization, value: "Bearer {{secret__shop}}"}]
    intents: [{name: survey, phrases: [start the survey]}]
    handlers: [{intent: survey, go_to: Survey}]
    scenes:
      - name: Survey
        slots:
          - {name: people, type: party_size, ask: {say: [{text: "How many?"}]}}
          - {name: email, type: email, ask: {say: [{text: "Your email?"}]}}
        conditions:
          - when: scene.slots.status == "FINAL"
            say: [{text: "Thank you: {{people}}, {{order}}."}]
            go_to: system.chat
"""


def hold_conversation(visitor, model):
    """It ends in the middle of a scene."""
    day = datetime.now(UTC).date() + timedelta(days=5)
    table = {"date": day.isoformat(), "time": "19:00", "party_size": 2}
    guest = {"place_id": "p1", "name": "Khách", "phone": "0901234567"}
    model.reply(CallTool("search_places", {"query": "pasteur"}))
    model.reply(CallTool("update_state", {"order": "007"}))
    model.reply('Thử **quán này**:\n\n<place id="p3" />')
    model.reply(CallTool("book_table", table | guest))
    with visitor.connect() as socket:
        socket.until("snapshot")
        for text in ("Where can I eat?", "At seven, please", "yes", "start the survey", "3"):
            assert socket.answer_to(text)["status"] == "completed"


def facts_of(operator, visitor, slug):
    """What must read the same afterwards."""
    return {
        "rows": {
            table: operator.server.sql(f"SELECT COUNT(*) FROM {table}")[0][0] for table in TABLES
        },
        "messages": [
            [message["id"], message["role"], message["text"].splitlines()[0]]
            for message in visitor.messages()
        ],
        "variables": operator.variables_of(visitor),
        "draft": operator.call("GET", f"agents/{slug}/").json["draft"],
    }


def main():
    name = FOLDER / f"{version('placard')}-{ENGINE}"
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(folder) as installation,
        ModelStandIn() as model,
    ):
        installation.manage("migrate")
        operator = Operator(installation.serve(model))
        operator.run(SET_UP)
        slug = operator.publish(AGENT)
        visitor = Visitor(operator.server, agent=slug)
        hold_conversation(visitor, model)
        known = {"slug": slug, "id": visitor.id, "token": visitor.token}
        recorded = known | {"facts": facts_of(operator, visitor, slug)}
        installation.manage("backup", f"{name}.zip")
    Path(f"{name}.json").write_text(json.dumps(recorded, ensure_ascii=False, indent=1) + "\n")


if __name__ == "__main__":
    main()
