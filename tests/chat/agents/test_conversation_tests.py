"""Saved tests, run by the server before a publish, and by a command."""

import json
import secrets
from datetime import timedelta
from textwrap import dedent

import pytest
import yaml
from django.utils import timezone

from tests.standins.catalog import SEARCH
from tests.standins.model import CallTool, HttpError

DESIGN = yaml.safe_load("""
    name: Bistro
    variables: {tries: {type: integer, default: 0}, code: {default: "01"}}
    tools:
      - {type: update_state, updates: [{variable: tries, expression: tries + 1}]}
      - {type: booking}
""")
CARD = "{key: deal, fields: {price: {type: text, required: true}}, tabs: {text: '{{ price }}'}}"
COUNT = CallTool("update_state", {})
TABLE = {
    **{"place_id": "p1", "date": str(timezone.localdate() + timedelta(days=3)), "time": "19:30"},
    **{"party_size": 4, "name": "Lan", "phone": "0901234567"},
}


def design_with(*steps, **test):
    return DESIGN | {"tests": [{"name": "Main", "steps": list(steps), **test}]}


@pytest.fixture
def faults(operator):
    """Of a publish through the API."""

    def faults(draft):
        slug = f"agent-{secrets.token_hex(4)}"
        assert operator.call("POST", "agents/", {"slug": slug, "draft": draft}).status == 201
        answer = operator.call("POST", f"agents/{slug}/releases/", {})
        return [] if answer.status == 201 else [f["message"] for f in answer.json["faults"]]

    return faults


def test_every_kind_of_expectation_can_be_met(faults, model, operator):
    model.reply(SEARCH, COUNT)
    model.reply('Thử  QUÁN này\n\n<place id="p1" /> <place id="p2" />')
    step = {
        "say": "Phở?",
        "text": ["thử quán"],
        "not_text": ["thu quan"],
        "places": ["phở hòa", "p2"],
        "cards": ["place"],
        "tools": ["search_places", "update_state"],
        "variables": {"tries": "3", "code": "01"},
        "scene": "-",
    }
    count = "SELECT count(*) FROM chat_conversation"
    before = operator.server.sql(count)
    assert faults(design_with(step, variables={"tries": 2})) == []
    assert operator.server.sql(count) == before


@pytest.mark.parametrize(
    ("expected", "message"),
    [
        ({"text": ["noodles"]}, "The reply does not contain “noodles”. It was: “Hello there."),
        ({"not_text": ["HELLO"]}, "The reply should not contain “HELLO”."),
        ({"places": ["p9"]}, "These places were not shown: p9. Shown: Phở Hòa."),
        ({"cards": ["deal"]}, "These cards were not shown: deal. Shown: place."),
        ({"tools": ["update_state"]}, "These tools did not run: update_state. Ran: search_places."),
        ({"variables": {"tries": 1}}, "tries should be 1, but is 0."),
        ({"variables": {"code": 1}}, 'code should be "1", but is "01".'),
        ({"variables": {"tries": False}}, "tries should be false, but is 0."),
        ({"variables": {"tires": 0}}, "No variable or filled slot is named tires."),
        ({"scene": "Booking"}, "The scene should be Booking, but is none."),
    ],
)
def test_an_unmet_expectation_stops_the_test_and_the_publish(faults, model, expected, message):
    model.reply(SEARCH)
    model.reply('Hello there.\n\n<place id="p1" /> <place id="p9" />')
    [fault] = faults(design_with({"say": "Hi", **expected}, {"say": "Never sent"}))
    assert fault.startswith(f"After “Hi”: {message}")
    assert len(model.requests) == 2


def test_a_card_counts_only_if_it_could_be_drawn(faults, model, operator, tmp_path):
    (tmp_path / "card.yaml").write_text(CARD)
    operator.server.installation.manage("import_cards", tmp_path / "card.yaml", "--publish")
    for data in ({"price": "5"}, {}):
        model.reply(f"Here.\n```card\n{json.dumps({'template_id': 'deal', 'data': data})}\n```")
    steps = [{"say": say, "cards": ["deal"]} for say in ("One", "Two")]
    [fault] = faults(design_with(*steps) | {"cards": ["deal"]})
    assert fault.startswith("After “Two”: These cards were not shown: deal (")


def test_a_test_that_cannot_run_says_why(faults, model):
    model.reply(HttpError(400, "no such model"))
    assert "The reply failed" in faults(design_with({"say": "Hi"}))[0]
    assert faults(design_with()) == ["This test has no steps."]
    unfit = design_with({"say": "Hi"}, variables={"tries": "many"})
    assert faults(unfit) == ["tries must be a whole number."]


@pytest.mark.parametrize("answer", ["Confirm", "Xác nhận", "yes"])
def test_effects_are_simulated(faults, model, operator, service, answer):
    order = {"type": "http", "name": "order", "method": "POST", "url": f"{service.url}/orders"}
    model.reply(CallTool("book_table", TABLE))
    model.reply(CallTool("order", {}))
    confirm = {"say": answer, "text": ["nothing was really sent"]}
    design = design_with(
        {"say": "A table", "tools": ["book_table"]}, confirm, {"say": "More"}, confirm
    )
    bookings = operator.server.sql("SELECT count(*) FROM chat_booking")
    assert faults(design | {"tools": [*DESIGN["tools"], order]}) == []
    assert service.requests == []
    assert operator.server.sql("SELECT count(*) FROM chat_booking") == bookings


def test_a_recorded_booking_with_the_built_in_guide_passes_as_it_is(installation):
    script = """
        from agents.models import Agent
        from agents.publishing import trial_of
        from chat.sitting import sit
        from chat.trials.recording import as_test
        from chat.trials.starting import start_trial
        from places.models import Place

        Place.objects.get(pk="p1").categories.create(pk="restaurant")
        agent = Agent.objects.get()
        conversation, _token = start_trial(trial_of(agent), "vi", {})
        with sit(conversation) as sitting:
            [first] = sitting.send(text="quán ở Pasteur")
            sitting.send(regenerate=first.pk)
            sitting.send(text="Đặt bàn: Phở Hòa", button={"intent": "book", "place": "p1"})
            for text in ("ngày mai", "19:00", "4 người", "Lan", "0901234567"):
                [reply] = sitting.send(text=text)
            sitting.send(action=reply.action_ids[0], decision="confirm")
        conversation.refresh_from_db()
        test = as_test(conversation, "Booking", with_text=True)
        agent.save_draft(agent.draft.changed(tests=[test]))
    """
    installation.manage("shell", "--command", dedent(script))
    [test] = yaml.safe_load(installation.manage("export_agent", "guide"))["tests"]
    assert "Phở Hòa" in test["steps"][0]["places"]
    assert [step["scene"] for step in test["steps"]] == ["-", *["Booking"] * 6, "-"]
    assert test["steps"][-2]["tools"] == ["book_table"]
    assert installation.run("test_agent", "guide").stdout == "ok    Booking\n1 passed.\n"


def test_the_command_needs_no_server_and_spends_only_the_budget(installation, model):
    env = {"LLM_BASE_URL": model.url, "LLM_MODEL": "stand-in", "PLACARD_RATE_LIMITS": "on"}
    env |= {"PLACARD_MAX_VISITOR_MESSAGES": "1", "PLACARD_MAX_ADDRESS_MESSAGES": "1"}
    tests = [
        {"name": "Good", "steps": [{"say": "Hi"}] * 3},
        {"name": "Bad", "steps": [{"say": "Hi", "text": ["Bye"]}]},
    ]
    (file := installation.folder / "a.yaml").write_text(yaml.dump(DESIGN | {"tests": tests}))
    model.responder = lambda _body: ["Hello\x1b[2J <place id='p9' />"]

    imported = installation.run("import_agent", file, "--slug", "bistro", "--publish", **env)
    assert "It was not published" in imported.stderr
    done = installation.run("test_agent", "bistro", **env)
    assert done.stdout.startswith("ok    Good\nFAIL  Bad, step 1\n      After “Hi”: The reply does")
    assert (done.returncode, done.stderr) == (1, "CommandError: 1 of 2 tests failed.\n")
    assert "\x1b" not in done.stdout
    assert sorted(installation.sql("SELECT name, label, value FROM chat_tally")) == [
        ("tokens", "bistro:trial:input", 800),
        ("tokens", "bistro:trial:output", 160),
    ]

    installation.sql("UPDATE agents_agent SET daily_token_budget = 1000")
    spent = installation.run("test_agent", "bistro", "--only", "Good", **env)
    assert "FAIL  Good, step 2" in spent.stdout
    assert "today's limit" in spent.stdout
