"""The connections that this process holds, by conversation."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from chat import limits
from chat.errors import Refusal, RefusedError
from chat.events import Event
from chat.feed import Feed


class Audience:
    def __init__(self) -> None:
        self._feeds: dict[str, list[Feed]] = {}
        self._by_address: Counter[str] = Counter()
        self._connections = 0

    def __iter__(self) -> Iterator[Feed]:
        return iter([feed for feeds in self._feeds.values() for feed in feeds])

    def __bool__(self) -> bool:
        return bool(self._feeds)

    def of(self, conversation_id: str) -> list[Feed]:
        return self._feeds.get(conversation_id, [])

    def deliver(self, conversation_id: str, event: Event) -> None:
        for feed in self.of(conversation_id):
            feed.offer(event)

    def check_room(self, address: str) -> None:
        if self._connections >= settings.LIMITS["connections"]:
            raise RefusedError(Refusal.RATE_LIMIT, retry_after=5)
        limits.check("address_connections", self._by_address[address])

    @contextmanager
    def connected(self, address: str) -> Iterator[None]:
        """Count a connection, from before it has shown a token."""
        self._by_address[address] += 1
        self._connections += 1
        try:
            yield
        finally:
            self._connections -= 1
            self._by_address[address] -= 1
            if not self._by_address[address]:
                del self._by_address[address]

    def add(self, feed: Feed) -> None:
        others = [other for other in self.of(feed.conversation_id) if not other.closed_because]
        # On a bad network the old connections are dead ones, so it is the oldest that goes.
        if settings.RATE_LIMITS and len(others) >= settings.LIMITS["visitor_connections"]:
            others[0].refuse(RefusedError(Refusal.RATE_LIMIT, retry_after=30))
        self._feeds.setdefault(feed.conversation_id, []).append(feed)

    def remove(self, feed: Feed) -> None:
        feeds = self._feeds[feed.conversation_id]
        feeds.remove(feed)
        if not feeds:
            del self._feeds[feed.conversation_id]
