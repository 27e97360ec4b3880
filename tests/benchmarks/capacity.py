"""The same crowds on one process and on two, over PostgreSQL and Redis.

The visitors, the model and both stores share this machine, so with few cores they run out before
a second process does. Then read the CPU a reply: while it stays flat, capacity grows with cores.
"""

import asyncio
import os
from itertools import cycle

from tests.benchmarks import servers
from tests.benchmarks.results import Result
from tests.benchmarks.rounds import positive, run_round
from tests.benchmarks.visitors import visit_placard


class Balancer:
    """Several servers as one. Each visitor is sent to the next."""

    def __init__(self, members):
        self._members = members
        self._urls = cycle(member.url for member in members)

    @property
    def url(self):
        return next(self._urls)

    def cpu_seconds(self):
        return sum(member.cpu_seconds() for member in self._members)

    def rss_bytes(self):
        return sum(member.rss_bytes() for member in self._members)


def is_possible():
    return bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def add_options(parser):
    parser.add_argument("--chats", type=positive, nargs="+", default=[300, 600], help="(300 600)")


def run(options):
    if not is_possible():
        raise servers.BenchmarkError("Two processes need DATABASE_URL and REDIS_URL.")
    with (
        servers.scratch_folder() as scratch,
        servers.model(scratch) as model,
        servers.installed(scratch) as installation,
        servers.serving(installation, f"{model.url}/v1") as first,
    ):
        yield from _crowds("One process", Balancer([first]), options.chats)
        with servers.serving(installation, f"{model.url}/v1") as second:
            yield from _crowds("Two processes", Balancer([first, second]), options.chats)


def _crowds(title, balancer, sizes):
    asyncio.run(run_round(balancer, visit_placard, "plain", 10, warm_up=True))
    for chats in sizes:
        figures = asyncio.run(run_round(balancer, visit_placard, "plain", chats))
        print(f"{title}, {chats} chats: {figures}")
        yield Result(f"{title}, {chats} chats: CPU a reply, ms", figures.cpu_ms)
        yield Result(
            f"{title}, {chats} chats: latest reply, % late", figures.worst_lateness_percent
        )
