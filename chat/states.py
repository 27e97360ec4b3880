"""The states of a reply, and every legal move between them."""

from enum import StrEnum


class Status(StrEnum):
    ACCEPTED = "accepted"
    RUNNING = "running"
    COMPLETED = "completed"
    CANCELLED = "cancelled"
    FAILED = "failed"


_NEXT = {
    Status.ACCEPTED: (Status.RUNNING, Status.CANCELLED, Status.FAILED),
    Status.RUNNING: (Status.COMPLETED, Status.CANCELLED, Status.FAILED),
}

UNFINISHED = tuple(_NEXT)
ENDED = tuple(status for status in Status if status not in _NEXT)


def has_ended(status: str) -> bool:
    return status not in _NEXT


def may_move(old: str, new: Status) -> bool:
    return new in _NEXT.get(Status(old), ())
