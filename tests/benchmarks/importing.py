"""How fast a catalog imports, and how the chat fares meanwhile.

Every import is a process of its own on a new database. Ratios are of CPU time, start-up aside;
on PostgreSQL that leaves out the database's own work, so read the elapsed times too.
"""

import csv
import json
import random
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from tests.benchmarks import servers
from tests.benchmarks.results import Result
from tests.standins.client import Visitor
from tests.standins.model import ModelStandIn
from tests.standins.server import ROOT, Installation

COLUMNS = "name address district city latitude longitude phone website opening_hours rating"
KINDS = {"Phở": "restaurant", "Cà phê": "cafe", "Khách sạn": "hotel", "Tiệm bánh": "bakery"}
WORDS = "An Bình Châu Đông Gia Hà Hòa Khánh Lan Long Mai Minh Nam Ngọc Phúc Sơn Tâm Thanh Việt Xuân"
CITIES = {"Hà Nội": (21.03, 105.85), "Đà Nẵng": (16.06, 108.21), "Hồ Chí Minh": (10.78, 106.70)}
MINUTES_ALLOWED = 10


def write_catalog(path, rows, closing_hour=22):
    """The same places each time. Another closing hour changes every one of them."""
    chance, words = random.Random(5), WORDS.split()
    with path.open("w", newline="") as file:
        writer = csv.writer(file)
        writer.writerow([*COLUMNS.split(), "description", "category", "wifi"])
        for number in range(rows):
            kind, city = chance.choice(list(KINDS)), chance.choice(list(CITIES))
            name, street = (" ".join(chance.sample(words, count)) for count in (3, 2))
            writer.writerow(
                [
                    f"{kind} {name}",
                    f"{chance.randint(1, 999)} {street}",
                    f"Quận {chance.randint(1, 12)}",
                    city,
                    *(round(chance.gauss(degrees, 0.04), 6) for degrees in CITIES[city]),
                    f"09{number:08}",
                    f"https://example.com/{number}",
                    f"{chance.randint(5, 10):02}:00-{closing_hour}:00",
                    chance.randint(25, 50) / 10,
                    f"{kind} của gia đình trên đường {street}, mở từ {chance.randint(1950, 2025)}.",
                    KINDS[kind],
                    chance.choice(["yes", "no"]),
                ]
            )
    return path


def import_with_placard(path):
    from places.importing import import_file

    report = import_file(path)
    return report.created + report.updated


def import_with_peer(path):
    """django-import-export as it comes: a row at a time, in one transaction.

    Saving a place indexes it, so the peer ends with a searchable catalog too. It is spared the
    categories and attributes, for which it would need widgets of our own.
    """
    import tablib
    from import_export.resources import modelresource_factory

    from places.models import Place

    dataset = tablib.Dataset().load(path.read_text(), format="csv")
    return modelresource_factory(Place)().import_data(dataset, raise_errors=True).totals["new"]


def measure_here(importer, path):
    """Runs in the child process, and prints what the import cost."""
    import django

    django.setup()
    from places.hours import time_zone_at

    time_zone_at(21, 105)  # Both load this map, once.
    cpu, clock = time.process_time(), time.perf_counter()
    rows = {"placard": import_with_placard, "peer": import_with_peer}[importer](path)
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(json.dumps({"rows": rows, "cpu": cpu, "elapsed": clock, "memory": memory}))


@contextmanager
def importing(installation, importer, path):
    command = [sys.executable, "-m", __spec__.name, importer, path]
    environment = servers.environment_of(installation)
    with subprocess.Popen(command, cwd=ROOT, env=environment, stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def cost_of(process, title):
    cost = json.loads(process.communicate(timeout=MINUTES_ALLOWED * 60)[0])
    print(
        f"{title:<28}{cost['rows']:>8,} rows {cost['cpu']:6.1f} s CPU "
        f"{cost['elapsed']:6.1f} s elapsed {cost['memory']:5} MiB"
    )
    return cost


def compare_speed(folder, empty, rows, peer_rows):
    def cpu(importer, count):
        path = write_catalog(folder / "places.csv", count)
        with (
            Installation(tempfile.mkdtemp(dir=folder), empty) as installation,
            importing(installation, importer, path) as process,
        ):
            cost = cost_of(process, "Placard" if importer == "placard" else "django-import-export")
        assert cost["rows"] == count
        return cost["cpu"]

    # A shared machine's speed drifts, so short and long imports take turns.
    times = [cpu("placard", rows // share) for share in (10, 1, 10, 1, 10, 1, 10)]
    small, large = statistics.median(times[::2]), statistics.median(times[1::2])
    peer = cpu("peer", peer_rows)
    speedup = (peer / peer_rows) / (large / rows)
    what = f"Import of {rows:,} rows"
    against = f"django-import-export, row for row (it had {peer_rows:,})"
    yield Result(f"{what}: times as fast as {against}", speedup, at_least=5)
    yield Result(f"{what} / of {rows // 10:,}", large / small, 12)


def chat_meanwhile(folder, empty, rows):
    """One visitor talks without a pause while every place is created, and then updated."""
    with ModelStandIn() as model, Installation(folder / "chat", empty) as installation:
        model.responder = lambda request: ["Xin ", "chào."]
        server = installation.serve(model)
        for title, closing_hour in (("Creating, with chat", 22), ("Updating, with chat", 23)):
            path = write_catalog(folder / "places.csv", rows, closing_hour)
            deadline, turns = time.monotonic() + MINUTES_ALLOWED * 60, []
            with importing(installation, "placard", path) as process:
                while process.poll() is None and time.monotonic() < deadline:
                    turns.append(one_turn(server))
                    time.sleep(0.05)
                cost_of(process, title)
            waits, wholes, endings = zip(*turns, strict=True)
            print(
                f"  {endings.count('completed')} of {len(turns)} replies completed. Accepted after "
                f"{statistics.median(waits):.2f} s (median), {max(waits):.2f} s (worst); "
                f"slowest whole turn {max(wholes):.2f} s"
            )


def one_turn(server):
    """A new conversation, its message and the reply: each needs the write lock."""
    start = time.perf_counter()
    with Visitor(server).connect() as socket:
        socket.ask()
        accepted = time.perf_counter() - start
        ending = socket.ending()["type"]
        return accepted, time.perf_counter() - start, ending


def add_options(parser):
    parser.add_argument("--rows", type=int, default=100_000)
    parser.add_argument("--peer-rows", type=int, default=10_000)
    parser.add_argument("--only", choices=["speed", "chat"])


def run(options):
    with servers.scratch_folder() as scratch, servers.installed(scratch) as empty:
        if options.only != "chat":
            yield from compare_speed(scratch, empty, options.rows, options.peer_rows)
        if options.only != "speed":
            chat_meanwhile(scratch, empty, options.rows)


if __name__ == "__main__":
    measure_here(sys.argv[1], Path(sys.argv[2]))
