"""The server's CPU for a turn, and for reading a whole conversation, as its history grows."""

import time
from collections import defaultdict
from contextlib import ExitStack
from statistics import median

from tests.benchmarks import replies, servers
from tests.benchmarks.results import Result
from tests.benchmarks.rounds import positive
from tests.standins.client import Visitor, call
from tests.standins.model import ModelStandIn

VISITORS = 20
READERS = 4
FLAT = 1.25  # runs differ by up to a sixth


def add_options(parser):
    parser.add_argument("--turns", type=positive, default=500, help="of the longest (500)")
    parser.add_argument("--rounds", type=positive, default=3, help="after the warm-up (3)")


def run(options):
    short, tenth, long = 5, options.turns // 10, options.turns
    with (
        ModelStandIn() as model,
        servers.own_database() as installation,
        servers.serving(installation, model.url) as server,
    ):
        model.responder = lambda request: [replies.REPLY]
        costs = defaultdict(list)
        for _round in range(1 + options.rounds):
            for turns in (short, long):
                costs["turn", turns].append(_turn(server, _visitors(server, VISITORS, turns)))
            for turns in (tenth, long):
                costs["read", turns].append(_read(server, _visitors(server, READERS, turns), turns))
    ms = {key: median(figures[1:]) for key, figures in costs.items()}
    for (what, turns), figure in ms.items():
        print(f"A {what} after {turns} turns: {figure:.1f} ms")
    reading, turn = ms["read", long] / ms["read", tenth], ms["turn", long] / ms["turn", short]
    yield Result(f"CPU to read a history of {long} turns / of {tenth}", reading, 12)
    yield Result(f"CPU of a turn after {long} turns / after {short}", turn, FLAT)


def _visitors(server, count, turns):
    from tests.benchmarks.rows import add_turns

    visitors = [Visitor(server) for _ in range(count)]
    for visitor in visitors:
        add_turns(visitor.id, turns)
    return visitors


def _turn(server, visitors):
    with ExitStack() as stack:
        sockets = [stack.enter_context(visitor.connect()) for visitor in visitors]
        time.sleep(0.3)  # for what a new connection is sent
        before = server.cpu_seconds()
        for socket in sockets:
            socket.ask()
        if any(socket.ending()["type"] != "completed" for socket in sockets):
            raise servers.BenchmarkError("A reply did not complete.")
        return (server.cpu_seconds() - before) * 1000 / len(visitors)


def _read(server, visitors, turns):
    before, count = server.cpu_seconds(), 0
    for visitor in visitors:
        path = f"{visitor.path}messages/"
        while path:
            page = call(server, "GET", path, headers=visitor.headers).json
            count, path = count + len(page["results"]), page["previous"]
    if count != 2 * turns * len(visitors):
        raise servers.BenchmarkError("A history did not come whole.")
    return (server.cpu_seconds() - before) * 1000 / len(visitors)
