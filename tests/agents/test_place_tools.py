import json
from datetime import UTC, datetime

import pytest

from agents.tools import ToolContext, call_tool
from agents.tools.places import place_tools
from places.models import Category, Place, SearchState
from places.sample import load_sample
from places.search import Scope, vocabulary

FRIDAY_NOON = datetime(2027, 1, 8, 5, tzinfo=UTC)


@pytest.fixture(autouse=True)
def _sample(db):
    load_sample()


def call(name, **arguments):
    request = {"id": "1", "name": name, "arguments": json.dumps(arguments)}
    return call_tool(place_tools(), request, ToolContext("en", FRIDAY_NOON))


def test_a_query_alone_gives_places_and_grounds_their_ids():
    result = call("search_places", query="museums in Hanoi")
    places = result.content["places"]
    assert {place["category"] for place in places} == {"Museum"}
    assert result.place_ids == [place["id"] for place in places]
    assert len(json.dumps(result.content, ensure_ascii=False)) < 2000


@pytest.mark.parametrize(
    "extra",
    [
        {"offset": None, "near_id": None, "previous_query": "null", "max_price": None},
        {"offset": "0", "max_price": 0, "near_id": ""},
        {"offset": -4, "max_price": "cheap", "colour": ["red"]},
        {"offset": "NaN"},
    ],
)
def test_loose_arguments_are_tolerated(extra):
    loose = call("search_places", query="cafe", limit="2", **extra)
    assert loose.place_ids == call("search_places", query="cafe").place_ids[:2]


def test_a_query_under_another_name_is_an_error_not_the_whole_catalog():
    assert "query" in call("search_places", q="cafe").content["error"]


def test_the_next_offset_continues_the_list():
    first = call("search_places", query="cafe", limit=2)
    second = call("search_places", query="cafe", limit=2, offset=first.content["next_offset"])
    assert [*first.place_ids, *second.place_ids] == call("search_places", query="cafe").place_ids[
        :4
    ]


def test_the_result_says_what_was_not_honoured():
    assert list(call("search_places", query="cafe near me").content["not_honoured"]) == ["location"]


def test_get_place_gives_the_week_from_today():
    place = Place.objects.create(name="Mây", opening_hours="Mo-Fr 08:00-17:00", phone="024 1234")
    result = call("get_place", id=place.pk)
    assert list(result.content["hours"].items())[:2] == [("Fri", "08:00–17:00"), ("Sat", "closed")]
    assert (result.content["phone"], result.place_ids) == ("024 1234", [place.pk])


def test_get_place_refuses_unpublished_and_unknown_ids():
    hidden = Place.objects.create(name="Mây", published=False)
    for place_id in (hidden.pk, "nope", None, 7, "a\0b"):
        result = call("get_place", id=place_id)
        assert "No place has that id" in result.content["error"]
        assert not result.place_ids


def test_listing_the_tools_again_makes_no_query(django_assert_num_queries):
    assert "Museum" in place_tools()[0].spec.description
    with django_assert_num_queries(0):
        place_tools()


def test_the_description_follows_changes_made_by_another_process(monkeypatch):
    place_tools()
    Category.objects.filter(key="museum").update(name_en="Treasure house")
    SearchState.renew_stamp()
    monkeypatch.setattr(vocabulary, "RECENT", 0)
    assert "Treasure house" in place_tools()[0].spec.description


def test_near_me_asks_for_the_location_only_when_it_is_unknown():
    assert call("search_places", query="cafe near me").asks_for_location
    assert not call("search_places", query="cafe").asks_for_location


def test_the_model_learns_no_more_of_the_visitors_position_than_rough_distances():
    request = {"id": "1", "name": "search_places", "arguments": '{"query": "cafe near me"}'}
    result = call_tool(place_tools(), request, ToolContext("en", FRIDAY_NOON, (21.0291, 105.8517)))
    assert not result.asks_for_location
    assert {place["metres_away"] % 500 for place in result.content["places"]} == {0}
    assert "105.8" not in json.dumps(result.content)


def test_scoped_tools_give_and_describe_nothing_outside_the_scope():
    tools = place_tools(Scope(categories=("museum",)))
    (cafe, *_others) = call("search_places", query="cafe in Hanoi").place_ids

    def scoped(name, **arguments):
        request = {"id": "1", "name": name, "arguments": json.dumps(arguments)}
        return call_tool(tools, request, ToolContext("en", FRIDAY_NOON))

    assert "Museum" in tools[0].spec.description
    assert "Restaurant" not in tools[0].spec.description
    assert "No place has that id" in scoped("get_place", id=cafe).content["error"]
    assert not scoped("search_places", query="cafe").place_ids
    around = scoped("search_places", query="", near_id=cafe)
    assert {place["category"] for place in around.content["places"]} == {"Museum"}
    assert scoped("get_place", id=around.place_ids[0]).place_ids == around.place_ids[:1]


def test_get_place_checks_the_features_that_are_asked_about():
    place = Place.objects.create(name="Mây", attributes={"wifi": "yes", "lockers": "no"})
    has = call("get_place", id=place.pk, has="wifi, lockers, rooftop").content["has"]
    assert sorted(has.values()) == ["no", "unknown", "yes"]
