import re
import secrets
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from chat.notifications import schedule
from tests.chat.system_scenes.member import Member
from tests.standins.client import call
from tests.standins.server import wait_until

LONG_AGO = "'2020-01-01 00:00:00'"


def add_browser(member):
    key = re.search(r'data-key="([\w-]+)"', member.open(member.link).text)[1]
    browser = member.server.push_service.subscribe(key)
    assert member.submit(member.link, **browser.subscription).status == 204
    return browser


def send(club, **fields):
    body = {"request_id": secrets.token_hex(4), "agent": "club", "title": "Sale"} | fields
    return call(club, "POST", "/api/notifications/", body, club.trusted)


def sent(club, **fields):
    """Its progress, once everyone has been told."""
    fields = {"request_id": secrets.token_hex(4)} | fields
    wait_until(lambda: not send(club, **fields).json["is_sending"])
    wait_until(lambda: not club.sql("SELECT 1 FROM chat_push"))
    return send(club, **fields).json


@pytest.fixture(autouse=True)
def _no_earlier_subscribers(request):
    if "club" in request.fixturenames:
        request.getfixturevalue("club").sql("DELETE FROM chat_subscription")


class TestNotifications:
    def test_consent(self, member):
        assert member.say("notify me") == "May I send you notifications?"
        assert member.say("No, thanks") == "PERMISSION_DENIED"
        assert "PERMISSION" not in member.say("notify me", "yes, but how often?")
        assert member.say("yes").endswith("PERMISSION_GRANTED")
        assert member.say("notify me").endswith("ALREADY_GRANTED")

    def test_it_reaches_the_browser_and_the_chat_of_those_who_agreed(self, club, member):
        member.say("notify me", "yes")
        browser, refuser, in_chat_only = add_browser(member), Member(club), Member(club)
        refuser.say("notify me", "no"), in_chat_only.say("notify me", "yes")
        card = {"template_id": "place", "data": {"place": "p1"}}
        progress = sent(club, topic="offers", title="Giảm *giá*", text="ệ" * 500, **card)
        assert (progress["visitors_told"], progress["pushes_accepted"]) == (2, 1)
        [shown] = browser.shown
        assert shown["title"] == "Giảm *giá*"
        for told in (member, in_chat_only):
            [notice] = told.hears("Giảm *giá*")
            assert 'data-place-id="p1"' in notice["html"]
        assert "Giảm" not in str(refuser.chat.messages())

        for _click in range(2):
            assert member.open(shown["url"]).url == f"{club.url}/chat/club/"
        assert len(member.hears("Two for one.")) == 1

    def test_one_visitor_or_topic_and_by_push_alone(self, club, member):
        member.say("notify me", "yes"), Member(club).say("notify me", "yes")
        browser = add_browser(member)
        assert sent(club, visitor=member.key, in_chat=False)["visitors_told"] == 1
        assert len(browser.shown) == 1
        assert "Sale" not in str(member.chat.messages())
        assert sent(club, topic="other")["visitors_told"] == 0

    def test_a_busy_service_is_tried_again_and_a_dead_browser_is_forgotten(self, club, member):
        member.say("notify me", "yes")
        busy, dead = add_browser(member), add_browser(member)
        busy.refusals, dead.refusals = [429], [410]
        send(club, request_id="again")

        def is_shown():
            if not busy.refusals:
                club.sql(f"UPDATE chat_push SET due_at = {LONG_AGO} WHERE attempts = 1")
            return busy.shown

        wait_until(lambda: len(club.sql("SELECT 1 FROM chat_push WHERE attempts = 1")) == 1)
        wait_until(is_shown)
        progress = sent(club, request_id="again")
        assert (progress["pushes_accepted"], progress["pushes_failed"]) == (1, 1)
        assert len(club.sql(f"SELECT 1 FROM chat_browser WHERE visitor = '{member.key}'")) == 1

    def test_the_ways_out(self, club, member):
        by_page, by_erasing = Member(club), Member(club)
        for each in (member, by_page, by_erasing):
            each.say("notify me", "yes")
            add_browser(each)
        assert "unsubscribed" in member.say("Unsubscribe.")
        assert "unsubscribed" in by_page.submit(by_page.link, unsubscribe="").text
        call(club, "DELETE", by_erasing.chat.path, headers=by_erasing.chat.headers)
        keys = {member.key, by_page.key, by_erasing.key}
        assert not club.sql("SELECT 1 FROM chat_subscription")
        assert keys.isdisjoint(row[0] for row in club.sql("SELECT visitor FROM chat_browser"))

    def test_what_a_browser_supplies_is_checked(self, club, member):
        member.say("notify me", "yes")
        good = club.push_service.subscribe("").subscription
        unnamed = good["endpoint"].replace("127.0.0.1", "localhost")
        for bad in ({"endpoint": unnamed}, {"endpoint": "/own"}, {"p256dh": "AA"}, {"auth": "é"}):
            assert member.submit(member.link, **good | bad).status == 400
        assert member.open(member.link.replace(":", ":x")).status == 410

    def test_the_api_refuses_clearly(self, club):
        assert call(club, "POST", "/api/notifications/", {}).status == 403
        assert send(club, agent="nobody").status == 404
        assert send(club, title="").status == send(club, template_id="none").status == 400
        statuses = [send(club, request_id="r", title=title).status for title in "AAB"]
        assert statuses == [202, 200, 409]


def make_due(club, member):
    """As if its time, midnight, had just come."""
    club.sql(f"UPDATE chat_subscription SET due_at = {LONG_AGO} WHERE visitor = '{member.key}'")


def wait_for_round(club):
    wait_until(lambda: not club.sql("SELECT 1 FROM chat_subscription WHERE due_at < '2021-01-01'"))


class TestDailyUpdates:
    def test_a_time_in_the_visitors_zone(self, club):
        member = Member(club, time_zone="America/New_York")
        assert member.say("daily menu", "yes") == "At what time?"
        assert "19:30 (America/New York)." in member.say("7 rưỡi tối nhé")
        [[due_at]] = club.sql("SELECT due_at FROM chat_subscription")
        moment = datetime.fromisoformat(str(due_at))
        local = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(ZoneInfo("America/New_York"))
        assert local.time() == time(19, 30)

    def test_an_unknown_zone_is_the_agents_and_no_is_no(self, club):
        member = Member(club, time_zone="Nowhere/../x")
        assert member.say("daily menu", "no, not at 7am") == "CANCELLED"
        assert "07:00 (Asia/Ho Chi Minh)" in member.say("daily menu", "07:00")

    def test_once_a_day_across_restarts(self, club, member):
        member.say("daily menu", "00:00")
        browser = add_browser(member)
        member.say("farewell")
        club.kill()
        make_due(club, member)
        club.start()
        [update] = member.hears("Soup today.")
        assert "unsubscribe" in update["text"]
        assert wait_until(lambda: browser.shown)[0]["body"] == "Soup today."
        make_due(club, member)
        wait_for_round(club)
        assert len(member.chat.messages()) == update["position"]

    def test_it_says_what_the_live_release_says(self, club, member):
        member.say("daily menu", "00:00")
        file = club.installation.folder / "club.yaml"
        file.write_text(file.read_text().replace("Soup today.", "Soup today. And pie."))
        club.installation.manage("import_agent", file, "--publish")
        member.say("farewell")
        make_due(club, member)
        assert member.hears("And pie.")

    @pytest.mark.cluster
    def test_two_processes_send_it_once(self, club, redis):
        members = [Member(club) for _ in range(12)]
        for member in members:
            member.say("daily menu", "00:00")
        club.stop()
        others = [club.installation.serve(REDIS_URL=redis.url) for _ in range(2)]
        club.sql(f"UPDATE chat_subscription SET due_at = {LONG_AGO}")
        wait_for_round(club)
        for other in others:
            other.stop()
        club.start()
        assert [len(member.hears("Soup today.")) for member in members] == [1] * 12


class TestSchedule:
    @pytest.mark.parametrize("at", [time(0), time(1, 30), time(2, 30), time(23, 59)])
    def test_every_day_of_a_year_has_one_whatever_the_clocks_do(self, at):
        now, days = datetime(2027, 1, 1, 4, 59, 30, tzinfo=UTC), []
        for _day in range(365):
            now = schedule.next_after(now, at, "America/New_York") + timedelta(seconds=90)
            days.append(schedule.day_owed(now, at, "America/New_York"))
        assert days == [date(2027, 1, 1) + timedelta(days=n) for n in range(365)]

    def test_after_an_outage_only_todays_is_sent(self):
        morning, noon = (datetime(2027, 1, 5, hour, tzinfo=UTC) for hour in (6, 12))
        assert schedule.day_owed(morning, time(8), "UTC") is None
        assert schedule.day_owed(noon, time(8), "UTC") == date(2027, 1, 5)
