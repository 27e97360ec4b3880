"""The process's background work: checkpoints, recovery, and the backstop for lost notes."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from agents import database
from agents.llm.openai import close_sessions
from chat import alerts, erasing
from chat.actions import ledger
from chat.errors import OUTAGE, RefusedError
from chat.handoff.watch import watch
from chat.messaging.courier import courier
from chat.metrics import tallies
from chat.notifications import rounds
from chat.resume import repair_feeds
from chat.runs import leases
from chat.runs.runner import Runner, runner
from chat.scenes import silence
from chat.transcripts import search

logger = logging.getLogger(__name__)

CHECKPOINT_SECONDS = 1.5
_SWEEP_SECONDS = 2
_POLL_SECONDS = 1
_TALLY_SECONDS = 10
_ALERT_SECONDS = 3
_CHANNEL_CARE_SECONDS = 900
_INDEX_SECONDS = 5
_RETENTION_SECONDS = 3600
# A row's time is taken before it commits, and on another machine's clock.
_POLL_OVERLAP = timedelta(seconds=5)
# After an outage every lease has run out. Their owners get this long to renew them.
_RECOVERY_SECONDS = 5


class Upkeep:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._tasks: list[asyncio.Task] = []
        self._polled_at = timezone.now()
        self._outage_seen_at = float("-inf")

    def start(self) -> None:
        """Safe to call again. Daphne has no lifespan events, so transports call it too."""
        if self._tasks:
            return
        jobs = [
            self.keep_leases(),
            self._every(_SWEEP_SECONDS, self._sweep),
            self._every(_TALLY_SECONDS, self._save_tallies),
            self._every(_INDEX_SECONDS, self._index_messages),
            self._every(_RETENTION_SECONDS, self._delete_expired),
            self._every(_SWEEP_SECONDS, courier.sweep),
            self._every(_SWEEP_SECONDS, watch.sweep),
            self._every(_SWEEP_SECONDS, rounds.send_what_is_due),
            self._every(_CHANNEL_CARE_SECONDS, courier.maintain),
        ]
        if settings.EMAIL_URL:
            jobs.append(self._every(_ALERT_SECONDS, self._send_alerts))
        if self._runner.peers.exist:
            jobs += [self._runner.peers.keep_connected(), self._every(_POLL_SECONDS, self._poll)]
        self._tasks = [self._runner.spawn(job) for job in jobs]

    async def keep_leases(self) -> None:
        await self._every(CHECKPOINT_SECONDS, self._checkpoint)

    async def shut_down(self, seconds: float) -> None:
        await self._runner.drain(seconds)
        for feed in self._runner.audience:
            feed.close("restart")
        await courier.close()
        await self._attempt(self._save_tallies)
        await close_sessions()
        await asyncio.sleep(0.1)  # for the last frames and notes to be written
        for task in self._tasks:
            task.cancel()

    async def _every(self, seconds: float, job: Callable[[], Awaitable[None]]) -> None:
        while True:
            await self._attempt(job)
            await asyncio.sleep(seconds)

    async def _attempt(self, job: Callable[[], Awaitable[None]]) -> None:
        try:
            await job()
        except OUTAGE as error:
            self._outage_seen_at = time.monotonic()
            logger.warning("The database is unreachable: %s", error)
        except Exception:
            logger.exception("Background work failed")

    async def _checkpoint(self) -> None:
        runs = dict(self._runner.runs)
        if runs:
            progress = {message_id: run.progress() for message_id, run in runs.items()}
            may_go_on = await database.write(leases.checkpoint, self._runner.name, progress)
            for message_id in runs.keys() - may_go_on:
                runs[message_id].stop()

    async def _sweep(self) -> None:
        (abandoned, waiting), unsettled, silent = await database.read(
            lambda: (leases.neglected(), ledger.overdue(), silence.overdue())
        )
        if time.monotonic() - self._outage_seen_at > _RECOVERY_SECONDS:
            for message_id in set(abandoned) - self._runner.runs.keys():
                if reply := await database.write(leases.expire, message_id):
                    await self._runner.announce_ending(reply)
                    waiting.append(reply.conversation_id)
            for action_id in unsettled:
                await database.write(ledger.give_up, action_id)
        for conversation_id in silent:
            if await database.write(silence.tell_scene, conversation_id):
                waiting.append(conversation_id)
        for conversation_id in waiting:
            with suppress(RefusedError):  # it has just been erased
                await self._runner.start_next(conversation_id)

    async def _poll(self) -> None:
        now = timezone.now()
        if self._runner.audience:
            await repair_feeds(self._runner, since=self._polled_at - _POLL_OVERLAP)
        self._polled_at = now

    async def _send_alerts(self) -> None:
        # Not on the writers' thread, where a slow mail server would hold up every chat.
        while await database.read(alerts.send_next):
            pass

    async def _delete_expired(self) -> None:
        for batch in await database.read(erasing.expired_batches):
            await database.write(batch)

    async def _index_messages(self) -> None:
        while entries := await database.read(search.entries_due):
            await database.write(search.store, entries)

    async def _save_tallies(self) -> None:
        await database.write(tallies.save)


upkeep = Upkeep(runner)
