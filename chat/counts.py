"""Counts uses in windows of time. While Redis answers, all processes share them. Blocking."""

import logging
import threading
import time
from collections import OrderedDict
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)

_MAX_NAMES = 100_000  # in one window; past that, the longest unused is forgotten

# The latest window of each length. Django's cache would keep those that have passed as well.
_in_memory: dict[int, tuple[int, OrderedDict[str, int]]] = {}
_lock = threading.Lock()


def count(name: str, seconds: int) -> int:
    """Add one in the present window of that length, and return the sum."""
    return _add(name, 1, seconds)


def give_back(name: str, seconds: int) -> None:
    if _add(name, -1, seconds) < 0:  # it was counted in the window before
        _add(name, 1, seconds)


def _window(seconds: int) -> int:
    return int(time.time()) // seconds


def _add(name: str, amount: int, seconds: int) -> int:
    if settings.REDIS_URL:
        from redis import RedisError  # 7 MiB that a single process does without

        try:
            return _add_in_redis(name, amount, seconds)
        except RedisError as error:
            logger.warning("A rate limit was counted in this process alone: %s", error)
    return _add_in_memory(name, amount, seconds)


def _add_in_memory(name: str, amount: int, seconds: int) -> int:
    with _lock:
        window = _window(seconds)
        if seconds not in _in_memory or _in_memory[seconds][0] != window:
            _in_memory[seconds] = window, OrderedDict()
        sums = _in_memory[seconds][1]
        sums[name] = sums.pop(name, 0) + amount
        if len(sums) > _MAX_NAMES:
            sums.popitem(last=False)
        return sums[name]


def _add_in_redis(name: str, amount: int, seconds: int) -> int:
    key = f"placard:count:{name}:{_window(seconds)}"
    together = _redis().pipeline()
    together.incrby(key, amount)
    together.expire(key, seconds)
    return together.execute()[0]


@cache
def _redis() -> "Redis":
    """Not Django's cache, which has a pool for each task, and so would connect for each message."""
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=0.5, socket_timeout=0.5)
