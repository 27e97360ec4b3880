"""One round: many visitors start within a second, and each asks one question."""

import asyncio
from dataclasses import dataclass
from statistics import median

from tests.benchmarks import replies
from tests.benchmarks.visitors import Visit

SETTLE_SECONDS = 0.5  # closing connections and last writes are part of a reply's cost


@dataclass(frozen=True)
class Figures:
    cpu_ms: float
    first_text_ms: float
    kilobytes: float
    seconds: float
    worst_lateness_percent: float
    peak_mebibytes: float


def positive(text):
    """The type of an option that counts something."""
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


async def run_round(server, visitor, kind, chats, *, warm_up=False):
    question = replies.QUESTIONS[kind] + (replies.WARM_UP if warm_up else "")
    visits = [Visit(kind, question) for _ in range(chats)]

    async def arrive(number, visit):
        await asyncio.sleep(number / chats)
        await visitor(server.url, visit)

    cpu_before = server.cpu_seconds()
    memory = []
    async with asyncio.timeout(60 + 3 * replies.writing_seconds(visits[0].source)):
        everyone = asyncio.gather(*(arrive(*each) for each in enumerate(visits)))
        while not everyone.done():
            await asyncio.wait([everyone], timeout=2)
            memory.append(server.rss_bytes())
        everyone.result()
    await asyncio.sleep(SETTLE_SECONDS)

    lateness = max(visit.duration / replies.writing_seconds(visit.source) - 1 for visit in visits)
    return Figures(
        cpu_ms=(server.cpu_seconds() - cpu_before) * 1000 / chats,
        first_text_ms=median(visit.first_text for visit in visits) * 1000,
        kilobytes=median(visit.bytes_received for visit in visits) / 1000,
        seconds=median(visit.duration for visit in visits),
        worst_lateness_percent=lateness * 100,
        peak_mebibytes=max(memory) / 2**20,
    )
