"""Runs ORM code for tasks on the event loop.

Channels and the async ORM put all such work on one shared thread, and open a connection for each
call. Here a slow search holds up no one, and SQLite's connections stay open.
"""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from typing import Any, ParamSpec, TypeVar

from asgiref.sync import async_to_sync
from django.db import connection

P = ParamSpec("P")
T = TypeVar("T")

_readers = ThreadPoolExecutor(4, "database")
# SQLite lets one writer in at a time and has the others sleep and retry; a queue is quicker.
_writers = ThreadPoolExecutor(1 if connection.vendor == "sqlite" else 4, "database-writer")


async def read(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _run(_readers, partial(function, *args, **kwargs))


async def write(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    return await _run(_writers, partial(function, *args, **kwargs))


def write_in_turn(function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a view that crowds call. On SQLite it joins the writers' queue."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        return function(*args, **kwargs)
    return _writers.submit(copy_context().run, partial(function, *args, **kwargs)).result()


def wait_for(function: Callable[P, Coroutine[Any, Any, T]], *args: P.args, **kwargs: P.kwargs) -> T:
    """For a view. Were it to keep its connection, enough views would leave `function` none."""
    if connection.vendor != "sqlite" and not connection.in_atomic_block:
        connection.close()
    return async_to_sync(function)(*args, **kwargs)


def _run(threads: ThreadPoolExecutor, call: Callable[[], T]) -> asyncio.Future[T]:
    def call_and_release() -> T:
        try:
            return call()
        finally:
            if connection.vendor != "sqlite":
                connection.close()  # back to the pool

    return asyncio.get_running_loop().run_in_executor(threads, copy_context().run, call_and_release)
