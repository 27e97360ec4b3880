"""Counts in memory, saved now and then as daily totals that all processes share."""

import logging
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from chat.models import Message, Tally

logger = logging.getLogger(__name__)

# Upper bounds, in seconds, of the buckets that a duration is counted in.
BUCKETS = (0.05, 0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, float("inf"))

Key = tuple[date, str, str]  # day, name, label

_unsaved: Counter[Key] = Counter()
_lock = threading.Lock()
_one_saver = threading.Lock()  # two at once would save the same counts twice
_handover = threading.Lock()  # held while counts may be both saved and in memory


def count(name: str, amount: int = 1, label: str = "") -> None:
    if amount:
        with _lock:
            _unsaved[timezone.localdate(), name, label] += amount


def observe(name: str, duration: timedelta, label: str = "") -> None:
    seconds = max(duration.total_seconds(), 0)
    count(name, label=f"{label}:{next(bound for bound in BUCKETS if seconds <= bound)}")
    count(f"{name}_milliseconds", round(seconds * 1000), label)


def count_ending(reply: Message) -> None:
    duration = timezone.now() - reply.created_at
    # Not the failure's detail, in which a provider may quote the conversation.
    facts = {
        "conversation": reply.conversation_id,
        "message": reply.id,
        "request": reply.request_id,
        "status": reply.status,
        "error": reply.error_kind or None,
        "ms": round(duration.total_seconds() * 1000),
    }
    logger.log(
        logging.WARNING if reply.error_kind else logging.INFO, "Reply", extra={"facts": facts}
    )
    observe("reply_seconds", duration, reply.status)
    count("rejected_tags", len(reply.rejected_tags))
    if reply.error_kind:
        count("failures", label=reply.error_kind)


def unsaved() -> Counter[Key]:
    with _lock:
        return _unsaved.copy()


@contextmanager
def rest_of_totals() -> Iterator[Counter[Key]]:
    """What to add to the rows that are read in this block, so that each count is in one of them."""
    with _handover:
        yield unsaved()


def save() -> None:
    """Blocking. What cannot be saved is kept for the next time."""
    with _one_saver, ExitStack() as until_forgotten:
        if saving := unsaved():
            with transaction.atomic():
                _add_to_totals(saving)
                # No sooner, or readers would wait for as long as the database is locked.
                until_forgotten.enter_context(_handover)
            _forget(saving)


def _add_to_totals(counts: Counter[Key]) -> None:
    rows = [Tally(day=day, name=name, label=label) for day, name, label in sorted(counts)]
    Tally.objects.bulk_create(rows, ignore_conflicts=True)
    for (day, name, label), amount in sorted(counts.items()):
        Tally.objects.filter(day=day, name=name, label=label).update(value=F("value") + amount)


def _forget(saved: Counter[Key]) -> None:
    with _lock:
        for key, amount in saved.items():
            _unsaved[key] -= amount
            if not _unsaved[key]:
                del _unsaved[key]
