import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from rest_framework.test import APIClient
from rest_framework_api_key.models import APIKey

from places.importing import import_file
from places.models import Place
from places.sample import load_sample

pytestmark = pytest.mark.django_db


@pytest.fixture
def program():
    key = APIKey.objects.create_key(name="test")[1]
    return APIClient(headers={"Authorization": f"Api-Key {key}"})


def names(response):
    return [place["name"] for place in response.json()["results"]]


def test_a_place_reads_the_same_alone_and_in_results(client):
    place = Place.objects.create(name="Phở Hòa", names={"en": "Hoa Pho"}, source="/private/a.csv")
    alone = client.get(f"/api/places/{place.pk}/")
    assert client.get("/api/places/?q=pho hoa").json()["results"] == [alone.json()]
    assert alone.json()["name"] == "Phở Hòa"
    assert "private" not in alone.text


def test_near_puts_the_nearest_first(client):
    Place.objects.create(name="Farther", latitude=21.005, longitude=105)
    Place.objects.create(name="Nearer", latitude=21.001, longitude=105)
    assert names(client.get("/api/places/?near=21,105")) == ["Nearer", "Farther"]


@pytest.mark.parametrize(
    "moment", ["2027-01-02T08:00", "2027-01-02T01:00Z", "2027-01-02T08:00+07:00"]
)
def test_open_at_keeps_the_places_open_then(client, moment):
    Place.objects.create(name="Morning", opening_hours="07:00-09:00")
    Place.objects.create(name="Evening", opening_hours="19:00-21:00")
    assert names(client.get(f"/api/places/?open_at={moment}")) == ["Morning"]


@pytest.mark.parametrize(
    "query",
    [
        *("near=21", "near=nan,1", "near=105,21", "limit=0", "limit=x", "limit=101", "q=%00"),
        *("radius=5", "min_rating=nan", "max_price=5"),
        *("open_at=soon", "open_at=2027-13-01T00:00", "open_at=9999-12-31T23:00Z"),
        "open_at=0001-01-01T00:00",
    ],
)
def test_a_bad_parameter_is_named(client, query):
    response = client.get(f"/api/places/?{query}")
    assert (response.status_code, list(response.json())) == (400, [query.partition("=")[0]])


def test_more_results_take_no_more_queries(client):
    load_sample()
    client.get("/api/places/")
    counts = []
    for limit in (2, 50):
        with CaptureQueriesContext(connection) as queries:
            assert len(names(client.get("/api/places/", {"limit": limit}))) == limit
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    "query", ["area=Huế", "attribute=wifi", "max_price=1", "min_rating=4", "near=16,107&radius=500"]
)
def test_each_filter_narrows_the_results(client, query):
    fitting = {"city": "Huế", "attributes": {"wifi": "yes"}, "price_level": 1, "rating": 5}
    Place.objects.create(name="Fits", latitude=16, longitude=107, **fitting)
    Place.objects.create(name="Other", latitude=21, longitude=105, price_level=3, rating=2)
    assert names(client.get(f"/api/places/?{query}")) == ["Fits"]


@pytest.mark.parametrize("headers", [{}, {"Authorization": "Api-Key wrong.key"}])
def test_writing_needs_a_key(client, headers):
    url = f"/api/places/{Place.objects.create(name='A').pk}/"
    calls = [("POST", "/api/places/"), ("PUT", url), ("PATCH", url), ("DELETE", url)]
    for method, path in calls:
        answer = client.generic(method, path, '{"name": "B"}', "application/json", headers=headers)
        assert answer.status_code == 403


def test_a_program_creates_changes_and_deletes_a_place(client, program):
    fields = {"name": "Lotus", "categories": ["quán cà phê"], "opening_hours": "cả ngày"}
    created = program.post("/api/places/", fields, format="json")
    assert (created.status_code, created.json()["status"]) == (201, "open")
    assert names(client.get("/api/places/?category=cafe")) == ["Lotus"]

    url = f"/api/places/{created.json()['id']}/"
    changed = program.patch(url, {"categories": ["museum"], "published": False}, format="json")
    assert (changed.json()["name"], changed.json()["categories"]) == ("Lotus", ["museum"])
    assert (client.get(url).status_code, program.get(url).status_code) == (404, 200)

    assert program.delete(url).status_code == 204
    assert not Place.objects.exists()


@pytest.mark.parametrize(
    "fields",
    [
        {"name": ""},
        {"latitude": 21},
        {"latitude": "nan", "longitude": 1},
        {"rating": 6},
        {"rating_count": 10**30},
        {"opening_hours": "7-11"},
        {"names": {"English": "A"}},
        {"attributes": {"a": {"b": 1}}},
        {"attributes": {"a\0": "b"}},
        {"website": "javascript:alert(1)"},
        {"time_zone": "Hanoi"},
    ],
)
def test_a_bad_write_stores_nothing(program, fields):
    assert program.post("/api/places/", {"name": "A"} | fields, format="json").status_code == 400
    assert not Place.objects.exists()


def test_an_import_keeps_what_a_program_changed_and_no_more(program, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("name,address,rating\nA,North,3\n")
    import_file(file)
    url = f"/api/places/{Place.objects.get().pk}/"
    program.put(url, {"name": "B", "address": "South", "rating": 3}, format="json")
    file.write_text("name,address,rating\nA,North,4\n")
    import_file(file)
    assert Place.objects.values_list("name", "address", "rating").get() == ("B", "South", 4)
