"""Notes between processes, over Redis. Any may be lost: each has a backstop in the database."""

import asyncio
import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import orjson

if TYPE_CHECKING:
    from redis.asyncio import Redis

logger = logging.getLogger(__name__)

_EVERYONE = "all"
_MAX_UNSENT = 10_000
_PING_SECONDS = 10


class Peers:
    """Without a Redis URL there are none, and notes go nowhere."""

    def __init__(self, url: str, name: str, receive: Callable[..., None]) -> None:
        self.exist = bool(url)
        self._url = url
        self._name = name
        self._receive = receive  # called with the sender, then the note's items
        self._unsent: asyncio.Queue[tuple[str, bytes]] = asyncio.Queue(_MAX_UNSENT)

    def tell(self, peer: str, *note: Any) -> None:
        if self.exist and not self._unsent.full():
            self._unsent.put_nowait((peer, orjson.dumps([self._name, *note], default=list)))

    def tell_everyone(self, *note: Any) -> None:
        self.tell(_EVERYONE, *note)

    async def keep_connected(self) -> None:
        from redis import RedisError  # 7 MiB that a single process does without

        while True:
            try:
                await self._exchange()
            except* (RedisError, OSError) as errors:
                logger.warning("Redis is unreachable: %s", errors.exceptions[0])
            await asyncio.sleep(1)

    async def _exchange(self) -> None:
        from redis.asyncio import Redis

        redis = Redis.from_url(
            self._url, socket_connect_timeout=2, socket_timeout=3 * _PING_SECONDS
        )
        # All of a Redis server's databases share its channels, so ours carry the number.
        prefix = f"placard:{redis.get_connection_kwargs().get('db', 0)}:"
        async with redis, asyncio.TaskGroup() as tasks:
            tasks.create_task(self._listen(redis, prefix))
            tasks.create_task(self._send(redis, prefix))

    async def _listen(self, redis: "Redis", prefix: str) -> None:
        async with redis.pubsub(ignore_subscribe_messages=True) as inbox:
            await inbox.subscribe(prefix + _EVERYONE, prefix + self._name)
            while True:
                message = await inbox.get_message(timeout=_PING_SECONDS)
                if message is None:
                    await inbox.ping()  # a dead connection is only found by writing to it
                elif message["type"] == "message":
                    self._deliver(*orjson.loads(message["data"]))

    def _deliver(self, sender: str, *note: Any) -> None:
        if sender != self._name:
            try:
                self._receive(sender, *note)
            except Exception:
                logger.exception("A note from another process could not be handled")

    async def _send(self, redis: "Redis", prefix: str) -> None:
        while True:
            notes = [await self._unsent.get()]
            notes += [self._unsent.get_nowait() for _ in range(self._unsent.qsize())]
            async with redis.pipeline(transaction=False) as batch:
                for peer, note in notes:
                    batch.publish(prefix + peer, note)
                await batch.execute()
