"""What one connection is sent: each event once and in order, whatever reaches this process."""

import asyncio
from collections import deque
from collections.abc import Callable

from chat.errors import RefusedError
from chat.events import Event, refusal
from chat.metrics import tallies
from chat.models import Conversation

# Several of the longest replies. A reader this far behind is dropped, and resumes.
MAX_BACKLOG = 1_000_000


class Feed:
    def __init__(self, conversation: Conversation, on_gap: Callable[["Feed", str], None]) -> None:
        self.conversation = conversation
        self.conversation_id = conversation.id
        self.cursors: dict[str, int] = {}  # the client's seq of each unfinished reply
        self.closed_because: str | None = None
        self._on_gap = on_gap
        self._ended: set[str] = set()
        self._known_up_to = 0  # the client had every reply up to this position when it joined
        self._early: list[Event] | None = []  # what arrives while it is joining
        self._backlog: deque[tuple[str, Event | None]] = deque()
        self._room = MAX_BACKLOG
        self._news: asyncio.Future[None] | None = None

    def go_live(self, known_up_to: int) -> None:
        self._known_up_to = known_up_to
        early, self._early = self._early or [], None
        for event in early:
            self.offer(event)

    def offer(self, event: Event) -> None:
        """Send the event if it is the next thing that the client needs."""
        if self._early is not None:
            self._early.append(event)
            return
        cursor = self.cursors.get(event.message_id, 0)
        if event.message_id in self._ended or (event.seq <= cursor and not event.ends):
            return
        if event.type == "delta" and event.seq != cursor + 1:
            self._on_gap(self, event.message_id)
        else:
            self.send_event(event)

    def lacks(self, message_id: str, position: int, seq: int, *, ended: bool) -> bool:
        """Whether a reply as stored holds something that the client has not been sent."""
        if message_id in self.cursors:
            return ended or seq > self.cursors[message_id]
        is_live = self._early is None
        return is_live and position > self._known_up_to and message_id not in self._ended

    def has_seen_end(self, message_id: str) -> bool:
        return message_id in self._ended

    def send_event(self, event: Event) -> None:
        if event.ends:
            self.cursors.pop(event.message_id, None)
            self._ended.add(event.message_id)
        elif event.message_id not in self._ended:
            self.cursors[event.message_id] = event.seq
        self.send(event.frame, event)

    def send(self, frame: str, event: Event | None = None) -> None:
        if self.closed_because:
            return
        # What a client is sent on joining is a page at most, and does not count against it.
        if self._early is None and self._room < 0:
            tallies.count("slow_readers")
            self._backlog.clear()
            self.close("slow")
            return
        self._room -= len(frame) if self._early is None else 0
        self._backlog.append((frame, event))
        self._wake()

    def refuse(self, error: RefusedError) -> None:
        self.send(refusal(error, self.conversation.language))
        self.close(error.kind)

    def close(self, because: str) -> None:
        """End the feed once its backlog has been read."""
        self.closed_because = self.closed_because or because
        self._wake()

    async def next(self) -> tuple[str, Event | None] | None:
        """The next frame, with its event if it is one. None once the feed has closed."""
        while not self._backlog:
            if self.closed_because:
                return None
            self._news = asyncio.get_running_loop().create_future()
            await self._news
        frame, event = self._backlog.popleft()
        self._room = min(self._room + len(frame), MAX_BACKLOG)
        return frame, event

    def _wake(self) -> None:
        if self._news and not self._news.done():
            self._news.set_result(None)
