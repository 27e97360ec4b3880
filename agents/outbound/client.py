"""Sends a request at most once, and says whether it may have arrived."""

import asyncio
import os
import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import quote, urljoin

import aiohttp
from aiohttp.http import HttpProcessingError
from django.core.exceptions import ValidationError
from django.utils.translation import gettext
from yarl import URL

from agents.outbound.errors import NotSent, OutboundError, OutcomeUnknown
from agents.outbound.guard import GuardedConnector, parse_url
from places.language import AnyText
from places.language import StaffText as _

MAX_REDIRECTS = 3

_METHODS = {"GET", "HEAD", "OPTIONS", "POST", "PUT", "PATCH", "DELETE"}
_REDIRECTS = {301, 302, 303, 307, 308}
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_NOT_IN_HEADERS = re.compile("[\0-\x08\n-\x1f\x7f\ud800-\udfff]")
# These say where a request goes and where it ends, so a wrong one could make two of it.
_OWN_HEADERS = {"connection", "content-length", "expect", "host", "transfer-encoding", "upgrade"}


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


@dataclass(slots=True)
class _Call:
    max_bytes: int
    connected: bool = False

    def session(self) -> aiohttp.ClientSession:
        trace = aiohttp.TraceConfig()
        trace.on_connection_create_end.append(self._on_connected)  # after TLS, before any byte
        return aiohttp.ClientSession(
            connector=GuardedConnector(force_close=True),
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


def _reason(error: Exception) -> AnyText:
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


def _target(url: str) -> URL:
    """The URL with its host in normal form, and its path and query untouched."""
    parsed, exact = parse_url(url), URL(url, encoded=True)
    if not (url.isprintable() and re.fullmatch("[!-~]*", exact.raw_path_qs)):
        raise ValidationError(gettext("The URL holds a character that must be percent-encoded."))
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
