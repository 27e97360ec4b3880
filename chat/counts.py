"""Counts that expire. With Redis, all processes share them. Blocking."""

import logging
from functools import cache
from typing import TYPE_CHECKING

from django.conf import settings
from django.core.cache import caches

if TYPE_CHECKING:
    from redis import Redis

logger = logging.getLogger(__name__)


def add(key: str, amount: int, seconds: int) -> int:
    """The new count, which lasts that long. Without Redis's answer, 0."""
    if settings.REDIS_URL:
        return _add_in_redis(key, amount, seconds)
    counts = caches["counts"]
    counts.add(key, 0, seconds)
    try:
        return counts.incr(key, amount)
    except ValueError:  # it has just expired
        return 0


def _add_in_redis(key: str, amount: int, seconds: int) -> int:
    from redis import RedisError  # 7 MiB that a single process does without

    key = f"placard:count:{key}"
    together = _redis().pipeline()
    together.incrby(key, amount)
    together.expire(key, seconds)
    try:
        return together.execute()[0]
    except RedisError as error:
        logger.warning("A rate limit was not counted: %s", error)
        return 0


@cache
def _redis() -> "Redis":
    """Not Django's cache, which has a pool for each task, and so would connect for each message."""
    from redis import Redis

    return Redis.from_url(settings.REDIS_URL, socket_connect_timeout=0.5, socket_timeout=0.5)
