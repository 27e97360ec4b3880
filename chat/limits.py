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
        check(limit, counts.count(f"{limit}:{who}", WINDOW_SECONDS) - 1, left)
