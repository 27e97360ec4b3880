"""The guide on questions that crowd workers wrote about Cambridge (MultiWOZ and CamRest676)."""

import hashlib
import json

import pytest
from django.core.management import call_command

from tests.agents.guide.chatting import Chat, shown


@pytest.fixture
def cambridge(db, shared_data):
    for kind in ("restaurant", "hotel", "attraction"):
        path = shared_data / "search" / f"multiwoz_{kind}_db.json"
        call_command("import_places", path, verbosity=0)


def is_held_out(query):
    """Never read failures among these, or their score will not show what new questions get."""
    return hashlib.sha256(query["id"].encode()).digest()[0] % 2 == 1


def is_answered_well(query):
    cards = shown(Chat().ask(query["query"]))
    if not query["acceptable"]:
        return not cards
    return bool(cards) and cards[0].name.casefold() in map(str.casefold, query["acceptable"])


def share_answered_well(queries):
    return sum(map(is_answered_well, queries)) / len(queries)


def read_queries(shared_data, name):
    lines = (shared_data / "search" / f"{name}_queries.jsonl").read_text().splitlines()
    return list(map(json.loads, lines))


@pytest.mark.parametrize("name", ["multiwoz", "camrest"])
def test_the_first_card_is_an_acceptable_place(cambridge, shared_data, name):
    queries = [query for query in read_queries(shared_data, name) if query["acceptable"]]
    assert share_answered_well(list(filter(is_held_out, queries))) >= 0.9


def test_no_card_is_shown_when_no_place_fits(cambridge, shared_data):
    queries = [query for query in read_queries(shared_data, "multiwoz") if not query["acceptable"]]
    assert share_answered_well(queries) >= 0.85
