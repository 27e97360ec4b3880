"""Restaurant turns of the Schema-Guided Dialogue set (Rastogi et al. 2020, CC BY-SA 4.0)."""

import json
from collections import Counter
from datetime import datetime

import pytest

from agents.understanding import BUILT_IN, Context, fill

SLOTS = {name: BUILT_IN[name] for name in ("date", "time", "party_size")}
QUESTIONS = {"time": "time", "how many": "party_size", "date": "date", "day": "date"}


def asked_for(prompt):
    """The slot that a scene would be waiting for, told from the prompt and never the label."""
    prompt = prompt.lower()
    if "confirm" in prompt:
        return None
    return next((slot for words, slot in QUESTIONS.items() if words in prompt), None)


def outcomes(turn):
    context = Context(datetime.fromisoformat(f"{turn['today']}T09:00-08:00"), "en", "US")
    found = fill(turn["utterance"], SLOTS, context, asked=asked_for(turn["previous_system"]))
    for name in SLOTS.keys() & turn["slots"].keys():
        if name not in found:
            yield "missed"
        elif str(found[name].value) == turn["slots"][name]["value"]:
            yield "right"
        else:
            yield "wrong and sure" if found[name].sure else "wrong"


@pytest.mark.parametrize("parity", [0, 1], ids=["even dialogues", "odd dialogues"])
def test_dates_times_and_party_sizes_are_read_right(shared_data, parity):
    lines = (shared_data / "slots/sgd_restaurants.jsonl").read_text().splitlines()
    turns = [turn for turn in map(json.loads, lines) if dialogue_of(turn) % 2 == parity]
    counts = Counter(outcome for turn in turns for outcome in outcomes(turn))
    print(dict(counts))
    assert counts["right"] >= 0.95 * counts.total() > 0
    assert counts["wrong and sure"] <= 0.01 * counts.total()


def dialogue_of(turn):
    return int(turn["id"].split("/")[1].split("_")[1])
