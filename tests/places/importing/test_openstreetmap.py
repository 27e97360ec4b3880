import json

import osmium
import pytest
from django.core.management import CommandError, call_command

from places.importing import ImportFileError, import_file
from places.models import Place
from tests.standins.overpass import OverpassStandIn

EXTRACT = """<osm version="0.6">
  <node id="1" lat="16.0" lon="108.0"/>
  <node id="2" lat="16.2" lon="108.4"/>
  <node id="3" lat="16.5" lon="108.5"><tag k="amenity" v="cafe"/><tag k="name" v="Cafe"/></node>
  <node id="4" lat="16.6" lon="108.6"><tag k="amenity" v="bench"/></node>
  <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="path"/><tag k="name" v="Road"/></way>
  <way id="2">
    <nd ref="1"/><nd ref="2"/><nd ref="99"/><tag k="tourism" v="museum"/><tag k="name" v="Museum"/>
  </way>
  <way id="3"><nd ref="1"/><nd ref="4"/></way>
  <relation id="1">
    <member type="way" ref="3" role="outer"/><tag k="leisure" v="park"/><tag k="name" v="Park"/>
  </relation>
</osm>"""
CAFE = {"type": "node", "id": 3, "lat": 16.5, "lon": 108.5, "tags": {"name": "Cafe"}}
AREA = {"type": "area", "id": 3_600_000_007, "tags": {"name": "Đà Nẵng", "admin_level": "4"}}


@pytest.fixture(autouse=True)
def overpass(settings, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with OverpassStandIn() as server:
        settings.OVERPASS_URL = server.url
        yield server


def points():
    return {place.name: (place.latitude, place.longitude) for place in Place.objects.all()}


def test_an_extract_gives_its_named_places_at_their_centres(load):
    load(EXTRACT, "map.osm")
    assert points() == {"Cafe": (16.5, 108.5), "Museum": (16.1, 108.2), "Park": (16.3, 108.3)}
    assert Place.objects.get(source_id="way/2").main_category.key == "museum"


def test_pbf_gives_the_same_places_as_xml(load, tmp_path):
    load(EXTRACT, "map.osm")
    with osmium.SimpleWriter(tmp_path / "map.osm.pbf") as writer:
        for element in osmium.FileProcessor(tmp_path / "map.osm"):
            writer.add(element)
    assert import_file(tmp_path / "map.osm.pbf").unchanged == 3


@pytest.mark.parametrize(("text", "name"), [(EXTRACT[:400], "map.osm"), ("x" * 9, "map.osm.pbf")])
def test_a_damaged_extract_is_refused(load, text, name):
    with pytest.raises(ImportFileError, match="not OpenStreetMap data"):
        load(text, name)


@pytest.mark.parametrize(
    "shape",
    [
        {"center": {"lat": 2, "lon": 3}},
        {"bounds": {"minlat": 1, "minlon": 2, "maxlat": 3, "maxlon": 4}},
        {"geometry": [{"lat": 1, "lon": 2}, None, {"lat": 3, "lon": 4}]},
        {"nodes": [1, 2]},
    ],
)
def test_a_saved_answer_may_give_a_shape_in_any_of_its_ways(load, shape):
    elements = [
        {"type": "way", "id": 1, "tags": {"name": "Park", "leisure": "park"}, **shape},
        {"type": "way", "id": 2, "tags": {"name": "Road", "highway": "path"}, **shape},
        {"type": "node", "id": 1, "lat": 1, "lon": 2},
        {"type": "node", "id": 2, "lat": 3, "lon": 4},
    ]
    load(json.dumps({"elements": elements}), "answer.json")
    assert points() == {"Park": (2, 3)}


def test_a_tag_that_is_null_is_absent_and_a_number_is_text(load):
    tags = [{"name": None, "amenity": "cafe"}, {"name": 1900, "phone": None}]
    elements = [CAFE | {"id": number, "tags": own} for number, own in enumerate(tags)]

    report = load(json.dumps({"elements": elements}), "answer.json")

    assert list(report.lines())[1:] == ["Skipped (1), no name: node/0"]
    assert Place.objects.get().name == "1900"


def test_an_area_is_imported_by_name(db, overpass):
    overpass.answer(AREA, CAFE)
    call_command("import_places", "--osm-area", "Đà Nẵng")
    assert Place.objects.get().attribution == "© OpenStreetMap contributors"
    assert '["name"="Thành phố Đà Nẵng"]' in overpass.queries[0]


def test_the_name_of_an_area_stays_text_in_the_query(db, overpass):
    overpass.answer(AREA, CAFE)
    call_command("import_places", "--osm-area", 'a"];out;\\')
    assert r'["name"="a\"];out;\\"]' in overpass.queries[0]


def test_areas_of_one_name_are_told_apart_by_id(db, overpass):
    overpass.answer(AREA, AREA | {"id": 3_600_000_008}, CAFE)
    with pytest.raises(CommandError, match=r"relation/7 \(Đà Nẵng, level 4\); relation/8"):
        call_command("import_places", "--osm-area", "Đà Nẵng")
    overpass.answer(AREA, CAFE)
    call_command("import_places", "--osm-area", "relation/7")
    assert "area(3600000007)" in overpass.queries[1]


@pytest.mark.parametrize(
    ("status", "body", "message"),
    [
        (200, json.dumps({"elements": []}), "no area called"),
        (200, json.dumps({"elements": [CAFE], "remark": "runtime error: time"}), "did not finish"),
        (200, "<html>", "PLACARD_OVERPASS_URL"),
        (200, "[]", "not an answer from Overpass"),
        (429, "", "try again later"),
    ],
)
def test_a_bad_answer_imports_nothing(db, overpass, status, body, message):
    overpass.respond(status, body)
    with pytest.raises(CommandError, match=message):
        call_command("import_places", "--osm-area", "Đà Nẵng")
    assert not Place.objects.exists()
