"""Every write to an unfinished reply, each conditional on who holds its lease. Blocking."""

import json
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now
from django.utils import timezone

from agents.llm.interface import Failure
from agents.prepared import Prepared
from agents.releases import LoadedRelease, load_release
from agents.variables import merged
from cards.reply import PlaceCard
from chat.actions import ledger
from chat.errors import Refusal, RefusedError
from chat.handoff import asking, holding
from chat.models import Conversation, Message
from chat.runs.jobs import Job, job_for
from chat.signals import reply_ended
from chat.states import Status

# Several checkpoints long, so that a slow one does not cost a run its lease, yet short enough
# that a crashed reply is seen to fail within 15 seconds.
LEASE = timedelta(seconds=9)
_REMEMBERED_CARDS = 60
_RELEASED: dict[str, Any] = {"owner": "", "lease_until": None, "live_html": ""}
_OUTCOME = (
    *("status", "source", "seq", "place_ids", "rejected_tags", "steps", "asks_for_location"),
    *("error_kind", "error_detail", "vouched_urls", "state_before", "trace", "suggestions"),
    "ends_conversation",
)


def begin(conversation: Conversation, reply: Message, release: LoadedRelease, owner: str) -> Job:
    """Mark `reply` as running under `owner`, for the caller to save."""
    reply.move_to(Status.RUNNING)
    reply.owner, reply.updated_at = owner, timezone.now()
    reply.lease_until = reply.updated_at + LEASE
    return job_for(conversation, reply, release)


def has_waiting_reply(conversation_id: str) -> bool:
    return bool(_waiting.rows(conversation_id))


@Prepared
def _waiting(conversation_id: str) -> QuerySet[Message, Any]:
    return Message.objects.filter(conversation=conversation_id, status=Status.ACCEPTED).values("pk")


@transaction.atomic
def claim_next(conversation_id: str, owner: str) -> Job | None:
    """Lease the conversation's oldest waiting reply, unless one is running."""
    conversation = Conversation.objects.locked().filter(pk=conversation_id).first()
    if conversation is None:  # it has just been erased
        return None
    waiting = conversation.messages.replies().unfinished().select_for_update(of=["self"])
    reply = waiting.order_by("position").first()
    while reply and conversation.with_staff and holding.hold(conversation, reply):
        reply = waiting.order_by("position").first()
    if reply is None or reply.status == Status.RUNNING:
        return None
    job = begin(conversation, reply, load_release(conversation.release_id), owner)
    reply.save(update_fields=["status", "owner", "lease_until", "updated_at"])
    return job


def _leased(owner: str) -> Q:
    return Q(status=Status.RUNNING, owner=owner)


class Progress(NamedTuple):
    source: str
    live_html: str
    seq: int
    place_ids: list[str]


# The ORM takes ten times longer to build this statement than the database takes to run it.
_SAVE_PROGRESS = (
    "UPDATE chat_message SET source = %s, live_html = %s, seq = %s, place_ids = %s "
    "WHERE id = %s AND owner = %s AND status = 'running'"
)


@transaction.atomic
def checkpoint(owner: str, runs: Mapping[str, Progress]) -> set[str]:
    """Save each run's progress and renew its lease. Returns the runs that may go on."""
    now = timezone.now()
    leased = Message.objects.filter(_leased(owner), pk__in=runs)
    # In the order in which `erasing` locks them.
    locked = leased.select_for_update(no_key=True).order_by("pk")
    may_go_on = {pk for pk, stop in locked.values_list("pk", "stop_requested") if not stop}
    leased.update(updated_at=now, lease_until=now + LEASE)
    rows = [(*run[:3], json.dumps(run.place_ids), pk, owner) for pk, run in runs.items()]
    with connection.cursor() as cursor:
        cursor.executemany(_SAVE_PROGRESS, rows)
    return may_go_on


@transaction.atomic(savepoint=False)
def finish(job: Job, reply: Message, cards: Sequence[PlaceCard]) -> bool:
    """Store how the job's reply ended. False if its owner had lost the lease."""
    is_completed = reply.status == Status.COMPLETED
    proposal = job.turn.toolbox.proposal if is_completed else None
    changes: dict[str, Any] = {}
    if is_completed and job.state != job.conversation.state:
        changes["state"] = job.state
    outcome = job.outcome if is_completed else None
    if outcome and (outcome.wait_seconds or job.conversation.answer_due_at):
        due_at = timezone.now() + timedelta(seconds=outcome.wait_seconds)
        changes["answer_due_at"] = due_at if outcome.wait_seconds else None
    elif not is_completed and (renewed := _renewed_wait(job.conversation, reply)):
        changes["answer_due_at"] = renewed
    if cards or reply.replaces_id:
        shown = [entry for entry in job.conversation.shown_places if entry[2] < reply.asked_at]
        shown += [[card.id, card.name, reply.asked_at] for card in cards]
        changes["shown_places"] = shown[-_REMEMBERED_CARDS:]
    call = job.escalation.call if is_completed else None
    if changes or proposal or call:
        stored = Conversation.objects.lock(reply.conversation_id).state
        if "state" in changes:  # an earlier action's answer may have come meanwhile
            changes["state"] = merged(job.conversation.state, job.state, stored)
            reply.state_before = stored

    fields = {name: getattr(reply, name) for name in _OUTCOME}
    fields |= {"has_acted": True} if reply.has_acted else {}  # which an action sets by itself
    leased = Message.objects.filter(_leased(reply.owner), pk=reply.pk)
    if not leased.update(**fields, **_RELEASED, updated_at=timezone.now()):
        return False
    if changes:
        Conversation.objects.filter(pk=reply.conversation_id).update(**changes)
    if outcome:
        job.backstage.save(outcome)
        if outcome.declined_tool:
            ledger.decline(reply, outcome.declined_tool)
    if proposal:
        ledger.propose(reply, proposal, is_simulated=job.release.is_trial)
    if call:
        asking.call_staff(reply, call, job.release.design.name)
    reply_ended.send(Conversation, reply=reply)
    return True


def _renewed_wait(conversation: Conversation, reply: Message) -> datetime | None:
    """A reply that did not complete leaves the scene as it was, still wanting its answer."""
    # A no-input prompt that failed was not counted, and so could be tried for ever.
    would_loop = reply.cue.get("kind") == "silence" and reply.status == Status.FAILED
    if would_loop or conversation.with_staff or not conversation.scene_visit:
        return None
    design = load_release(conversation.release_id).design
    scene = design.scene(conversation.scene_visit.get("name"))
    if not (scene and scene.no_input_seconds):
        return None
    return timezone.now() + timedelta(seconds=scene.no_input_seconds)


@transaction.atomic
def request_stop(conversation_id: str, message_id: str, *, force: bool) -> tuple[Message, bool]:
    """The reply, and whether this ended it. Unless forced, a running one is its owner's to end."""
    conversation = Conversation.objects.locked().filter(pk=conversation_id).first()
    replies = Message.objects.replies().select_for_update(of=["self"])
    reply = replies.filter(conversation_id=conversation_id, pk=message_id).first()
    if conversation is None or reply is None:
        raise RefusedError(Refusal.NOT_FOUND)
    if reply.has_ended:
        return reply, False
    reply.stop_requested = True
    if reply.status == Status.RUNNING and not force:
        reply.save(update_fields=["stop_requested"])
        return reply, False
    _end_without_owner(conversation, reply)
    return reply, True


def abandoned() -> QuerySet[Message]:
    """The replies whose lease has run out."""
    return Message.objects.filter(status=Status.RUNNING, lease_until__lt=Now())


def unstarted() -> QuerySet[Message]:
    """The replies that wait for nothing."""
    running = Message.objects.filter(status=Status.RUNNING, conversation=OuterRef("conversation"))
    return Message.objects.filter(~Exists(running), status=Status.ACCEPTED)


@transaction.atomic
def expire(message_id: str) -> Message | None:
    """End a reply whose owner has gone, with the text of its last checkpoint."""
    conversation = Conversation.objects.locked().filter(messages=message_id).first()
    replies = Message.objects.replies().select_for_update(of=["self"])
    reply = replies.filter(
        pk=message_id, status=Status.RUNNING, lease_until__lt=timezone.now()
    ).first()
    if conversation and reply:
        _end_without_owner(conversation, reply)
    return reply


def _end_without_owner(conversation: Conversation, reply: Message) -> None:
    """The conversation is locked."""
    reply.move_to(Status.CANCELLED if reply.stop_requested else Status.FAILED)
    if not reply.stop_requested:
        reply.error_kind = Failure.INTERRUPTED
        reply.error_detail = "The process that was writing it stopped."
    reply.vouched_urls = []  # which were live was known only to its run
    reply.seq += 1
    reply.updated_at = timezone.now()
    for name, value in _RELEASED.items():
        setattr(reply, name, value)
    reply.save()
    due_at = _renewed_wait(conversation, reply)
    if due_at and not conversation.messages.filter(status=Status.RUNNING).exists():
        Conversation.objects.filter(pk=conversation.pk).update(answer_due_at=due_at)
    reply_ended.send(Conversation, reply=reply)
