import asyncio

# Slow enough that a frame carries several words, fast enough to read as typing.
FRAME_SECONDS = 0.1
# Past its opening lines a reply is far ahead of its reader, and the page smooths longer frames.
_LATER_FRAME_SECONDS = 0.3
_OPENING_CHARACTERS = 300
_OPENING_FRAMES = 5  # however much they hold, so that a very quick model's ending is seen soon
# With more replies than this allows, each gets fewer and longer frames, and none falls behind.
_FRAMES_A_SECOND = 1000
# Nothing else has the loop while a batch is rendered: no question, Stop or ending.
_BATCH = 25


class FrameClock:
    """Timers shared by runs, so that the process wakes once for a batch and not once a reply."""

    def __init__(self) -> None:
        self._opening, self._later = _Beat(FRAME_SECONDS), _Beat(_LATER_FRAME_SECONDS)

    def next_frame(self, characters_written: int, frames_had: int) -> asyncio.Future[None]:
        is_opening = characters_written < _OPENING_CHARACTERS or frames_had < _OPENING_FRAMES
        return (self._opening if is_opening else self._later).next()


class _Beat:
    def __init__(self, seconds: float) -> None:
        self._shortest = seconds
        self._waiting = 0
        self._batch: list[asyncio.Future[None]] = []  # the latest, which may still have room

    def next(self) -> asyncio.Future[None]:
        loop = asyncio.get_running_loop()
        if len(self._batch) in (0, _BATCH):
            self._batch = []
            seconds = min(max(self._waiting / _FRAMES_A_SECOND, self._shortest), 1)
            loop.call_later(seconds, self._wake, self._batch)
        self._waiting += 1
        self._batch.append(waiter := loop.create_future())
        return waiter

    def _wake(self, batch: list[asyncio.Future[None]]) -> None:
        self._waiting -= len(batch)
        for waiter in batch:
            if not waiter.done():
                waiter.set_result(None)
        batch.clear()
