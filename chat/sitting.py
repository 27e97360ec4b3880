"""A conversation held from blocking code: a test, or the terminal.

It has a runner and an event loop of its own, so it is the same inside the server and with none.
It renews its own leases and takes up no one else's replies, so a server beside it is undisturbed.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from agents import database
from agents.llm.openai import close_sessions
from chat.metrics import tallies
from chat.models import Conversation, Message, Role
from chat.requests import ReplyRequest
from chat.runs import leases
from chat.runs.runner import Runner
from chat.runs.upkeep import Upkeep
from places.ids import random_id

_POLL_SECONDS = 0.05


class Sitting:
    def __init__(self, conversation: Conversation, loop: asyncio.Runner) -> None:
        self.conversation = conversation
        self._loop = loop
        self._runner = Runner()
        self._heard_up_to = 0

    def send(self, **content: Any) -> list[Message]:
        """Send what a web client would, and then `listen`. Raises `RefusedError`."""
        return self._converse(ReplyRequest.parse({"request_id": random_id(12), **content}))

    def listen(self) -> list[Message]:
        """Wait for every reply to end, and return what has been said to the visitor since."""
        return self._converse(None)

    def _converse(self, request: ReplyRequest | None) -> list[Message]:
        try:
            self._loop.run(self._see_through(request))
        finally:
            tallies.save()  # the token budget is shared with the server
        later = self.conversation.messages.filter(position__gt=self._heard_up_to)
        heard = list(later.exclude(role=Role.USER).select_related("question").order_by("position"))
        self._heard_up_to = heard[-1].position if heard else self._heard_up_to
        return heard

    async def _see_through(self, request: ReplyRequest | None) -> None:
        runner = self._runner
        keeper = runner.spawn(Upkeep(runner).keep_leases())
        try:
            if request:
                await runner.submit(self.conversation, request, address=None)
            while runner.runs or await self._is_more_to_come():  # noqa: ASYNC110
                await asyncio.sleep(_POLL_SECONDS)
        except asyncio.CancelledError:  # Ctrl-C
            for message_id in list(runner.runs):
                await runner.stop(self.conversation, message_id)
            raise
        finally:
            keeper.cancel()

    async def _is_more_to_come(self) -> bool:
        """A notice waits for whichever runner comes first, and that one may have died since."""
        unfinished = self.conversation.messages.unfinished().values_list("pk", flat=True)
        message_ids: list[str] = await database.read(lambda: list(unfinished))
        for message_id in message_ids:
            await database.write(leases.expire, message_id)
        if message_ids:
            await self._runner.start_next(self.conversation.id)
        return bool(message_ids)


@contextmanager
def sit(conversation: Conversation) -> Iterator[Sitting]:
    """Not inside a transaction: other threads write the replies."""
    with asyncio.Runner() as loop:
        try:
            yield Sitting(conversation, loop)
        finally:
            loop.run(close_sessions())
