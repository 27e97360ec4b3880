"""Background work: deadlines, webhooks, and carrying stored messages to connections."""

import asyncio
from contextlib import suppress
from typing import Any

from django.db.models import Q
from django.dispatch import receiver
from django.utils import timezone

from agents import database
from chat import events
from chat.errors import OUTAGE, RefusedError
from chat.handoff import desk, webhook
from chat.metrics import tallies
from chat.models import Handoff, Message
from chat.presentation import present
from chat.runs.runner import Runner, runner
from chat.signals import message_stored
from chat.states import Status

_BATCH = 100


class Watch:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._loop: asyncio.AbstractEventLoop | None = None
        self._in_order = asyncio.Lock()

    async def sweep(self) -> None:
        self._loop, now = asyncio.get_running_loop(), timezone.now()
        due = Handoff.objects.filter(Q(deadline__lte=now) | Q(webhook_due_at__lte=now))[:_BATCH]
        for handoff in await database.read(list, due):
            if handoff.webhook_due_at and handoff.webhook_due_at <= now:
                self._runner.spawn(webhook.send(handoff.pk))
            if handoff.deadline and handoff.deadline <= now:
                with suppress(RefusedError):  # it has just been erased
                    await database.write(desk.time_out, handoff.pk)

    def carry(self, message_id: str) -> None:
        """From any thread. Outside a server there is no connection to carry it to."""
        if self._loop:
            self._loop.call_soon_threadsafe(lambda: self._runner.spawn(self._carry(message_id)))

    async def _carry(self, message_id: str) -> None:
        # After an outage a client reconnects, or its process's poll finds the message.
        with suppress(*OUTAGE, RefusedError, Message.DoesNotExist):
            async with self._in_order:
                message, event = await database.read(_ending_of, message_id)
                self._runner.announce(message.conversation_id, event)
            if message.status == Status.CANCELLED:
                tallies.count_ending(message)
                self._runner.halt(message_id)
            await self._runner.start_next_if_waiting(message.conversation_id)


def _ending_of(message_id: str) -> tuple[Message, events.Event]:
    message = Message.objects.select_related("conversation", "question").get(pk=message_id)
    return message, events.ending(present(message.conversation, [message])[0])


watch = Watch(runner)


@receiver(message_stored)
def _on_stored(message_id: str, **_signal: Any) -> None:
    watch.carry(message_id)
