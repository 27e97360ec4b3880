"""How many chats one process holds, and how many two hold, over PostgreSQL and Redis.

The visitors, the model and both stores share this machine, and with few cores would run out
before the servers do. So each server runs for only a share of the time. With cores to spare,
use `--share 1`.

Visitors arrive at a steady rate, which rises until a reply is over 10% late. Lateness runs from
the arrival, so a server cannot keep up by making visitors wait to get in.
"""

import asyncio
import os
import time
from contextlib import ExitStack
from itertools import cycle
from typing import NamedTuple

from tests.benchmarks import replies, servers
from tests.benchmarks.results import Result
from tests.benchmarks.rounds import run_round
from tests.benchmarks.throttle import throttled
from tests.benchmarks.visitors import Visit, visit_placard

MOST_LATE_PERCENT = 10
FEWEST_CHATS_A_CORE = 100
GROWTH = 1.15
MOST_STEPS = 20
REPLY_SECONDS = replies.writing_seconds(replies.REPLY)
CROWDS_A_STEP = 2  # so that the last visitors meet a full server


class Step(NamedTuple):
    chats: int  # at once
    cpu_ms: float
    late_percent: float


def is_possible():
    return bool(os.environ.get("DATABASE_URL") and os.environ.get("REDIS_URL"))


def share(text):
    if not 0.1 <= float(text) <= 1:
        raise ValueError(text)
    return float(text)


def add_options(parser):
    parser.add_argument("--share", type=share, default=0.4, help="of a core, from 0.1 to 1 (0.4)")


def run(options):
    if not is_possible():
        raise servers.BenchmarkError("Two processes need DATABASE_URL and REDIS_URL.")
    with ExitStack() as stack:
        scratch = stack.enter_context(servers.scratch_folder())
        model_url = stack.enter_context(servers.model(scratch)).url + "/v1"
        installation = stack.enter_context(servers.installed(scratch))
        both = [stack.enter_context(servers.serving(installation, model_url)) for _ in range(2)]
        for server in both:
            asyncio.run(run_round(server, visit_placard, "plain", 10, warm_up=True))
            stack.enter_context(throttled(server.process, options.share))
        one, two = most_held(both, FEWEST_CHATS_A_CORE * options.share)

    for title, step in (("One process", one), ("Two processes", two)):
        yield Result(f"{title}, {options.share:g} of a core each: chats held", step.chats)
        yield Result(f"{title}: CPU a reply with those chats, ms", step.cpu_ms)
    yield Result("Chats held by two processes / by one", two.chats / one.chats)


def most_held(both, fewest):
    """By one server and by both, which take turns since the machine's speed drifts."""
    held, keeping_up = {}, [1, 2]
    for number in range(MOST_STEPS):
        for processes in list(keeping_up):
            chats = round(fewest * GROWTH**number) * processes
            step = asyncio.run(steady_crowd(both[:processes], chats))
            figures = f"{step.cpu_ms:.0f} ms a reply, {step.late_percent:.1f}% late"
            print(f"{chats} chats on {processes}: {figures}", flush=True)
            if step.late_percent <= MOST_LATE_PERCENT:
                held[processes] = step
            elif processes in held:
                keeping_up.remove(processes)
            else:
                raise servers.BenchmarkError("Even the fewest chats were late.")
        if not keeping_up:
            return held[1], held[2]
    raise servers.BenchmarkError("Even the most chats were not late.")


async def steady_crowd(members, chats):
    """Keeps `chats` replies under way. Each visitor goes to the next server."""

    async def lateness(number, server):
        await asyncio.sleep(number * REPLY_SECONDS / chats)
        arrived = time.perf_counter()
        await visit_placard(server.url, Visit("plain", replies.QUESTIONS["plain"]))
        return (time.perf_counter() - arrived) / REPLY_SECONDS - 1

    def cpu_seconds():
        return sum(member.cpu_seconds() for member in members)

    visitors, cpu_before = chats * CROWDS_A_STEP, cpu_seconds()
    async with asyncio.timeout(60 + 3 * REPLY_SECONDS):
        late = await asyncio.gather(*map(lateness, range(visitors), cycle(members)))
    return Step(chats, (cpu_seconds() - cpu_before) * 1000 / visitors, max(late) * 100)
