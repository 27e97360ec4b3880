"""Placard beside Chainlit, in alternating rounds, against one stand-in model.

The model answers at once, so the time before first text is what the server adds. CPU is that of
the server's whole process tree, and includes starting the conversation and connecting.
"""

import asyncio
import sys
from collections import defaultdict
from contextlib import ExitStack

import aiohttp
import psutil

from agents.llm.openai import close_sessions
from tests.benchmarks import replies, servers, visitors
from tests.benchmarks.report import CROWD, report
from tests.benchmarks.rounds import positive, run_round

VISITORS = {
    "placard": visitors.visit_placard,
    "chainlit": visitors.visit_chainlit,
    "client": visitors.visit_model,
}


def add_options(parser):
    add = parser.add_argument
    add("--only", choices=VISITORS, help="one server, or Placard's model client with no server")
    add("--chats", type=positive, default=20, help="at once (20); over 100, Placard runs alone")
    add("--rounds", type=positive, default=3, help="after the warm-up (3)")
    add("--long", action="store_true", help="Placard alone, also with a reply ten times as long")
    add("--cards", action="store_true", help="Placard alone, also with a search and five cards")


def choose_columns(options):
    if options.cards and options.only not in (None, "placard"):
        raise servers.BenchmarkError("Only Placard shows cards.")
    alone = options.long or options.cards or options.chats > CROWD
    options.names = (
        [options.only or "placard"] if options.only or alone else ["placard", "chainlit"]
    )
    options.kinds = ["plain", *(kind for kind in ("long", "cards") if getattr(options, kind))]


def start(stack, options):
    scratch = stack.enter_context(servers.scratch_folder())
    model_url = stack.enter_context(servers.model(scratch)).url + "/v1"
    started = {}
    for name in options.names:
        if name == "placard":
            server = stack.enter_context(
                servers.placard(scratch, model_url, with_places=options.cards)
            )
        elif name == "chainlit":
            server = stack.enter_context(servers.chainlit(scratch, model_url))
        else:
            server = servers.Server(model_url, psutil.Process(), with_children=False)
        print(f"{name} is process {server.process.pid}", file=sys.stderr)
        started[name] = server
    return started


async def measure(started, options):
    columns = [(name, kind) for name in started for kind in options.kinds]
    rounds = defaultdict(list)
    try:
        for name, kind in columns:
            await run_round(started[name], VISITORS[name], kind, 10, warm_up=True)
        for number in range(1, options.rounds + 1):
            for name, kind in columns:
                figures = await run_round(started[name], VISITORS[name], kind, options.chats)
                rounds[name, kind].append(figures)
                print(f"round {number}, {name}, {kind}: {figures.cpu_ms:.1f} ms", file=sys.stderr)
            columns.reverse()
    finally:
        await close_sessions()
    return rounds


def run(options):
    choose_columns(options)
    try:
        with ExitStack() as stack:
            rounds = asyncio.run(measure(start(stack, options), options))
    except (aiohttp.ClientError, TimeoutError) as error:
        raise servers.BenchmarkError(str(error) or "A round ran out of time.") from error
    print(
        f"\n{options.chats} chats; {len(replies.tokens(replies.REPLY))} tokens at "
        f"{replies.TOKENS_A_SECOND} a second; every reply whole; "
        f"rounds: {options.rounds} (medians)\n"
    )
    return report(rounds, options.chats)
