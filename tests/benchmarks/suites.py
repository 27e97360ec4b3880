"""Measures Placard against its speed targets. With no suite named, against all of them.

It works in databases of its own: SQLite, or on the servers of DATABASE_URL and REDIS_URL.
"""

import argparse
import os
import platform
import resource
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

from tests.benchmarks import (
    capacity,
    cards,
    history,
    importing,
    queries,
    search,
    streaming,
    weight,
    width,
)
from tests.benchmarks.results import print_table
from tests.benchmarks.servers import BenchmarkError, keep_bytecode

# Each has `add_options(parser)`, and `run(options)`, which yields results.
SUITES = {
    suite.__name__.rpartition(".")[2]: suite
    for suite in (streaming, history, cards, search, importing, weight, queries, width, capacity)
}
EVERY_TARGET = [
    "streaming --rounds 15",
    "streaming --chats 300 --rounds 1",
    "streaming --long --cards --rounds 1",
    "history",
    "cards",
    "search --each 4",
    "importing --only speed --peer-rows 2000",
    "weight",
    "queries",
    "width",
]


def parse_options(arguments):
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    commands = parser.add_subparsers(dest="suite", title="suites")
    for name, suite in SUITES.items():
        summary = suite.__doc__.partition("\n")[0]
        suite.add_options(commands.add_parser(name, help=summary, description=suite.__doc__))
    return parser.parse_args(arguments)


def run_suite(options):
    return list(SUITES[options.suite].run(options))


def run_every_suite():
    """Each in a new process, since Django is set up once. One that fails spoils no other."""
    results, failed = [], []
    for command in EVERY_TARGET + (["capacity"] if capacity.is_possible() else []):
        print(f"\n== {command}", flush=True)
        started = time.monotonic()
        try:
            with ProcessPoolExecutor(1, max_tasks_per_child=1) as process:
                results += process.submit(run_suite, parse_options(command.split())).result()
        except Exception as error:
            print(f"It failed: {error!r}", file=sys.stderr)
            failed.append(command)
        print(f"== {time.monotonic() - started:.0f} s", flush=True)
    return results, failed


def main():
    options = parse_options(sys.argv[1:])
    keep_bytecode()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    with suppress(ValueError):  # a chat takes two sockets in the server, which inherits this
        resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    try:
        results, failed = (run_suite(options), []) if options.suite else run_every_suite()
    except BenchmarkError as error:
        sys.exit(f"The benchmark failed: {error}")
    storage = "PostgreSQL" if os.environ.get("DATABASE_URL") else "SQLite"
    storage += " and Redis" if os.environ.get("REDIS_URL") else ""
    print(f"\n{storage}; Python {platform.python_version()}; {os.cpu_count()} cores\n")
    print_table(results)
    if failed:
        sys.exit(f"NOT MEASURED, since they failed: {'; '.join(failed)}")
