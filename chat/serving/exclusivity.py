"""Refuses a second server process where the two could not hear each other."""

from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import FileLock, Timeout

_ADVISORY_LOCK = int.from_bytes(b"placard")
_ADVICE = "Several processes need PostgreSQL (DATABASE_URL) and Redis (REDIS_URL), set for each."


@contextmanager
def right_to_serve() -> Iterator[None]:
    """Held for the life of the process. The system releases it if the process is killed."""
    with _file_lock() if connection.vendor == "sqlite" else _advisory_lock():
        yield


@contextmanager
def _file_lock() -> Iterator[None]:
    try:
        lock = FileLock(f"{connection.settings_dict['NAME']}.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"Another Placard process is already serving this SQLite database. {_ADVICE}"
        ) from None
    with lock:
        yield


@contextmanager
def _advisory_lock() -> Iterator[None]:
    function = "pg_try_advisory_lock_shared" if settings.REDIS_URL else "pg_try_advisory_lock"
    # A connection of its own, since the pool closes idle ones.
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as holder:
        if holder.execute(f"SELECT {function}({_ADVISORY_LOCK})").fetchone() != (True,):
            raise CommandError(
                "Another Placard process is already serving this database, and one of the two "
                f"has no REDIS_URL. {_ADVICE}"
            )
        yield
