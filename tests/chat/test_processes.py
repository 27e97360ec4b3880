"""Two servers on PostgreSQL and Redis."""

from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest
from redis import Redis

from tests.standins.client import Visitor, call
from tests.standins.model import Gate, Pause
from tests.standins.server import wait_until
from tests.standins.services import Relay

pytestmark = pytest.mark.cluster


def wait_for_listeners(redis, count):
    with Redis.from_url(redis.url) as client:
        wait_until(lambda: client.pubsub_numsub("placard:0:all")[0][1] == count)


@pytest.fixture
def servers(redis, installation, model):
    servers = [installation.serve(model, REDIS_URL=redis.url) for _ in range(2)]
    wait_for_listeners(redis, 2)
    yield servers
    assert not any("Traceback" in server.log for server in servers)


def test_any_process_streams_resumes_and_stops_any_reply(servers, model):
    here, there = servers
    visitor = Visitor(here)
    model.reply("Một", first := Gate(), " hai", Pause(0.1), " ba", Gate())
    with visitor.connect() as asker:
        with visitor.connect(server=there) as watcher:
            message_id = asker.ask()
            watcher.until_html("Một")
        first.open()
        asker.until_html("ba")
        with visitor.connect(watcher.transcript, there) as watcher:
            watcher.until_html("ba")
            watcher.send("cancel", message_id=message_id)
            assert watcher.ending() == asker.ending()
    opening, *events = [frame for frame in watcher.transcript.frames if frame["type"] != "ready"]
    _ready, accepted, *sent = asker.transcript.frames
    # The other process's poll can find the new reply just before its note comes.
    polled = {"type": "snapshot", "message_id": message_id, "seq": 1, "html": ""}
    assert opening == accepted or opening.items() >= polled.items()
    assert events == sent
    assert events[-1].items() >= {"type": "cancelled", "text": "Một hai ba"}.items()
    wait_until(lambda: model.closed_early == 1)


def test_copies_that_race_on_two_processes_make_one_reply(servers, model):
    model.responder = lambda body: ["Chào"]
    visitor = Visitor(servers[0])
    with ThreadPoolExecutor(6) as threads, visitor.connect() as socket:
        for number in range(10):
            request = {"request_id": f"r{number}", "text": "Xin chào"}
            posts = [threads.submit(visitor.post, "messages/", request, s) for s in servers * 3]
            assert sorted(post.result().status for post in posts) == [200] * 5 + [202]
        wait_until(lambda: all(m["status"] == "completed" for m in visitor.messages()))
        assert [socket.ending()["text"] for _ in range(10)] == ["Chào"] * 10
    assert len(model.requests) == 10


def test_without_redis_replies_and_stops_go_through_the_database(servers, redis, model):
    here, there = servers
    visitor = Visitor(here)
    model.reply("Một", first := Gate(), " hai", second := Gate(), " ba", Gate())
    with visitor.connect(server=there) as watcher:
        reply = visitor.post("messages/", {"request_id": "r", "text": "a"}).json
        watcher.until_html("Một")
        redis.kill()
        first.open()
        watcher.until_html("Một hai")

        redis.start()
        wait_for_listeners(redis, 2)
        second.open()
        watcher.until_html("Một hai ba")

        redis.kill()
        watcher.send("cancel", message_id=reply["id"])
        assert watcher.ending().items() >= {"type": "cancelled", "text": "Một hai ba"}.items()
        wait_until(lambda: model.closed_early == 1)

        model.reply("Lại")
        visitor.post("messages/", {"request_id": "r2", "text": "b"})
        assert watcher.ending()["text"] == "Lại"


def test_limits_are_counted_over_a_kept_connection_and_outlast_redis(redis, installation, model):
    model.responder = lambda body: ["Chào"]
    server = installation.serve(model, REDIS_URL=redis.url, PLACARD_RATE_LIMITS="on")
    with Visitor(server).connect() as socket:

        def connections_and_count_after(messages):
            for _ in range(messages):
                socket.ask()
                assert socket.ending()["text"] == "Chào"
            with Redis.from_url(redis.url) as client:
                counts = client.keys("placard:count:visitor_messages:*")
                assert all(client.ttl(key) > 0 for key in counts)
                connections = client.info()["total_connections_received"]
                return connections, sum(map(int, client.mget(counts)))

        connections, count = connections_and_count_after(10)
        assert count == 10
        assert connections < 10

        redis.kill()
        socket.ask()
        assert socket.ending()["text"] == "Chào"
        redis.start()
        assert connections_and_count_after(2)[1] == 2


def test_connections_that_the_database_closed_cost_no_request(redis, installation, model):
    server = installation.serve(model, REDIS_URL=redis.url)
    visitor = Visitor(server)
    with ThreadPoolExecutor(4) as threads:
        for _ in range(3):
            assert set(threads.map(lambda _: visitor.get("messages/").status, range(8))) == {200}
            closed = installation.sql(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity "
                "WHERE datname = current_database() AND usename = current_user "
                "AND pid <> pg_backend_pid()"
            )
            assert closed
    assert visitor.get("messages/").status == 200


def test_a_database_outage_is_reported_and_heals(redis, installation, model):
    url = urlsplit(installation.env["DATABASE_URL"])
    with Relay(url.hostname, url.port or 5432) as relay:
        user = url.netloc.rpartition("@")[0]
        through_relay = url._replace(netloc=f"{user}@127.0.0.1:{relay.port}").geturl()
        server = installation.serve(model, DATABASE_URL=through_relay, REDIS_URL=redis.url)
        visitor = Visitor(server)
        model.reply("Một", gate := Gate(), ' <place id="p1" /> hai')
        with visitor.connect() as socket, ThreadPoolExecutor() as threads:
            socket.ask()
            socket.until_html("Một")
            relay.cut()
            gate.open()
            socket.send("send", request_id="r2", text="nữa")
            checks = [threads.submit(visitor.get, "messages/")]
            checks += [
                threads.submit(call, server, "GET", path)
                for path in ("/readyz", "/", "/api/places/")
            ]
            assert socket.until("error", "completed")["error"]["kind"] == "unavailable"
            assert [check.result().status for check in checks] == [503] * 4

            relay.restore()
            assert socket.ending().items() >= {"type": "completed", "text": "Một hai"}.items()
            model.reply("Được")
            socket.ask("nữa", "r2")
            assert socket.ending()["text"] == "Được"
            locks = (
                "SELECT 1 FROM pg_locks JOIN pg_database ON database = pg_database.oid "
                "WHERE locktype = 'advisory' AND datname = current_database()"
            )
            wait_until(lambda: installation.sql(locks))  # it still keeps out a second process
