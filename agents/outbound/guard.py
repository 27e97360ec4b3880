"""Keeps the URLs that staff enter off private networks."""

import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import aiohttp
from aiohttp.abc import ResolveResult
from aiohttp.connector import Connection
from aiohttp.tracing import Trace
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from yarl import URL

from agents.outbound.errors import NotSent, Refused
from places.language import AnyText
from places.language import StaffText as _

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Not public, though `is_global` says so in some versions of Python.
_SPECIAL = [
    ip_network("168.63.129.16"),  # Azure's platform services
    ip_network("192.0.0.0/24"),  # protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # protocol assignments, Teredo among them
    ip_network("3fff::/20"),  # documentation
]


class GuardedConnector(aiohttp.TCPConnector):
    """Raises `Refused` rather than reach a private address. No proxies."""

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        if req.proxy:  # it would look the host up itself, out of our sight
            raise NotSent(_("A URL entered by staff cannot be reached through a proxy."))
        return await super().connect(req, *args, **kwargs)

    async def _resolve_host(
        self, host: str, port: int, traces: Sequence[Trace] | None = None
    ) -> list[ResolveResult]:
        # Unlike a resolver, this also sees literal and cached addresses, just before they are used.
        if _is_address(host) and not _may_reach(host, host):
            raise Refused(_refusal(host))
        found = await super()._resolve_host(host, port, traces)
        if reachable := [result for result in found if _may_reach(host, result["host"])]:
            return reachable
        raise Refused(_refusal(host))


def is_public(address: str) -> bool:
    """False too for old spellings such as 0177.1, which programs read in different ways."""
    try:
        ip = _unmapped(address)
    except ValueError:
        return False
    if isinstance(ip, IPv6Address):
        if inner := IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip.sixtofour:
            return is_public(str(inner))
        if ip not in _GLOBAL_UNICAST:
            return False
    return ip.is_global and not ip.is_multicast and not any(ip in block for block in _SPECIAL)


def check_url(url: str) -> None:
    """Validate at save time what can be known without DNS."""
    host = parse_url(url).raw_host or ""
    name = host.rstrip(".")
    if name == "localhost" or name.endswith(".localhost"):
        addresses = ["127.0.0.1", "::1"]
    elif _is_address(name):
        addresses = [name]
    else:
        return
    if not any(_may_reach(host, address) for address in addresses):
        raise ValidationError(str(_refusal(host)), code="private")


def parse_url(url: str) -> URL:
    try:
        parsed = URL(url)
    except (ValueError, IndexError):  # yarl raises the latter for brackets with no host
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.raw_host:
        raise ValidationError(gettext("The URL must look like https://host/path."), code="invalid")
    if parsed.raw_user is not None or parsed.raw_password is not None:
        problem = gettext("A URL cannot hold a user name or password. Send them in a header.")
        raise ValidationError(problem, code="credentials")
    return parsed


def _may_reach(host: str, address: str) -> bool:
    return is_public(address) or any(
        _allows(entry.strip(), host, address) for entry in settings.PLACARD_OUTBOUND_ALLOW
    )


def _allows(entry: str, host: str, address: str) -> bool:
    try:
        network = ip_network(entry.strip("[]"), strict=False)
    except ValueError:
        return entry.lower().rstrip(".") == host.lower().rstrip(".")
    with suppress(ValueError):
        return _unmapped(address) in network
    return False


def _unmapped(address: str) -> IPv4Address | IPv6Address:
    ip = ip_address(address)
    return getattr(ip, "ipv4_mapped", None) or ip


def _is_address(host: str) -> bool:
    """Whether the system would read `host` as an address, in any spelling, and not as a name."""
    with suppress(OSError, ValueError):
        return ":" in host or bool(socket.inet_aton(host))
    return False


def _refusal(host: str) -> AnyText:
    return _(
        "%(host)s is not a public address. To reach it, the operator must add it to "
        "PLACARD_OUTBOUND_ALLOW."
    ) % {"host": host}
