"""Prints the medians of the rounds, and each target that the run has the figures for."""

from dataclasses import astuple
from statistics import median

from tests.benchmarks.rounds import Figures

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
    print()
    for label, value, limit in _targets(medians, chats):
        print(
            f"{label:38}{value:8.2f}   target {limit:<5g} {'met' if value <= limit else 'MISSED'}"
        )


def _targets(medians, chats):
    if not (ours := medians.get(("placard", "plain"))):
        return
    if peer := medians.get(("chainlit", "plain")):
        yield "CPU, Placard / Chainlit", ours.cpu_ms / peer.cpu_ms, 0.25
        yield "First text, Placard / Chainlit", ours.first_text_ms / peer.first_text_ms, 1
    yield "Bytes a reply, kB", ours.kilobytes, 20
    yield f"Latest of {chats} replies, % late", ours.worst_lateness_percent, 10
    yield f"Peak memory at {chats} chats, MiB", ours.peak_mebibytes, 200
    if long := medians.get(("placard", "long")):
        yield "CPU, long reply / plain reply", long.cpu_ms / ours.cpu_ms, 12
