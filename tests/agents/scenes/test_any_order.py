"""Whatever comes in whatever order, the engine answers and its state stays JSON."""

import json
import random

import pytest

from agents.scenes import interface as to
from tests.agents.scenes.playing import Play

TEXTS = [
    *("go", "help", "7", "tomorrow", "Phở Hòa", "Ốc Đào", "egg and ham", "yes", "thôi", "xyzzy"),
    *("what is this?", "make it 8", "{{a}} <place", "go to Phở Hòa tomorrow"),
]
EVENTS = [
    to.Opened(),
    to.Silence(),
    to.Decided("book_table", is_done=True),
    to.FlowEnded("account_linking", "LINKED"),
    to.Pressed("go"),
    to.Pressed("", "go", {"a": "p1"}),
]
VALUES = [None, 7, "7", "", [], [[]], ["egg"], {"id": "p1"}, {"year": 0}, "p2", True, "2027-01-09"]
TARGETS = ["", "", "", "", "A", "B", "system.chat", "system.end"]
TYPES = ["number", "date", "place", "topping", "yes_no", "text", "account_linking"]
SYSTEM = ["system.no_match_1", "system.no_input_final", "system.refused"]


def any_design(dice):
    def handler(targets=TARGETS, **first):
        steps = {
            "webhook": "any",
            "tool": "book_table",
            "say": [{"text": "{{scene.slots.params.a}} $intent.params.a"}],
            "updates": [{"variable": "user.params.a", "expression": "scene.slots.params.a"}],
        }
        chosen = {name: step for name, step in steps.items() if dice.random() < 0.3}
        arguments = {"x": "{{scene.slots.params.a}}"}
        return first | chosen | {"go_to": dice.choice(targets), "arguments": arguments}

    def slot(name):
        return {
            "name": name,
            "type": dice.choice(TYPES),
            "is_list": dice.random() < 0.2,
            "save_as": "kept",
            "default_from": dice.choice(["", "kept"]),
            "accept_when": dice.choice(["", f"{name} != 7", f"{name} > 1"]),
            "ask": handler(),
            "handlers": [handler(intent=dice.choice(SYSTEM))],
        }

    def scene(name):
        intents = dice.sample([*SYSTEM, "help", "system.failed", "system.action_done"], 2)
        return {
            "name": name,
            "open": dice.random() < 0.2,
            "on_enter": handler([""]),
            "on_slot_filled": handler(),
            "slots": [slot(name) for name in "ab"[: dice.randrange(3)]],
            "conditions": [handler(when='scene.slots.status == "FINAL"')],
            "handlers": [handler(intent=intent) for intent in intents],
        }

    parameters = [{"name": "a", "type": dice.choice(TYPES[:4])}]
    return {
        "tools": [{"type": "booking"}],
        "types": [{"name": "topping", "entries": [{"name": "egg"}, {"name": "ham"}]}],
        "intents": [
            {"name": "go", "phrases": ["go", "go ($a 'x')"], "parameters": parameters},
            {"name": "help", "phrases": ["help"]},
        ],
        "webhooks": [{"name": "hook", "url": "https://hook.example/"}],
        "handlers": [handler(["A", "B"], intent=intent) for intent in ("go", "system.start")],
        "scenes": [scene("A"), scene("B")],
    }


def any_answers(dice):
    def values():
        return {"a": dice.choice(VALUES)}

    def one_of(*makers):
        return lambda request: dice.choice(makers)()

    def slot():
        return {"value": dice.choice(VALUES), "status": dice.choice(["", "INVALID"])}

    return {
        "CallWebhook": one_of(
            dict,
            dict,
            lambda: to.StepError("down"),
            lambda: {"scene": {"slots": {"a": slot()}, "next": {"name": dice.choice(TARGETS)}}},
            lambda: {"session": {"params": {"kept": dice.choice(VALUES)}}},
        ),
        "RunTool": one_of(dict, lambda: to.StepError("no", for_visitor="No.", argument="x")),
        "Interpret": one_of(
            lambda: None, lambda: to.Interpretation("answer", dice.choice(["", "go"]), values())
        ),
        "Converse": one_of(lambda: None, lambda: to.Begin(dice.choice("AB"), values())),
        "RunFlow": one_of(to.FlowStep, lambda: to.FlowStep("?"), lambda: to.FlowStep(result="OK")),
    }


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_events_breaks_the_engine(seed):
    dice = random.Random(seed)
    for _ in range(25):
        play = Play(json.dumps(any_design(dice)), **any_answers(dice))
        for event in dice.choices(TEXTS + EVENTS, k=25):
            play(event)
            assert not (play.outcome.is_over and play.scene)
            assert "<place" not in play.outcome.reply.source or play.outcome.reply.place_ids
