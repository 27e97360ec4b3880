import asyncio
import json
import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from places.hours import holidays, opening_state, week_hours
from places.hours.typed import one_day_to_osm, to_osm
from places.models import Holiday, Place
from places.search import search
from places.summary import summarize

pytestmark = pytest.mark.django_db

ZONE = "Asia/Ho_Chi_Minh"


@pytest.fixture(autouse=True)
def forget_holidays():
    yield
    holidays.expire()


def saturday(hour):
    return datetime(2027, 1, 2, hour, tzinfo=ZoneInfo(ZONE))


@pytest.mark.parametrize(
    ("hours", "hour", "status"),
    [
        ("07:00-22:00", 7, "open"),
        ("07:00-22:00", 22, "closed"),
        ("Mo-Su 07:30-11:00,13:30-16:30;", 12, "closed"),
        ("Fr 18:00-02:00", 1, "open"),
        ("Fr 18:00-26:00", 1, "open"),
        ("Sa 18:00-02:00", 1, "closed"),
        ("Fr 18:00-02:00; Sa 10:00-12:00", 1, "open"),
        ("Fr 18:00-02:00; Sa off", 1, "open"),
        ("18:00-02:00; Fr off", 1, "closed"),
        ("18:00-02:00; Fr 18:00-24:00", 1, "closed"),
        ("17h - khuya", 23, "open"),
        ("17h - khuya", 1, "unknown"),
        ("17h - khuya", 9, "closed"),
        ("Fr 17:00+; Sa 10:00-14:00", 1, "unknown"),
        ("Fr 17:00+; Sa 01:00-04:00", 2, "open"),
        ("Fr 17:00-24:00; Sa 17:00+", 1, "closed"),
        ("10:00-22:00+", 23, "unknown"),
        ("18:00-02:00+", 1, "open"),
        ("18:00-02:00+", 3, "unknown"),
        ("7h-22h; 2027 Jan 01 17:00+", 1, "unknown"),
        ("10:00-10:00", 9, "open"),
        ("Jun-Aug 09:00-17:00", 12, "closed"),
        ("closed", 12, "closed"),
        ("", 12, "unknown"),
        ("ask the owner", 12, "unknown"),
        ('"by appointment"', 12, "unknown"),
        ('10:00-20:00 open "Garden"', 12, "open"),
        ("PH off", 12, "unknown"),
        ("Sa, Su 09:00-12:00", 15, "closed"),
        ("Mo-Fr", 12, "unknown"),
        ("9:00-5:00", 20, "closed"),
        ("08:00-11:00; 14:00-17:00", 9, "open"),
        ("7h-22h; 2027 Jan 01-2027 Jan 03 off", 12, "closed"),
        ("7h-22h; 2027 Jan 01-2027 Jan 03 off; 2027 Jan 02 10:00-14:00", 12, "open"),
        ("7h-22h; 2026 Jan 02 off", 12, "open"),
        ("18h-2h; 2027 Jan 02 off", 1, "open"),
        ("ask the owner; 2027 Jan 02 off", 12, "closed"),
        ("ask the owner; 2027 Jan 03 off", 12, "unknown"),
        ("2027 Jan 03 10:00-14:00", 12, "unknown"),
    ],
)
def test_status_on_a_saturday(hours, hour, status):
    assert opening_state(hours, ZONE, saturday(hour)).status == status


@pytest.mark.parametrize(
    ("zone", "status"), [("Europe/Prague", "closed"), ("", "open"), ("Mars/Base", "open")]
)
def test_hours_are_read_in_the_place_s_zone_or_else_the_site_s(zone, status):
    assert opening_state("09:00-17:00", zone, datetime(2027, 1, 2, 3, tzinfo=UTC)).status == status


def test_a_night_belongs_to_the_day_it_began():
    week = week_hours("Sa 18:00-02:00", ZONE, saturday(12))
    spans = [[(p.start.hour, p.end.hour) for p in periods] for periods in week.values()]
    assert spans == [[(18, 2)], [], [], [], [], [], []]


def test_real_hours_change_state_exactly_when_they_say(shared_data):
    for line in (shared_data / "hours/opening_hours.jsonl").read_text().splitlines():
        hours = json.loads(line)["value"]
        assert len(week_hours(hours, ZONE, saturday(1))) in (0, 7)
        status, change = opening_state(hours, ZONE, saturday(1))
        if change:
            assert opening_state(hours, ZONE, change - timedelta(minutes=1)).status == status, hours
            assert opening_state(hours, ZONE, change).status != status, hours


@pytest.mark.parametrize(
    ("typed", "meaning"),
    [
        ("7h-22h", "07:00-22:00"),
        ("7h30 – 22h", "07:30-22:00"),
        ("Từ 7h đến 22h hàng ngày", "07:00-22:00"),
        ("tu 7 gio den 22 gio", "07:00-22:00"),
        ("Thứ 2 - CN: 8:00-22:00", "08:00-22:00"),
        ("thứ 6-7: 18h-2h", "Fr,Sa 18:00-02:00"),
        ("Thứ Tư, 8 giờ sáng tới 5 giờ chiều", "We 08:00-17:00"),
        ("T2,4,6 8h-12h 13h-17h", "Mo,We,Fr 08:00-12:00,13:00-17:00"),
        ("Sáng: 7h-11h, Chiều: 2h-5h", "07:00-11:00,14:00-17:00"),
        ("8h-17h (T5-T6), 8h-12h (T7)", "Th,Fr 08:00-17:00; Sa 08:00-12:00"),
        ("CN 8h-12h, hàng ngày 7h-22h", "07:00-22:00; Su 08:00-12:00"),
        ("7h-22h (trừ thứ 2), nghỉ lễ Tết", "07:00-22:00; Mo off; PH off"),
        ("7am-10pm", "07:00-22:00"),
        ("Mon-Fri 9-5", "Mo,Tu,We,Th,Fr 09:00-17:00"),
        ("Thu 5-10pm", "Th 17:00-22:00"),
        ("Mo, Tu 8h-17h", "Mo,Tu 08:00-17:00"),
        ("Sat-Mon 12pm-12am", "Mo,Sa,Su 12:00-24:00"),
        ("8:00 SA - 10:00 CH", "08:00-22:00"),
        ("7am - late", "07:00+"),
        ("cả ngày", "00:00-24:00"),
        ("24h", "00:00-24:00"),
    ],
)
def test_typed_hours_are_understood(typed, meaning):
    assert to_osm(typed) == meaning


@pytest.mark.parametrize(
    "typed",
    [
        *("7-11", "10h-2h", "7h-10h tối", "10-2am", "tu 8h-17h", "6h", "25h-26h", "nghỉ CN"),
        *("24/7 08:30-22:30", "7h-22h, nghỉ trưa 12h-13h", "T2-T7 8h-11h; T2-T6 14h-17h"),
        *("8h-17h T2-T6, T7, CN nghỉ", "7h-22h mùa hè"),
    ],
)
def test_hours_with_no_single_meaning_are_unknown(typed):
    assert opening_state(typed, ZONE, saturday(23)).status == "unknown"


@pytest.mark.parametrize("typed", ["nghỉ", "Nghỉ Tết", "nghi le", "nghỉ cả ngày", "closed for Tet"])
def test_a_special_date_is_closed_in_the_words_that_staff_use(typed):
    assert one_day_to_osm(typed) == "off"


def test_any_jumble_of_words_is_read_without_an_error():
    words = "T2|CN|Mon|thu|7|12|24h|7h30|9:00|0|pm|sáng|đêm|-|,|;|nghỉ|lễ|late|PH|2027 Jan 02|off"
    choose = random.Random(1)
    for _ in range(3000):
        text = " ".join(choose.choices(words.split("|"), k=choose.randint(1, 7)))
        assert len(week_hours(text, ZONE, saturday(1))) in (0, 7), text


@pytest.mark.parametrize(
    ("hours", "status"),
    [
        ("24/7; PH off", "closed"),
        ("7h-22h, nghỉ lễ", "closed"),
        ("Mo-Fr,PH 10:00-14:00", "open"),
        ("24/7; PH -1 day off", "open"),
        ("7h-22h", "open"),
        ("7h-22h, nghỉ lễ; 2027 Jan 02 10:00-14:00", "open"),
    ],
)
def test_on_a_holiday_the_card_and_the_filter_agree(hours, status):
    Holiday.objects.create(name="Tết", first_day=date(2027, 1, 1), last_day=date(2027, 1, 2))
    place = Place.objects.create(name="A", opening_hours=hours)
    assert summarize(place, "en", saturday(12))["status"] == status
    assert search(open_at=saturday(12)).places == ([place] if status == "open" else [])


@pytest.mark.parametrize(("every_year", "status"), [(True, "closed"), (False, "open")])
def test_a_holiday_may_come_every_year(every_year, status):
    Holiday.objects.create(name="Day", first_day=date(2020, 1, 2), every_year=every_year)
    assert opening_state("24/7; PH off", ZONE, saturday(12)).status == status


def test_a_card_drawn_on_the_event_loop_knows_the_holidays():
    Place.objects.create(name="A", opening_hours="24/7; PH off")
    Holiday.objects.create(name="Tết", first_day=date(2027, 1, 2))
    place = Place.objects.prefetch_related("categories").get()
    holidays.expire()

    async def draw():
        return summarize(place, "en", saturday(12))

    assert asyncio.run(draw())["status"] == "closed"
