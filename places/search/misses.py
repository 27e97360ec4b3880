"""A tally of the searches that found nothing, from which staff learn what the catalog lacks."""

import hashlib
import logging
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import DatabaseError, connection, transaction
from django.db.models import F
from django.utils import timezone

from places.models import SearchMiss
from places.search.sentence import Sentence

MOST_KEPT = 2000
_LONGEST_TEXT = 200

logger = logging.getLogger(__name__)
_unsaved: deque[SearchMiss] = deque(maxlen=200)


def note(sentence: Sentence) -> None:
    """Searches that differ only in case, punctuation, word order or filler count as one."""
    text = sentence.text
    telling = [span for span in sentence.spans if span.meaning not in ("filler", "within")]
    shown = " ".join("".join(c if c.isprintable() else " " for c in text).split())[:_LONGEST_TEXT]
    if words := " ".join(
        sorted(word for span in telling or sentence.spans for word in span.phrase)
    ):
        key = hashlib.blake2b(words.encode(), digest_size=16).hexdigest()
        _unsaved.append(SearchMiss(key, shown, 1, timezone.now()))


def save() -> None:
    """Never waits for a lock and never fails: what cannot be saved is left for the next call."""
    if not _unsaved:
        return
    taken: list[SearchMiss] = []
    try:
        with _impatient_transaction():
            with suppress(IndexError):
                while True:
                    taken.append(_unsaved.popleft())
            for miss in taken:
                _count(miss)
    except DatabaseError as error:
        logger.debug("Could not record a search that found nothing: %s", error)
        _unsaved.extend(taken)


def _count(miss: SearchMiss) -> None:
    if SearchMiss.objects.filter(pk=miss.pk).update(count=F("count") + 1, last_at=miss.last_at):
        return
    if SearchMiss.objects.count() >= MOST_KEPT:
        # A tenth at a time, so that a new search has a while in which to be repeated.
        rarest = SearchMiss.objects.order_by("count", "last_at")[: MOST_KEPT // 10]
        SearchMiss.objects.filter(pk__in=rarest.values("pk")).delete()
    miss.save(force_insert=True)


@contextmanager
def _impatient_transaction() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            is_own = not connection.in_atomic_block
            with transaction.atomic():
                if is_own:
                    cursor.execute(
                        "SET LOCAL lock_timeout = 20; SET LOCAL synchronous_commit = off"
                    )
                yield
            return
        (patience,) = cursor.execute("PRAGMA busy_timeout").fetchone()
        cursor.execute("PRAGMA busy_timeout = 0")
        try:
            with transaction.atomic():
                yield
        finally:
            cursor.execute(f"PRAGMA busy_timeout = {patience:d}")
