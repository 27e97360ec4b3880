"""Writes one reply: the turn's events through the filter, numbered and buffered."""

import asyncio
import copy
import logging
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from agents import database
from agents.llm.interface import Failure, ModelError, Text
from agents.turn import LinksLimited, PlacesGiven, ToolStarted
from cards.models import CardProblem
from cards.reply import Delta, RenderedReply, ReplyStream
from chat import budget, events, logs
from chat.errors import OUTAGE, RefusedError
from chat.events import Event, ReplayBuffer
from chat.metrics import tallies
from chat.models import Message
from chat.presentation import MessageJson, present, present_reply, render_visible
from chat.runs import leases
from chat.runs.clock import FrameClock
from chat.runs.grounding import Grounding
from chat.runs.jobs import Job
from chat.states import Status

logger = logging.getLogger(__name__)

_QUICK_TO_RENDER = 3000  # characters; more would keep other visitors waiting


class Run:
    def __init__(self, job: Job, clock: FrameClock, send: Callable[["Run", Event], None]) -> None:
        self.reply = job.reply
        self.is_trial = job.release.is_trial  # it spends tokens, and is in no other figure
        self.followers: set[str] = set()  # other processes that want its deltas
        self.has_next = False  # once it has ended: whether another reply waits for its turn
        self._job = job
        self._ids = {"conversation": job.conversation.id, "message": job.reply.id}
        self._clock = clock
        self._send = send
        self._grounding = Grounding(job)
        self._stream = ReplyStream(self._grounding.context)
        self._buffer = ReplayBuffer()
        self._source = ""
        self._frames_had = 0
        self._activity: str | None = None
        self._has_shown_text = False
        self._halted_by: Failure | None = None
        self._writing = asyncio.create_task(self._write())

    @property
    def is_stopping(self) -> bool:
        return bool(self._writing.cancelling()) or self._writing.done()

    def stop(self) -> None:
        """Close the model's request and drop whatever else it sends."""
        if not self.is_stopping:
            self._writing.cancel()

    def interrupt(self) -> None:
        if not self.is_stopping:
            self._halted_by = Failure.INTERRUPTED
        self.stop()

    def progress(self) -> leases.Progress:
        return leases.Progress(
            self._source, self._stream.html, self._buffer.last_seq, self._grounding.used_ids
        )

    def trace(self) -> list[dict[str, Any]]:
        return self._job.turn.trace()

    def events_after(self, seq: int | None) -> list[Event]:
        """What brings a client at `seq` up to date: the deltas it missed, or a snapshot."""
        missed = None if seq is None else self._buffer.after(seq)
        if missed is not None:
            return missed
        tallies.count("snapshots")
        _rendered, fields = self._render(self._reply_as(Status.RUNNING))
        return [events.snapshot(fields | {"activity": self._activity})]

    async def finish(self) -> MessageJson:
        """Wait for the reply to end, and store it. Returns the stored message."""
        logs.tag(**self._ids)
        ended = await self._outcome()
        if len(ended.source) > _QUICK_TO_RENDER or ended.place_ids:
            rendered, fields = await database.read(self._render, ended)
        else:
            rendered, fields = self._render(ended)
        if ended.status == Status.COMPLETED and not (fields["text"] or rendered.places):
            ended = self._failed(Failure.VALIDATION, "The answer was empty, or only rejected tags.")
            rendered, fields = self._render(ended)
        ended.rejected_tags, ended.trace = rendered.rejected_tags, self.trace()
        if self._grounding.context.vouched_urls is not None:
            ended.vouched_urls = rendered.links_off_allowlist()
        if self._job.conversation.streams and ended.status == Status.COMPLETED:
            self._send_edit(self._stream.settle(fields["html"]))
        fields["seq"] = ended.seq = self._buffer.last_seq + 1
        # The ending is announced only once it is stored, however long the database is away.
        while True:
            try:
                is_stored = await database.write(self._store, ended, rendered)
                if is_stored:
                    self._count(ended, fields)
                # Actions are stored apart from the run, and others may have ended it.
                may_have_acted = self._job.release.may_have_actions(self._job.state)
                if not is_stored or may_have_acted or ended.cue or ended.handoff:
                    return await database.read(self._as_stored)
                return fields
            except OUTAGE:
                await asyncio.sleep(1)
            except (RefusedError, Message.DoesNotExist):  # the conversation has been erased
                return fields

    async def _write(self) -> None:
        logs.tag(**self._ids)
        if self.reply.cue.get("kind") == "decision":
            self._job.turn.decided = await self._job.actor.decide()
        if not await self._job.escalation.takes_turn():
            await self._play()
        if words := await self._job.escalation.conclude():
            await self._take_text(words, pause=False)
        await self._grounding.look_up(self._stream.close())

    async def _play(self) -> None:
        async with aclosing(self._job.events()) as turn:
            async for event in turn:
                match event:
                    case Text(text, is_last, takes_back):
                        if takes_back:
                            self._take_back(takes_back)
                        await self._take_text(text, pause=not is_last)
                    case ToolStarted(name):
                        self._activity = name
                        self._send_delta(activity=name)
                    case PlacesGiven(ids):
                        await self._grounding.allow(ids)
                    case LinksLimited(urls):
                        self._grounding.context.vouched_urls = urls

    async def _take_text(self, text: str, *, pause: bool) -> None:
        room = settings.LIMITS["reply_length"] - len(self._source)
        self._source += text[:room]
        if tagged_ids := self._stream.feed(text[:room]):
            await self._grounding.look_up(tagged_ids)
        if len(text) > room:
            raise ModelError(Failure.LENGTH, "The reply passed PLACARD_MAX_REPLY_LENGTH.")
        if self._job.conversation.streams:
            self._send_edit(self._stream.flush())
            if not self._has_shown_text:
                return  # the first text goes out at once
        if pause:
            await self._clock.next_frame(len(self._source), self._frames_had)
            self._frames_had += 1

    def _take_back(self, length: int) -> None:
        self._source = self._source[:-length]
        self._stream = ReplyStream(self._grounding.context)
        self._stream.feed(self._source)
        if self._job.conversation.streams:
            self._send_edit(self._stream.flush() or Delta(0, ""))

    def _send_edit(self, edit: Delta | None) -> None:
        if edit:
            self._activity = None
            self._send_delta(at=edit.at, html=edit.html)
            self._count_first_text()

    def _send_delta(self, **change: Any) -> None:
        if self._job.conversation.streams:
            event = events.delta(self.reply.id, self._buffer.last_seq + 1, **change)
            self._buffer.add(event)
            self._send(self, event)

    async def _outcome(self) -> Message:
        await asyncio.wait([self._writing])
        if self._writing.cancelled():
            if self._halted_by is None:
                return self._reply_as(Status.CANCELLED)
            return self._failed(self._halted_by, "The server was shut down.")
        match self._writing.exception():
            case None:
                completed = self._reply_as(Status.COMPLETED)
                self._job.complete(completed)
                return completed
            case ModelError() as error:
                return self._failed(error.kind, str(error))
            case error:
                logger.error("A reply met a fault", exc_info=error)
                return self._failed(Failure.INTERRUPTED, type(error).__name__)

    def _failed(self, kind: Failure, detail: str) -> Message:
        failed = self._reply_as(Status.FAILED)
        failed.error_kind, failed.error_detail = kind, detail
        return failed

    def _reply_as(self, status: Status) -> Message:
        """A copy with the text so far. `self.reply` stays running until the ending is stored."""
        reply = copy.copy(self.reply)
        for name, value in self.progress()._asdict().items():
            setattr(reply, name, value)
        if status != reply.status:
            reply.move_to(status)
        return reply

    def _render(self, reply: Message) -> tuple[RenderedReply, MessageJson]:
        rendered = render_visible(reply, self._grounding.context)
        return rendered, present_reply(reply, rendered)

    def _store(self, ended: Message, rendered: RenderedReply) -> bool:
        with transaction.atomic():
            is_stored = leases.finish(self._job, ended, rendered.places)
            CardProblem.objects.record(self._grounding.deck.problems)
        with suppress(*OUTAGE):  # the sweep finds it later
            self.has_next = leases.has_waiting_reply(ended.conversation_id)
        return is_stored

    def _as_stored(self) -> MessageJson:
        return present(self._job.conversation, [Message.objects.replies().get(pk=self.reply.pk)])[0]

    def _count_first_text(self) -> None:
        if not self._has_shown_text:
            self._has_shown_text = True
            if not self.is_trial:
                tallies.observe("first_text_seconds", timezone.now() - self.reply.created_at)

    def _count(self, ended: Message, fields: MessageJson) -> None:
        if fields["html"]:
            self._count_first_text()
        if not self.is_trial:
            tallies.count_ending(ended)
        spent_on = "trial" if self.is_trial else ended.status
        budget.spend(self._job.release.agent_slug, spent_on, self._job.turn.usage)
