import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from places.models import Place
from places.sample import load_sample

pytestmark = pytest.mark.django_db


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
