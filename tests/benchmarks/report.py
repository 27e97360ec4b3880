"""Prints the medians of the rounds, and gives each target that the run has the figures for."""

from dataclasses import astuple
from statistics import median

from tests.benchmarks.results import Result
from tests.benchmarks.rounds import Figures

CROWD = 100  # more chats than Chainlit holds
ROWS = {
    "CPU a reply, ms": "cpu_ms",
    "Time before first text, ms": "first_text_ms",
    "Bytes a reply, kB": "kilobytes",
    "A reply takes, s": "seconds",
    "Latest reply is late by, %": "worst_lateness_percent",
    "Peak memory, MiB": "peak_mebibytes",
}


def report(rounds, chats):
    """`rounds` maps (server, kind of reply) to the figures of each round."""
    medians = {
        column: Figures(*map(median, zip(*map(astuple, figures), strict=True)))
        for column, figures in rounds.items()
    }
    print(" " * 28 + "".join(f"{f'{name}, {kind}':>18}" for name, kind in medians))
    for label, name in ROWS.items():
        print(f"{label:28}" + "".join(f"{getattr(each, name):18.1f}" for each in medians.values()))
    return _results(medians, chats)


def _results(medians, chats):
    if not (ours := medians.get(("placard", "plain"))):
        return
    if peer := medians.get(("chainlit", "plain")):
        cpu, first_text = ours.cpu_ms / peer.cpu_ms, ours.first_text_ms / peer.first_text_ms
        yield Result(f"CPU a reply, {chats} chats: Placard / Chainlit", cpu, 0.25)
        yield Result(f"Time before first text, {chats} chats: Placard / Chainlit", first_text, 1)
    if long := medians.get(("placard", "long")):
        yield Result("CPU of a reply ten times as long / of one", long.cpu_ms / ours.cpu_ms, 12)
    if cards := medians.get(("placard", "cards")):
        yield Result("CPU of a turn with a search and five cards, ms", cards.cpu_ms)
    if chats > CROWD:
        yield Result(f"{chats} chats: latest reply, % late", ours.worst_lateness_percent, 10)
        yield Result(f"{chats} chats: peak memory, MiB", ours.peak_mebibytes, 200)
    elif not (long or cards):
        yield Result("Bytes a reply, kB", ours.kilobytes, 20)
