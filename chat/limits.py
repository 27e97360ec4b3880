"""Limits on what one visitor or address may do. Their values are in `settings.LIMITS`."""

import ipaddress
import logging
import time
from contextlib import suppress

from django.conf import settings
from django.core.cache import caches
from django.utils.module_loading import import_string

from chat.errors import Refusal, RefusedError

logger = logging.getLogger(__name__)

WINDOW_SECONDS = 60
# A ValueError is a count that has just expired.
_UNCOUNTED = (
    (ValueError, import_string("redis.RedisError")) if settings.REDIS_URL else (ValueError,)
)


def client_address(peer: str, forwarded_for: str) -> str:
    """Who is asking. Only the entries that our own proxies added are believed."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    try:
        address = ipaddress.ip_address(hops[max(len(hops) - 1 - settings.PROXY_COUNT, 0)])
    except ValueError:
        return peer
    if isinstance(address, ipaddress.IPv6Address):
        # One subscriber holds a whole /64.
        return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
    return str(address)


def check(limit: str, used: int, retry_after: int = 5) -> None:
    """Refuse if one more would pass the limit."""
    if settings.RATE_LIMITS and used >= settings.LIMITS[limit]:
        raise RefusedError(Refusal.RATE_LIMIT, retry_after=retry_after)


def spend(limit: str, who: str) -> None:
    """Count one use in this minute, across processes. Blocking."""
    if settings.RATE_LIMITS:
        left = WINDOW_SECONDS - int(time.time()) % WINDOW_SECONDS
        check(limit, count(f"{limit}:{who}", WINDOW_SECONDS) - 1, left)


def count(name: str, seconds: int) -> int:
    """Add one in the present window of that length. Without Redis's answer, the count is 0."""
    key, counts = _in_window(name, seconds), caches["limits"]
    try:
        return 1 if counts.add(key, 1, 2 * seconds) else counts.incr(key)
    except _UNCOUNTED as error:
        logger.warning("A rate limit was not counted: %s", error)
        return 0


def give_back(name: str, seconds: int) -> None:
    with suppress(*_UNCOUNTED):
        caches["limits"].decr(_in_window(name, seconds))


def _in_window(name: str, seconds: int) -> str:
    return f"{name}:{int(time.time()) // seconds}"
