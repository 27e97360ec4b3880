import random

import pytest

from places.models import Place, SearchMiss
from places.search import Scope, catalog_outline, ranking, search, starter_questions
from tests.places.search.conftest import LAKE, SAIGON, north_of


@pytest.fixture
def catalog(add):
    add("Mây", "cafe", city="Hà Nội", source="ours", attributes={"terrace": "yes"})
    add("Gió", "cafe", source="theirs")
    add("Nắng", "cafe", SAIGON, city="Hồ Chí Minh", source="ours")
    add("Trống Đồng", "museum", city="Hà Nội", source="theirs", attributes={"lockers": "yes"})
    add("Sen", "hotel", north_of(SAIGON, 200), city="Lạc Dương", source="ours")
    add("Khuất", "cafe", source="ours", published=False)


def names(places):
    return {place.name for place in places}


@pytest.mark.parametrize(
    ("scope", "expected"),
    [
        (Scope(), {"Mây", "Gió", "Nắng", "Trống Đồng", "Sen"}),
        (Scope(categories=("museum", "hotel")), {"Trống Đồng", "Sen"}),
        (Scope(areas=("hanoi",)), {"Mây", "Gió", "Trống Đồng"}),
        (Scope(areas=("lac duong", "Hà Nội")), {"Mây", "Gió", "Trống Đồng", "Sen"}),
        (Scope(sources=("theirs",)), {"Gió", "Trống Đồng"}),
        (Scope(("cafe",), ("Hà Nội",), ("ours",)), {"Mây"}),
        (Scope(categories=("nothing",)), set()),
        (Scope(areas=("Atlantis", " ")), set()),
        (Scope(sources=("100%s",)), set()),
    ],
)
def test_values_are_alternatives_and_fields_all_apply(catalog, scope, expected):
    assert names(scope.places()) == expected
    assert names(search(scope=scope).places) == expected
    assert names(search(near=LAKE, scope=scope).places) == expected


@pytest.mark.parametrize(
    "asked",
    [
        {"text": "Nắng"},
        {"text": "trong dong"},
        {"text": "cafe in Saigon"},
        {"text": "in Saigon", "after": "cafe"},
        {"text": "hotel or museum"},
        {"category": "museum"},
        {"area": "Saigon"},
        {"near": SAIGON, "radius": 1000},
        {"text": "cafe near me", "visitor": SAIGON},
    ],
)
def test_no_words_or_filters_reach_outside(catalog, asked):
    assert search(**asked).places
    assert not search(**asked, scope=Scope(("cafe",), ("Hà Nội",))).places
    assert not SearchMiss.objects.exists()


def test_a_place_outside_is_still_a_landmark(catalog):
    scope = Scope(sources=("ours",))
    assert names(search("cafe near Trống Đồng", scope=scope).places) == {"Mây"}
    assert names(search(near="Trống Đồng", scope=scope).places) == {"Mây"}


def test_a_small_source_is_found_behind_many_better_places(add, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_SCANNED", 1)
    for number in range(70):
        add(f"Branch {number}", "cafe", phone="024 1234", source="theirs")
    add("Mây", "cafe", source="ours")
    assert names(search("cafe", scope=Scope(sources=("ours",))).places) == {"Mây"}


def test_an_area_holds_the_same_places_as_the_area_filter(add):
    chance = random.Random(1)
    for number in range(60):
        at = [degrees + chance.uniform(-0.03, 0.03) for degrees in SAIGON]
        add(f"Kiosk {number}", at=at, district=chance.choice(["", "", "Q1", "Quận 3", "Xóm Mới"]))
    Place.objects.create(name="Unmapped", district="District 1")
    for area in ("Quận 1", "district 3", "xom moi", "Saigon", "Chợ Bến Thành"):
        assert set(Scope(areas=(area,)).places()) == set(search(area=area, limit=100).places)


def test_the_outline_and_the_starters_tell_only_of_the_scope(catalog, add):
    scope = Scope(categories=("museum",))
    assert catalog_outline(scope) == {
        "Categories": ["Museum"],
        "Main areas": ["Hanoi"],
        "Attributes": ["lockers"],
    }
    assert all(search(question, scope=scope).places for question in starter_questions("en", scope))
    add("Gốm", "museum", attributes={"tours": "yes"})
    assert "tours" in catalog_outline(scope)["Attributes"]
