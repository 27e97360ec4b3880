import json

import pytest

from places.importing import ImportFileError
from places.models import Place

ITEM = {"name": "A", "location": [21.03, 105.85]}


@pytest.mark.parametrize(
    "document",
    [
        [ITEM],
        {"count": 1, "data": {"results": [ITEM]}},
        [{"name": "A", "lat": "21.03", "lng": "105.85"}],
        [{"name": "A", "geometry": {"location": {"lat": 21.03, "lng": 105.85}}}],
        [{"name": "A", "location": {"type": "Point", "coordinates": [105.85, 21.03]}}],
    ],
)
def test_a_list_of_objects_gives_places(load, document):
    load(json.dumps(document), "places.json")
    fields = Place.objects.values_list("name", "latitude", "longitude", "attributes")
    assert list(fields) == [("A", 21.03, 105.85, {})]


def test_json_lines_are_a_list(load):
    assert load('{"name": "A"}\n\n{"name": "B"}\n', "places.jsonl").created == 2


def test_other_values_become_attributes(load):
    item = ITEM | {"fee": "?", "rooms": {"single": 50}, "wifi": False}
    load(json.dumps([item]), "places.json")
    assert Place.objects.get().attributes == {"rooms:single": "50", "wifi": "no"}


def test_null_clears_a_field(load):
    load(json.dumps([ITEM | {"phone": "111"}]), "places.json")
    load(json.dumps([ITEM | {"phone": None}]), "places.json")
    assert Place.objects.get().phone == ""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[{"name": "A"},\n]', "line 2"),
        ('{"a": [{"name": "A"}], "b": [{"name": "B"}]}', r"several lists \(a, b\)"),
        ("7", "no list of places"),
        ("[]", "no places"),
        ("[" * 100_000, "not valid JSON"),
        ('[{"nimi": "A"}]', "The columns are: nimi"),
    ],
    ids=lambda value: value[:20],
)
def test_other_json_is_refused_with_the_cause(load, text, message):
    with pytest.raises(ImportFileError, match=message):
        load(text, "places.json")


def test_an_openstreetmap_id_too_long_to_be_one_does_not_stop_the_import(load):
    node = {"type": "node", "id": 10**400, "lat": 1, "lon": 2}
    load(json.dumps({"elements": [node | {"tags": {"name": "A", "shop": "tea"}}]}), "a.json")
    assert Place.objects.get().name == "A"


def test_a_coordinate_too_large_for_a_number_is_explained(load):
    node = {"type": "node", "id": 1, "lat": 10**400, "lon": 2, "tags": {"name": "A"}}
    with pytest.raises(ImportFileError):
        load(json.dumps({"elements": [node]}), "a.json")
