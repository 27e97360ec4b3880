"""Limits on what one visitor or address may do. Their values are in `settings.LIMITS`."""

import ipaddress
import time

from django.conf import settings

from chat import counts
from chat.errors import Refusal, RefusedError

WINDOW_SECONDS = 60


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
    """Add one in the present window of that length."""
    return counts.add(_in_window(name, seconds), 1, seconds)


def give_back(name: str, seconds: int) -> None:
    key = _in_window(name, seconds)
    if counts.add(key, -1, seconds) < 0:  # it was counted in the window before
        counts.add(key, 1, seconds)


def _in_window(name: str, seconds: int) -> str:
    return f"{name}:{int(time.time()) // seconds}"
