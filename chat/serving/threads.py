"""Django starts a thread for each request, however many come, and each opens SQLite anew."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext

# More would only take turns at the interpreter's lock, and take it from the replies.
_AT_ONCE = 4
# A request that lasts longer is waiting or streaming, and lets the next one in.
_TURN_SECONDS = 0.25


class FewThreads:
    """Lets a burst of requests in a few at a time, on threads that are kept."""

    def __init__(self, application: Any) -> None:
        self._application = application
        self._turns = asyncio.Semaphore(_AT_ONCE)
        self._idle: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        await self._turns.acquire()
        holds_turn, is_kept = True, False

        def end_turn() -> None:
            nonlocal holds_turn
            if holds_turn:
                holds_turn = False
                self._turns.release()

        timer = asyncio.get_running_loop().call_later(_TURN_SECONDS, end_turn)
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(1, "request")
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self._application(scope, receive, send)
            is_kept = len(self._idle) < _AT_ONCE  # after an error it may still be busy
        finally:
            timer.cancel()
            end_turn()
            if is_kept:
                self._idle.append(thread)
            else:
                thread.shutdown(wait=False)
