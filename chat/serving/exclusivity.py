"""Refuses a second server process where the two could not hear each other."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

if TYPE_CHECKING:
    from psycopg import Connection  # 9 MiB that a server on SQLite does without

logger = logging.getLogger(__name__)

_CHECK_SECONDS = 2
_ADVISORY_LOCK = int.from_bytes(b"placard")
_ADVICE = "Several processes need PostgreSQL (DATABASE_URL) and Redis (REDIS_URL), set for each."
_TAKEN = (
    "Another Placard process is already serving this database, and one of the two has no "
    f"REDIS_URL. {_ADVICE}"
)


@contextmanager
def right_to_serve() -> Iterator[None]:
    """Held for the life of the process. The system releases it if the process is killed."""
    refusal = f"Another Placard process is already serving this SQLite database. {_ADVICE}"
    with _file_lock(refusal) if connection.vendor == "sqlite" else _advisory_lock():
        yield


@contextmanager
def sole_use() -> Iterator[None]:
    """For a command that no server may run beside."""
    refusal = "A Placard process is serving this database. Stop it first."
    if connection.vendor == "sqlite":
        with _file_lock(refusal):
            yield
        return
    with _connect() as holder:
        if not _take_lock(holder, shared=False):
            raise CommandError(refusal)
        yield


@contextmanager
def _file_lock(refusal: str) -> Iterator[None]:
    try:
        lock = FileLock(f"{connection.settings_dict['NAME']}.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(refusal) from None
    with lock:
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    holder = _connect()
    if not _take_lock(holder, shared=bool(settings.REDIS_URL)):
        holder.close()
        raise CommandError(_TAKEN)
    Thread(target=_keep_lock, args=[holder], name="lock", daemon=True).start()
    yield


def _connect() -> "Connection":
    """A connection of its own, since the pool closes idle ones."""
    from psycopg import connect

    return connect(**connection.get_connection_params(), autocommit=True)


def _take_lock(holder: "Connection", *, shared: bool) -> bool:
    function = "pg_try_advisory_lock_shared" if shared else "pg_try_advisory_lock"
    return holder.execute(f"SELECT {function}({_ADVISORY_LOCK})").fetchone() == (True,)


def _keep_lock(holder: "Connection") -> None:
    """The lock goes with its connection, so after an outage it has to be taken again."""
    while True:
        time.sleep(_CHECK_SECONDS)
        with suppress(holder.OperationalError):
            if not holder.closed:
                holder.execute("SELECT 1")
            elif not _take_lock(holder := _connect(), shared=bool(settings.REDIS_URL)):
                holder.close()
                logger.error(_TAKEN)
