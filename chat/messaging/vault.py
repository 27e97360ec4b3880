"""Tokens that work once, kept so that two senders never spend the same one."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from agents import database
from agents.encryption import UnreadableSecretError, decrypt, encrypt
from chat.errors import OUTAGE
from chat.messaging.interface import SEND_SECONDS, Tokens

# A lease, not a row lock: no transaction stays open while the platform answers.
_LOCK = timedelta(seconds=2 * SEND_SECONDS)
_POLL_SECONDS = 0.1


async def write_surely(function: Callable[..., Any], *args: Any, **kwargs: Any) -> None:
    """For what has happened outside, and so must be stored however long the database is away."""
    while True:
        try:
            await database.write(function, *args, **kwargs)
            return
        except OUTAGE:
            await asyncio.sleep(1)


class RowVault:
    def __init__(self, channel: QuerySet[Any]) -> None:
        self._channel = channel

    async def read(self) -> Tokens:
        stored = await database.read(self._channel.values_list("tokens", flat=True).first)
        try:
            return json.loads(decrypt(stored)) if stored else {}
        except UnreadableSecretError:
            return {}  # as good as none: staff give consent again

    async def replace(self, stale: Tokens, renew: Callable[[], Awaitable[Tokens]]) -> Tokens:
        # Shielded, since a new pair that is dropped halfway is lost for good.
        return await asyncio.shield(self._replace(stale, renew))

    async def _replace(self, stale: Tokens, renew: Callable[[], Awaitable[Tokens]]) -> Tokens:
        while not await database.write(self._lock):  # noqa: ASYNC110 (another process may hold it)
            await asyncio.sleep(_POLL_SECONDS)
        changes = {}
        try:
            tokens = await self.read()
            if tokens == stale:
                tokens = await renew()
                changes["tokens"] = encrypt(json.dumps(tokens))
            return tokens
        finally:
            await write_surely(self._channel.update, tokens_locked_until=timezone.now(), **changes)

    def _lock(self) -> bool:
        now = timezone.now()
        free = self._channel.filter(tokens_locked_until__lte=now)
        return bool(free.update(tokens_locked_until=now + _LOCK)) or not self._channel.exists()
