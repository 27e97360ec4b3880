from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta

from django.contrib.auth.models import Permission
from django.utils import translation
from prometheus_client.parser import text_string_to_metric_families

from chat.metrics import tallies
from chat.metrics.charts import charts
from chat.metrics.totals import Totals
from chat.models import Tally
from tests.standins.client import EventStream, Socket, call
from tests.standins.model import Drop, Finish, Gate, HttpError, Raw, delta


def scrape(server):
    page = call(server, "GET", "/metrics", headers={"Authorization": "Bearer metrics-token"})
    return {
        " ".join([sample.name.removeprefix("placard_"), *sample.labels.values()]): sample.value
        for family in text_string_to_metric_families(page.text)
        for sample in family.samples
    }


def test_metrics_count_what_happened_with_stopped_runs_apart(server, visitor, socket, model):
    before = scrape(server)
    model.reply('Chào <place id="made-up" />')
    socket.ask("a", "r1")
    socket.ending()
    socket.ask("a", "r1")
    model.reply("Một", Drop())
    socket.answer_to()
    model.reply("Dừng lại đi", Gate())
    message_id = socket.ask()
    socket.until_html("Dừng")
    with visitor.connect(socket.transcript) as resumed:
        resumed.send("ping", duplicates=2, gaps=3)
        resumed.send("sync", message_id=message_id)
        resumed.send("cancel", message_id=message_id)
        resumed.ending()

    change = {name: value - before.get(name, 0) for name, value in scrape(server).items()}
    assert (
        change.items()
        >= {
            "first_text_seconds_count": 3,
            "reply_seconds_count completed": 1,
            "reply_seconds_count failed": 1,
            "reply_seconds_count cancelled": 1,
            "failures_total network": 1,
            "stop_requests_total": 1,
            "stop_successes_total": 1,
            "rejected_tags_total": 1,
            "repeated_requests_total": 1,
            "reconnects_total": 1,
            "duplicate_events_total": 2,
            "sequence_gaps_total": 3,
            "tokens_total guide input completed": 100,
            "tokens_total guide output completed": 20,
        }.items()
    )
    assert change["snapshots_total"] >= 1
    assert change["tokens_total guide output cancelled"] > 0


def test_a_first_connection_after_loading_history_is_no_reconnect(server, visitor, socket, model):
    model.reply("Chào")
    socket.answer_to()
    before = scrape(server)
    with Socket(server, visitor.id) as loaded:
        loaded.send("hello", token=visitor.token, after=socket.transcript.after(), reconnect=False)
        loaded.until("ready")
    assert scrape(server)["reconnects_total"] == before["reconnects_total"]

    with Socket(server, visitor.id) as again:
        again.send("hello", token=visitor.token, reconnect=True)
        again.until("ready")
    with EventStream(server, f"{visitor.path}events/?reconnect=true", visitor.headers) as stream:
        stream.until("ready")
    change = {name: value - before.get(name, 0) for name, value in scrape(server).items()}
    assert (change["reconnects_total"], change["connections_total"]) == (2, 3)


def test_a_reply_cancelled_by_a_takeover_is_no_success_of_the_stop_button():
    totals = Totals()
    totals.by_name["reply_seconds"]["cancelled:1"] = 3
    totals.by_name["stop_requests"][""] = totals.by_name["stop_successes"][""] = 1
    with translation.override("en"):
        [chart] = [chart for chart in charts() if chart.title == "Stop button"]
    assert [measure(totals) for measure in chart.series.values()] == [1, 1]


def test_the_tasks_counted_are_those_of_the_servers_loop(server, socket):
    assert scrape(server)["process_tasks"] > 5  # the background jobs, and this socket's


def test_metrics_need_the_token(server):
    for headers in ({}, {"Authorization": "Bearer other"}):
        assert call(server, "GET", "/metrics", headers=headers).status == 401


def test_with_no_token_set_an_empty_one_opens_nothing(client, db):
    assert client.get("/metrics", headers={"Authorization": "Bearer "}).status_code == 401


def test_saving_adds_to_the_days_total(db):
    for _ in range(2):
        tallies.count("reconnects", 2)
        tallies.save()
    assert Tally.objects.get(name="reconnects").value == 4
    assert not tallies.unsaved()


def test_a_reading_between_a_saves_commit_and_its_end_counts_nothing_twice(db, monkeypatch):
    def read():
        with tallies.rest_of_totals() as unsaved:
            return unsaved

    def forget_after_a_reading(saved):
        readings.append(thread.submit(read))
        wait(readings, timeout=0.1)
        forget(saved)

    forget, readings = tallies._forget, []
    monkeypatch.setattr(tallies, "_forget", forget_after_a_reading)
    tallies.count("reconnects", 2)
    with ThreadPoolExecutor(1) as thread:
        tallies.save()
    assert not readings[0].result()


def test_metrics_can_be_read_while_nothing_can_be_written(server, visitor):
    before = scrape(server)["connections_total"]
    with server.installation.transaction() as connection:
        connection.execute("UPDATE chat_tally SET value = value")
        with visitor.connect():
            assert scrape(server)["connections_total"] == before + 1


def test_the_dashboard_draws_the_tallies_for_staff_who_may_see_it(client, django_user_model):
    for seconds in (1, 2):
        tallies.observe("reply_seconds", timedelta(seconds=seconds), "completed")
    tallies.save()
    staff = django_user_model.objects.create_user("staff", is_staff=True)
    client.force_login(staff)
    assert client.get("/admin/chat/tally/").status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="view_tally"))
    page = client.get("/admin/chat/tally/?days=30").text
    assert "Completed: 2 </title>" in page
    assert "Completed: 1.50 s</title>" in page
    assert "<dt>Completed</dt><dd>1.50 s</dd>" in page
    assert "<dt>Stopped</dt><dd>–</dd>" in page  # there is no average of no replies
    assert "<dd>0 s</dd>" not in page
    assert "<dt>Stopped</dt><dd>0 </dd>" in page


def test_tokens_spent_on_reasoning_alone_are_counted(server, socket, model):
    before = scrape(server)
    thought = Raw(delta(reasoning_content="hm " * 100))
    model.reply(thought, Finish("length"))
    socket.answer_to()
    model.reply(thought, Drop())
    model.reply(HttpError(400))
    socket.answer_to()
    name = "tokens_total guide output failed"
    assert scrape(server)[name] - before.get(name, 0) == 20 + 100  # reported, then estimated
