"""The one HTTP client for URLs that staff enter. It keeps them off private networks."""

import asyncio
import os
import re
import socket
import string
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any
from urllib.parse import quote, urljoin

import aiohttp
from aiohttp.abc import ResolveResult
from aiohttp.connector import Connection
from aiohttp.http import HttpProcessingError
from aiohttp.tracing import Trace
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from yarl import URL

MAX_REDIRECTS = 3

_METHODS = {"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}
_REDIRECTS = {301, 302, 303, 307, 308}
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NOT_IN_HEADERS = re.compile("[\0-\x08\n-\x1f\x7f\ud800-\udfff]")
# These say where a request goes and where it ends, so a wrong one could make two of it.
_OWN_HEADERS = {"connection", "content-length", "expect", "host", "transfer-encoding", "upgrade"}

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


class OutboundError(Exception):
    """The message may name the host, but never the URL's path or query, or a header's value."""


class NotSent(OutboundError):  # noqa: N818
    """No byte of the request left, so it is safe to try again."""


class Refused(NotSent):
    """The address is private. After a GET's redirect, this is about the hop that was refused."""


class OutcomeUnknown(OutboundError):  # noqa: N818
    """The server may have acted on the request."""


@dataclass(frozen=True, slots=True)
class Response:
    status: int
    headers: Mapping[str, str] = field(repr=False)  # names in any case
    body: bytes = field(repr=False)


async def send(
    method: str,
    url: str,
    *,
    headers: Mapping[str, str] = {},
    body: bytes | None = None,
    timeout: float = 10,  # noqa: ASYNC109 (only here can it be told from an unknown outcome)
    max_bytes: int = 1_000_000,
) -> Response:
    """Send a request at most once. `url` is already percent-encoded, and is sent as it is."""
    method = method.upper()
    _check_request(method, headers)
    try:
        target = _target(url)
    except ValidationError as error:
        raise NotSent(error.message) from None

    call = _Call(max_bytes)
    try:
        async with asyncio.timeout(timeout), call.session() as session:
            for _hop in range(MAX_REDIRECTS + 1):
                async with session.request(
                    method, target, headers=headers, data=body, allow_redirects=False
                ) as response:
                    location = response.headers.get("Location")
                    if method != "GET" or response.status not in _REDIRECTS or not location:
                        return await call.read(response)
                previous, target = target, _redirected(target, location)
                if _origin(target) != _origin(previous):
                    headers, body = {}, None
    except (aiohttp.ClientError, HttpProcessingError, OSError, ValueError) as error:
        # Unchained, because aiohttp's errors carry the URL and the request's headers.
        raise call.failure(target, error) from None
    raise OutcomeUnknown(_("%(host)s redirects too many times.") % {"host": target.raw_host})


def guarded_connector(**options: Any) -> aiohttp.TCPConnector:
    """A connector that raises `Refused` rather than reach a private address. No proxies."""
    return _GuardedConnector(**options)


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
    host = _parsed(url).raw_host or ""
    name = host.rstrip(".")
    if name == "localhost" or name.endswith(".localhost"):
        addresses = ["127.0.0.1", "::1"]
    elif _is_address(name):
        addresses = [name]
    else:
        return
    if not any(_may_reach(host, address) for address in addresses):
        raise ValidationError(_refusal(host), code="private")


class _GuardedConnector(aiohttp.TCPConnector):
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


@dataclass(slots=True)
class _Call:
    max_bytes: int
    connected: bool = False

    def session(self) -> aiohttp.ClientSession:
        trace = aiohttp.TraceConfig()
        trace.on_connection_create_end.append(self._on_connected)  # after TLS, before any byte
        return aiohttp.ClientSession(
            connector=guarded_connector(force_close=True),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": "Placard"},
            middlewares=[self._without_retry],
            timeout=aiohttp.ClientTimeout(),
            trace_configs=[trace],
        )

    async def read(self, response: aiohttp.ClientResponse) -> Response:
        body = bytearray()
        async for chunk in response.content.iter_any():
            body += chunk
            if len(body) > self.max_bytes:
                problem = _("The answer from %(host)s is over %(limit)d bytes.")
                raise OutcomeUnknown(
                    problem % {"host": response.url.raw_host, "limit": self.max_bytes}
                )
        return Response(response.status, response.headers, bytes(body))

    def failure(self, url: URL, error: Exception) -> OutboundError:
        names = {"host": url.raw_host, "reason": _reason(error)}
        if self.connected:
            return OutcomeUnknown(_("No complete answer from %(host)s: %(reason)s.") % names)
        return NotSent(_("Could not connect to %(host)s: %(reason)s.") % names)

    async def _on_connected(self, *details: object) -> None:
        self.connected = True

    async def _without_retry(
        self, request: aiohttp.ClientRequest, handler: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        # aiohttp sends a GET, PUT or DELETE again if it sees one of these errors.
        try:
            return await handler(request)
        except (aiohttp.ClientOSError, aiohttp.ServerDisconnectedError) as error:
            raise self.failure(request.url, error) from None


def _reason(error: Exception) -> str:
    match error:
        case TimeoutError():
            return _("the time ran out")
        case aiohttp.ClientConnectorDNSError():
            return _("the name was not found")
        case aiohttp.ClientConnectorCertificateError():
            return _("its certificate is not trusted")
        case aiohttp.ClientSSLError():
            return _("it does not speak HTTPS")
        case OSError(errno=int(number)):
            return os.strerror(number)
        case aiohttp.ServerDisconnectedError():
            return _("it closed the connection")
        case ValueError():
            return _("the URL is not valid")
    return _("the answer was cut short or garbled")


def _check_request(method: str, headers: Mapping[str, str]) -> None:
    # aiohttp checks headers only once connected, when we can no longer say that nothing left.
    if method not in _METHODS:
        raise NotSent(_("This HTTP method is not supported."))
    for name, value in headers.items():
        if not _HEADER_NAME.fullmatch(name):
            raise NotSent(_("A header's name can hold only letters, digits and dashes."))
        if name.lower() in _OWN_HEADERS:
            raise NotSent(_("Placard sets the header %(name)s itself.") % {"name": name})
        if _NOT_IN_HEADERS.search(value):
            problem = _("The header %(name)s holds a line break or another control character.")
            raise NotSent(problem % {"name": name})


def _parsed(url: str) -> URL:
    try:
        parsed = URL(url)
    except (ValueError, IndexError):  # yarl raises the latter for brackets with no host
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.raw_host:
        raise ValidationError(_("The URL must look like https://host/path."), code="invalid")
    if parsed.raw_user is not None or parsed.raw_password is not None:
        problem = _("A URL cannot hold a user name or password. Send them in a header.")
        raise ValidationError(problem, code="credentials")
    return parsed


def _target(url: str) -> URL:
    """The URL with its host in normal form, and its path and query untouched."""
    parsed, exact = _parsed(url), URL(url, encoded=True)
    if not (url.isprintable() and re.fullmatch("[!-~]*", exact.raw_path_qs)):
        raise ValidationError(_("The URL holds a character that must be percent-encoded."))
    return URL.build(
        scheme=parsed.scheme,
        authority=parsed.raw_authority,
        path=exact.raw_path,
        query_string=exact.raw_query_string,
        encoded=True,
    )


def _redirected(url: URL, location: str) -> URL:
    location = quote(location, safe=string.punctuation, errors="surrogateescape")
    try:
        return _target(urljoin(str(url), location))
    except ValidationError:
        problem = _("%(host)s redirects to a URL that cannot be followed.")
        raise OutcomeUnknown(problem % {"host": url.raw_host}) from None


def _origin(url: URL) -> tuple[str, str | None, int | None]:
    return url.scheme, url.raw_host, url.port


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


def _refusal(host: str) -> str:
    return _(
        "%(host)s is not a public address. To reach it, the operator must add it to "
        "PLACARD_OUTBOUND_ALLOW."
    ) % {"host": host}
