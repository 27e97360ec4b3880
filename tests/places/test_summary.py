from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from django.utils import translation

from places import links
from places.models import Category, Place
from places.summary import summarize

SATURDAY_NOON = datetime(2027, 1, 2, 12, tzinfo=ZoneInfo("Asia/Ho_Chi_Minh"))


@pytest.mark.parametrize(
    ("hours", "text", "detail"),
    [
        ("07:00-22:00", "Open", "until 22:00"),
        ("07:00-02:00", "Open", "until 02:00"),
        ("07:00-24:00", "Open", "until midnight"),
        ("24/7", "Open", "24 hours"),
        ("11:00+", "Open", ""),
        ("Sa 11:00+; Su 08:00-12:00", "Open", ""),
        ("Sa 11:00-14:00; Su 17:00+", "Open", "until 14:00"),
        ("17:00-22:00", "Closed", "opens 17:00"),
        ("Mo-Fr 07:00-17:00", "Closed", "opens Mon 07:00"),
        ("sáng sớm", "", "sáng sớm"),
    ],
)
def test_the_status_is_worded_in_the_language_asked_for(db, hours, text, detail):
    with translation.override("vi"):
        summary = summarize(Place(name="A", opening_hours=hours), "en", SATURDAY_NOON)
        assert translation.get_language() == "vi"
    assert (summary["status_text"], summary["status_detail"]) == (text, detail)


def test_a_prefetched_place_shows_its_main_category_without_a_query(db, django_assert_num_queries):
    Place.objects.create(name="A").categories.set(
        [
            Category.objects.create(key="attraction", name_vi="Điểm đến", priority=1),
            Category.objects.create(key="museum", name_vi="Bảo tàng", group="culture"),
        ]
    )
    place = Place.objects.prefetch_related("categories").get()
    with django_assert_num_queries(0):
        summary = summarize(place, "vi", SATURDAY_NOON)
    assert (summary["category"], summary["icon"]) == (
        "Bảo tàng",
        "/static/places/icons/culture.svg",
    )


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("", "Hai Bà Trưng, Hà Nội"),
        ("5 Hai Bà Trưng", "5 Hai Bà Trưng, Hai Bà Trưng, Hà Nội"),
        ("5 Huế, Quận Hai Bà Trưng, Hà Nội", "5 Huế, Quận Hai Bà Trưng, Hà Nội"),
    ],
)
def test_the_address_names_each_area_once(address, expected):
    assert Place(address=address, district="Hai Bà Trưng", city="Hà Nội").full_address == expected


@pytest.mark.parametrize(
    ("make", "typed", "url"),
    [
        (links.web_url, "www.example.com/a b", "https://www.example.com/a%20b"),
        (links.web_url, "HTTP://example.com;https://example.org", "http://example.com"),
        (links.web_url, "javascript:alert(1)//example.com", ""),
        (links.web_url, "owner@example.com", ""),
        (links.image_url, "/static/a.svg", "/static/a.svg"),
        (links.image_url, "//example.com/a.png", ""),
        (links.image_url, "/\\example.com/a.png", ""),
        (links.image_url, "data:image/svg+xml,<svg/>", ""),
        (links.phone_url, "+84 24 0000 0001;+84 24 0000 0002", "tel:+842400000001"),
        (links.phone_url, "(+84) 90.000.0001", "tel:+84900000001"),
        (links.phone_url, "+84 (0) 90 000 0001", "tel:+84900000001"),
        (links.phone_url, "0900000001 - 0900000002", "tel:0900000001"),
        (links.phone_url, "none", ""),
    ],
)
def test_links_are_safe_whatever_was_typed(make, typed, url):
    assert make(typed) == url
