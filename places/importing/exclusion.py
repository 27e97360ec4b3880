"""One import at a time. Both kinds of lock go with the process that holds them."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from places.importing.progress import Progress

_ADVISORY_LOCK = 0x706C6163  # any number that nothing else in the database uses


@contextmanager
def only_import(progress: Progress) -> Iterator[None]:
    """Waits for any other import, since both would create the places that they share."""
    if connection.vendor == "postgresql":
        while not _ask("SELECT pg_try_advisory_lock(%s)", _ADVISORY_LOCK):
            progress.update(_("Waiting for another import"))
            time.sleep(1)
        try:
            yield
        finally:
            with suppress(DatabaseError):  # A lost connection has let go already.
                _ask("SELECT pg_advisory_unlock(%s)", _ADVISORY_LOCK)
        return
    lock = FileLock(settings.DATA_DIR / "import.lock")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=1)
        except Timeout:
            progress.update(_("Waiting for another import"))
    try:
        yield
    finally:
        lock.release()


def _ask(sql: str, *parameters: Any) -> Any:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        return cursor.fetchone()[0]
