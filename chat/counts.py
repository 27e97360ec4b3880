"""Counts that expire. While Redis answers, all processes share them. Blocking."""

import logging
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import caches

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)


def add(key: str, amount: int, seconds: int) -> int:
    """Returns the new count. It is kept for `seconds`."""
    if settings.REDIS_URL:
        from redis import RedisError  # 7 MiB that a single process does without

        try:
            return _add_in_redis(f"placard:count:{key}", amount, seconds)
        except RedisError as error:
            logger.warning("A rate limit was counted in this process alone: %s", error)
    return _add_in_memory(key, amount, seconds)


def _add_in_memory(key: str, amount: int, seconds: int) -> int:
    counts = caches["counts"]
    counts.add(key, 0, seconds)
    try:
        return counts.incr(key, amount)
    except ValueError:  # it has just expired
        return 0


def _add_in_redis(key: str, amount: int, seconds: int) -> int:
    together = _redis().pipeline()
    together.incrby(key, amount)
    together.expire(key, seconds)
    return together.execute()[0]


@cache
def _redis() -> "Redis":
    """Not Django's cache, which has a pool for each task, and so would connect for each message."""
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=0.5, socket_timeout=0.5)
