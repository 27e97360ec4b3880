"""What a sentence rules out: dishes, prices and distances."""

import pytest

from places.search import describe, search
from tests.places.search.conftest import LAKE, SAIGON, north_of


def names(text, **filters):
    return [place.name for place in search(text, **filters).places]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("I'm allergic to seafood, where can I eat?", "Sen"),
        ("tired of seafood, any other restaurant?", "Sen"),
        ("mình bị dị ứng hải sản, ăn gì đây", "Sen"),
        ("nothing but seafood", "Sóng"),
        ("no i want seafood", "Sóng"),
        ("không biết quán hải sản nào ngon", "Sóng"),
    ],
)
def test_a_dish_is_ruled_out_only_when_the_visitor_means_it(add, text, found):
    add("Sóng", "restaurant", attributes={"cuisine": "seafood"})
    add("Sen", "restaurant")
    assert names(text) == [found]


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a restaurant, nothing too expensive", {"Plain"}),
        ("a restaurant, but I don't want anything fancy", {"Plain"}),
        ("a restaurant, I don't care if it's expensive", {"Plain", "Grand"}),
        ("a restaurant that is not cheap", {"Plain", "Grand"}),
        ("no i want an expensive restaurant", {"Grand"}),
    ],
)
def test_a_price_that_is_denied_is_not_asked_for(add, text, found):
    add("Plain", "restaurant", price_level=1)
    add("Grand", "restaurant", price_level=4)
    assert set(names(text)) == found


@pytest.fixture
def cafes(add):
    add("Nhà tù Cũ", "museum", SAIGON)
    for name, metres in (("Door", 200), ("Walk", 1200), ("Ride", 2800)):
        add(name, "cafe", north_of(SAIGON, metres))


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("cafes within 500m of Nhà tù Cũ", 1),
        ("cafes 1,500 metres from Nhà tù Cũ", 2),
        ("cafes less than 2 miles away from Nhà tù Cũ", 3),
        ("cà phê cách nhà tù cũ 1,5 km", 2),
        ("ca phe trong ban kinh 3km tu nha tu cu", 3),
        ("cafes within 1 km of me", 1),
        ("cà phê cách đây 2km", 2),
    ],
)
def test_a_distance_limits_the_search(cafes, text, count):
    assert names(text, visitor=SAIGON) == ["Door", "Walk", "Ride"][:count]


def test_a_distance_and_its_origin_outlast_follow_ups(cafes):
    first = search("cafes within 500m of Nhà tù Cũ")
    assert names("cheap", after=first.text) == ["Door"]
    assert names("within 3 km", after=first.text, visitor=LAKE) == ["Door", "Walk", "Ride"]


def test_a_distance_from_the_visitor_is_too_rough_to_locate_them(cafes):
    results = search("cafes within 50 m", visitor=SAIGON)
    assert [place.name for place in results.places] == ["Door"]
    assert describe(results.finding, "en")["within_metres"] == 500


def test_a_length_or_a_street_is_no_distance(add):
    add("Sóng", "swimming pool", description="A 50m pool", address="9 Cách Mạng Tháng Tám")
    for text in ("50m pool", "hồ bơi đường cách mạng tháng tám"):
        assert names(text, visitor=SAIGON) == ["Sóng"]


def test_a_dish_without_its_accents_is_no_denial(add):
    add("Chân Gà Nướng Mai", "restaurant")  # chán gà would be "tired of chicken"
    assert names("chan ga nuong") == ["Chân Gà Nướng Mai"]


def test_an_occasion_is_no_address(add):
    add("Gốm", "museum")
    assert names("what can we do on a rainy day?") == ["Gốm"]


def test_open_after_a_time(add):
    add("Late", "cafe", opening_hours="7h-23h")
    add("Early", "cafe", opening_hours="7h-21h")
    assert names("cà phê mở cửa sau 10 giờ đêm") == ["Late"]


def test_a_landmarks_other_name_does_not_find_a_distant_namesake(add):
    add("Văn Miếu", "temple", SAIGON)
    assert (names("van mieu"), names("temple of literature")) == (["Văn Miếu"], [])
