"""Keeps one server busy with light mixed traffic, and looks for what it never gives back.

    python -m tests.soak [--minutes 20] [--seed 0]

Traffic comes in rounds, and the server is measured at rest after each. The first half of the
rounds fills its caches and pools; the verdict is on the second. DATABASE_URL chooses PostgreSQL.
"""

import argparse
import random
import re
import secrets
import socket
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from statistics import linear_regression

import psutil

from tests.standins.catalog import SEARCH
from tests.standins.channels import is_idle, serve_channels
from tests.standins.client import ENDINGS, Visitor, call
from tests.standins.gateway import GatewayStandIn
from tests.standins.model import Drop, ModelStandIn, Pause
from tests.standins.server import HIGH_LIMITS, Installation, wait_until

VISITORS = 4
PAUSE_SECONDS = 0.5  # between two visits, on average
FEWEST_ROUNDS = 6
REST_SECONDS = 3  # Daphne forgets a closed connection a second or two later
MEMORY = "memory MB"
# How far each may rise over the second half. Pools, such as that of idle sockets to the model,
# follow the busiest recent moment. A leak in any one kind of visit adds hundreds.
ALLOWED_RISE = {MEMORY: 8, "sockets": 6, "files": 3, "threads": 3, "tasks": 1, "database": 3}

SETUP = """
from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client
from places.models import Place
from tests.standins.catalog import create_places
create_places()
Place.objects.get(pk="p1").categories.create(pk="restaurant", name_en="Restaurant")
(client := Client()).force_login(User.objects.create_superuser("staff"))
(settings.DATA_DIR / "session").write_text(client.cookies["sessionid"].value)
"""
ADMIN_PAGES = [
    *("", "places/place/", "places/place/p1/change/", "cards/cardtemplate/", "agents/agent/"),
    *("chat/conversation/", "chat/booking/", "chat/handoff/", "chat/delivery/", "chat/tally/"),
]


def script(body):
    last = body["messages"][-1]
    if last["role"] == "tool":
        yield from ("Try these.\n\n", '<place id="p1" />\n', '<place id="p2" />\n')
    elif last["content"].startswith("find"):
        yield SEARCH
    else:
        for number in range(30):
            yield f"**{secrets.token_hex(3)}**\n\n" if number % 9 == 8 else f"word{number} "
            yield Drop() if number == 20 and last["content"] == "break" else Pause(0.02)


class Traffic:
    """Each method in VISITS is one person's whole visit, and checks what they got."""

    def __init__(self, server, gateway, seed):
        self.server, self.gateway = server, gateway
        self.chance = random.Random(seed)
        self.staff = {"Cookie": f"sessionid={(server.installation.folder / 'session').read_text()}"}

    def run(self, seconds):
        counts, deadline = Counter(), time.monotonic() + seconds
        while time.monotonic() < deadline:
            visit = self.chance.choice(self.VISITS)
            try:
                visit(self)
                counts[visit.__name__.replace("_", " ")] += 1
            except Exception as error:
                counts[f"FAULT in {visit.__name__}: {error!r:.200}"] += 1
            time.sleep(self.chance.uniform(0, 2 * PAUSE_SECONDS))
        return counts

    def begin(self, text):
        """A new visitor who has asked, and is reading over either transport."""
        visitor = Visitor(self.server, language="en")
        if self.chance.random() < 0.5:
            (connection := visitor.connect()).ask(text)
        else:
            connection = visitor.listen()
            assert visitor.post("messages/", {"request_id": "r", "text": text}).status == 202
        return visitor, connection

    def search_with_cards(self):
        with self.begin(f"find {secrets.token_hex(4)}")[1] as connection:
            assert connection.ending()["html"].count("data-place-id") == 2

    def cut_and_resume(self):
        visitor, first = self.begin("talk")
        with first:
            first.until_html("word0")
        with self.chance.choice([visitor.connect, visitor.listen])() as second:
            while (frame := second.receive()).get("status") not in ENDINGS:
                pass
        assert "word29" in frame["html"]

    def vanish_without_goodbye(self):
        with (connection := Visitor(self.server).connect()):
            connection.ask("talk")
            connection.websocket.socket.shutdown(socket.SHUT_RDWR)

    def stop(self):
        visitor, connection = self.begin("talk")
        with connection:
            connection.until_html("word0")
            [reply_id] = connection.transcript.replies
            assert visitor.post(f"messages/{reply_id}/cancel/").json["status"] != "failed"

    def model_breaks_off(self):
        with self.begin("break")[1] as connection:
            assert connection.ending()["status"] == "failed"

    def rest_and_delete(self):
        visitor = Visitor(self.server)
        reply = visitor.post("messages/", {"request_id": "r", "text": "find phở"}).json
        while visitor.get(f"messages/{reply['id']}/").json["status"] not in ENDINGS:
            time.sleep(0.2)
        assert "Phở Hòa" in visitor.messages()[-1]["text"]
        assert call(self.server, "DELETE", visitor.path, headers=visitor.headers).status == 204

    def book_in_a_scene(self):
        day = date.today() + timedelta(days=self.chance.randint(2, 25))  # noqa: DTZ011
        phone = f"0912{self.chance.randrange(10**6):06}"
        with Visitor(self.server, language="en").connect() as connection:
            for text in ("book a table at Phở Hòa", str(day), "19:00", "2 people", "Lan", phone):
                reply = connection.answer_to(text)
            connection.decide(reply["actions"][0])
            assert connection.ending()["actions"][0]["status"] == "done"

    def text_message(self):
        self.gateway.say(person := secrets.token_hex(6), "find phở")
        assert "Phở Hòa" in self.gateway.texts_to(person, 1)[0]

    def public_pages(self):
        search = f"/api/places/?q=pasteur+{secrets.token_hex(3)}"
        for path in ("/", "/places/", "/places/p1/", "/widget.js", search):
            assert call(self.server, "GET", path).status == 200, path

    def admin_pages(self):
        for page in self.chance.sample(ADMIN_PAGES, 3):
            assert call(self.server, "GET", f"/admin/{page}", None, self.staff).status == 200, page

    VISITS = (
        *(search_with_cards, cut_and_resume, vanish_without_goodbye, stop, model_breaks_off),
        *(rest_and_delete, book_in_a_scene, text_message, public_pages, admin_pages),
    )


def measure(server):
    process = psutil.Process(server.process.pid)
    files = [file.path for file in process.open_files()]
    sockets = len(process.net_connections("all"))
    if "DATABASE_URL" in server.installation.env:
        [(database,)] = server.sql(
            "SELECT count(*) - 1 FROM pg_stat_activity"
            " WHERE datname = current_database() AND backend_type = 'client backend'"
        )
        sockets -= database
    else:
        database = sum(path.endswith(".sqlite3") for path in files)
    sample = {
        MEMORY: process.memory_info().rss / 2**20,
        "sockets": sockets,
        "files": sum(".sqlite3" not in path for path in files),
        "threads": process.num_threads(),
        "database": database,
    }
    metrics = call(server, "GET", "/metrics", headers={"Authorization": "Bearer soak"}).text
    return sample | {"tasks": float(re.search(r"^placard_process_tasks (.+)", metrics, re.M)[1])}


def at_rest(server):
    """The lowest of a few readings, since a background job may be running during one."""
    wait_until(lambda: is_idle(server), 60)
    readings = []
    for _ in range(3):
        time.sleep(REST_SECONDS / 3)
        readings.append(measure(server))
    return {name: min(reading[name] for reading in readings) for name in ALLOWED_RISE}


def rises(samples):
    """How far each figure's trend line climbs over the second half."""
    late = samples[len(samples) // 2 :]
    return {
        name: linear_regression(range(len(late)), [s[name] for s in late]).slope * (len(late) - 1)
        for name in ALLOWED_RISE
    }


def run(minutes, seed):
    rounds = max(FEWEST_ROUNDS, round(minutes))
    seconds = max(1, minutes * 60 / rounds - REST_SECONDS)
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelStandIn() as model,
        GatewayStandIn() as gateway,
        Installation(folder) as installation,
        ThreadPoolExecutor(VISITORS) as threads,
    ):
        installation.manage("migrate")
        model.responder = script
        env = HIGH_LIMITS | {"PLACARD_METRICS_TOKEN": "soak"}
        server = serve_channels(installation, model, [gateway], setup=SETUP, env=env)
        visitors = [Traffic(server, gateway, f"{seed}:{n}") for n in range(VISITORS)]
        counts, samples = Counter(), []
        print(*(f"{name:>10}" for name in ("visits", *ALLOWED_RISE)))
        for _ in range(rounds):
            counts = sum(threads.map(lambda visitor: visitor.run(seconds), visitors), counts)
            samples.append(at_rest(server))
            print(*(f"{n:10.0f}" for n in (counts.total(), *samples[-1].values())), flush=True)
        if (at := server.log.find("Traceback")) >= 0:
            counts["FAULT: a traceback in the log"] += 1
            print(server.log[at : at + 5000])
        return counts, samples


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    counts, samples = run(options.minutes, options.seed)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")
    leaks = 0
    for name, rise in rises(samples).items():
        leaks += (is_leak := rise > ALLOWED_RISE[name])
        verdict = "RISING" if is_leak else "flat"
        print(f"{name}: {verdict} ({rise:+.1f} in the second half, {ALLOWED_RISE[name]} allowed)")
    faults = sum(count for name, count in counts.items() if name.startswith("FAULT"))
    print(f"{counts.total()} visits in {options.minutes:g} minutes: {faults} faults, {leaks} leaks")
    sys.exit(bool(faults or leaks))


if __name__ == "__main__":
    main()
