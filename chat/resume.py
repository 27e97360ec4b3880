"""Brings a connection up to date: when it joins, when it asks, and when events were lost."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from typing import Any, NamedTuple

from django.db.models import Min, Q, QuerySet

from agents import database
from agents.prepared import Prepared
from chat import events
from chat.errors import Refusal, RefusedError
from chat.feed import Feed
from chat.history import REPLIES_A_PAGE, page_of
from chat.metrics import tallies
from chat.models import Conversation, Message, Role
from chat.presentation import MessageJson, present
from chat.runs.runner import Runner
from chat.states import Status, has_ended


@contextmanager
def open_feed(runner: Runner, conversation: Conversation) -> Iterator[Feed]:
    """A feed that collects events from now on, and sends them once it has joined."""
    feed = Feed(conversation, runner.catch_up)
    runner.audience.add(feed)
    try:
        yield feed
    finally:
        runner.audience.remove(feed)


async def join(runner: Runner, feed: Feed, after: Mapping[str, int], *, is_reconnect: bool) -> None:
    """Send `ready`, then what a client that holds `after` has missed."""
    missed, position = await database.read(
        _missed, feed.conversation, after, is_reconnect=is_reconnect
    )
    tallies.count("connections")
    tallies.count("reconnects", int(is_reconnect))
    feed.send(events.READY)
    for reply in missed:
        resend(runner, feed, reply, after.get(reply["id"]))
    feed.go_live(position)


def resend(runner: Runner, feed: Feed, stored: MessageJson, seq: int | None = None) -> None:
    """Take the client from `seq`, or from nothing, to the present state of a reply."""
    message_id, ended = stored["id"], has_ended(stored["status"])
    feed.cursors.pop(message_id, None)
    if seq is not None and not ended:
        feed.cursors[message_id] = seq
    elif ended or message_id not in runner.runs:
        tallies.count("snapshots", int(seq is not None))
        feed.send_event(events.snapshot(stored))
    if not ended:
        runner.catch_up(feed, message_id)


def stored_reply(conversation: Conversation, message_id: str) -> MessageJson:
    reply = conversation.messages.replies().filter(pk=message_id).first()
    if reply is None:
        raise RefusedError(Refusal.NOT_FOUND)
    return present(conversation, [reply])[0]


def _missed(
    conversation: Conversation, after: Mapping[str, int], *, is_reconnect: bool
) -> tuple[list[MessageJson], int]:
    """And the position of the last reply. Those that the client has are not rendered."""
    replies = _replies_since(conversation, after, is_reconnect=is_reconnect)
    # Any other ending may have been numbered from a checkpoint, which makes equal seqs chance.
    missed = [r for r in replies if r.status != Status.COMPLETED or r.seq != after.get(r.pk)]
    return present(conversation, missed) if missed else [], replies[-1].position if replies else 0


def _replies_since(
    conversation: Conversation, after: Mapping[str, int], *, is_reconnect: bool
) -> list[Message]:
    if not conversation.last_position and not _any_message.rows(conversation.pk):
        return []
    replies = conversation.messages.replies()
    wanted = replies.current()
    if after:
        named = replies.filter(pk__in=after).aggregate(first=Min("position", default=0))
        wanted = replies.filter(
            Q(pk__in=after) | Q(is_replaced=False), position__gte=named["first"]
        )
    found = list(wanted.order_by("-position")[:REPLIES_A_PAGE])
    # A shorter page would leave a hole after what the client already holds.
    latest = found if after or is_reconnect else page_of(found)
    # Unfinished replies, and those that the client holds, count however far back they are.
    if after or len(found) == REPLIES_A_PAGE or len(latest) < len(found):
        seen = [reply.pk for reply in latest]
        latest += (replies.unfinished() | replies.filter(pk__in=after)).exclude(pk__in=seen)
    return sorted(latest, key=lambda reply: reply.position)


@Prepared
def _any_message(conversation_id: str) -> QuerySet[Message, Any]:
    return Message.objects.filter(conversation=conversation_id).values("pk")[:1]


class _Change(NamedTuple):
    id: str
    conversation_id: str
    position: int
    seq: int
    status: str


async def repair_feeds(runner: Runner, since: datetime) -> None:
    """Send from the database whatever changed in other processes and has not arrived."""
    for change in map(_Change._make, await database.read(_changes.rows, since)):
        ended = has_ended(change.status)
        feeds = [
            feed
            for feed in runner.audience.of(change.conversation_id)
            if feed.lacks(change.id, change.position, change.seq, ended=ended)
        ]
        # Another process can end a reply that runs here. Its run would learn of that only later.
        if not feeds or (change.id in runner.runs and not ended):
            continue
        stored = await database.read(stored_reply, feeds[0].conversation, change.id)
        ended = has_ended(stored["status"])
        tallies.count("snapshots")
        for feed in feeds:
            feed.offer(events.ending(stored) if ended else events.snapshot(stored))
            if not ended:
                runner.catch_up(feed, change.id)


@Prepared
def _changes(since: datetime) -> QuerySet[Message, Any]:
    changed = Message.objects.filter(updated_at__gte=since).exclude(role=Role.USER)
    return changed.order_by("position").values_list(*_Change._fields)
