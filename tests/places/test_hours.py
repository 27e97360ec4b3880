import json
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from places.hours import opening_state, week_hours

ZONE = "Asia/Ho_Chi_Minh"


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
        ("10:00-10:00", 9, "open"),
        ("Jun-Aug 09:00-17:00", 12, "closed"),
        ("closed", 12, "closed"),
        ("", 12, "unknown"),
        ("ask the owner", 12, "unknown"),
        ('"by appointment"', 12, "unknown"),
        ('10:00-20:00 open "Garden"', 12, "open"),
        ("PH off", 12, "unknown"),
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
