"""Which URLs a card may hold."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from urllib.parse import urlsplit

# Browsers read "\" as "/" and skip control characters, so such a URL may lead somewhere else
# than it seems to.
_MISLEADING = re.compile(r"[\x00-\x20\x7f\\]")
_ORIGIN = re.compile(r"https?://[^/?#@]*+(?!@)", re.IGNORECASE)
_SCHEME = re.compile(r"[a-z]+://", re.IGNORECASE)
_MAY_HOLD_URL = re.compile(r"//|[wW]{3}\.|\.[A-Za-z]{2,24}[:/]")
_PHONE_URL = re.compile(r"tel:\(?\+?[0-9][0-9 .()-]{2,24}")
# What messaging apps turn into links. A bare name counts only with "www." or a path, so that
# "Booking.com" stays a word, and in capitals only with a well-known ending, for "TP.HCM/Hà Nội".
URL_IN_TEXT = re.compile(
    r"""((?:
          (?i:[a-z]{2,12}):// | (?<![\w:/])//(?=[\w-]+\.)
        | (?<![^\W_])(?i:www)\.
        | (?<![\w./@-])[A-Za-z0-9][\w.-]{0,250}
          \.(?:[a-z]{2,24}|(?i:app|biz|co|com|info|io|ly|me|net|org|vn|xyz))(?::\d+)?/
    )
    (?:[^\s<>",;|(\[] | [,;|(\[](?!(?i:https?://|www\.)))*  # up to the next of a list
    [^\s<>"'.,;:!?)\]*_”’…|(\[])""",
    re.VERBOSE,
)


def may_hold_url(text: str) -> bool:
    """Far quicker than looking for one."""
    return bool(_MAY_HOLD_URL.search(text))


def as_web_url(text: str) -> str:
    return text if _SCHEME.match(text) else f"https://{text.removeprefix('//')}"


def is_own_path(url: str) -> bool:
    return url.startswith("/") and not url.startswith("//") and not _MISLEADING.search(url)


def host_of(url: str) -> str | None:
    """The host that a browser would visit, or None if this is no plain http(s) URL."""
    origin = _ORIGIN.match(url)
    return _host(origin[0]) if origin and not _MISLEADING.search(url) else None


@lru_cache(maxsize=1024)
def _host(origin: str) -> str | None:
    try:
        return _canonical(urlsplit(origin).hostname or "") or None
    except ValueError:
        return None


def _canonical(host: str) -> str:
    host = host.strip().rstrip(".").lower()
    try:
        return host if host.isascii() else host.encode("idna").decode()
    except UnicodeError:
        return ""  # no host has such a name


@dataclass(frozen=True, slots=True)
class Allowlist:
    hosts: frozenset[str] = frozenset()  # "example.com", or "*.example.com" for its subdomains
    site_url: str = ""
    exact_urls: frozenset[str] = frozenset()

    @classmethod
    def of(cls, hosts: Iterable[str], site_url: str = "") -> "Allowlist":
        return cls(frozenset(_canonical(host) for host in hosts if host.strip()), site_url)

    def including(self, urls: Iterable[str]) -> "Allowlist":
        return replace(self, exact_urls=self.exact_urls.union(urls))

    def admits(self, url: str) -> bool:
        if url in self.exact_urls or is_own_path(url) or _PHONE_URL.fullmatch(url):
            return True
        host = host_of(url)
        if host is None:
            return False
        if host in self.hosts or (self.site_url and f"{url}/".startswith(f"{self.site_url}/")):
            return True
        return any(host.endswith(entry[1:]) for entry in self.hosts if entry.startswith("*."))

    def absolute(self, url: str) -> str:
        """The URL as it must be written where there is no page to be relative to."""
        return self.site_url + url if is_own_path(url) else url

    def strip_urls(self, text: str, on_refusal: Callable[[str], None]) -> str:
        """The text without the URLs that a messaging app would link and this list refuses."""

        def keep_if_admitted(match: re.Match[str]) -> str:
            url = match[0]
            # Trailing punctuation is left out of a match, but may be part of an exact URL.
            written = (known for known in self.exact_urls if text.startswith(known, match.start()))
            if self.admits(as_web_url(url)) or any(known.startswith(url) for known in written):
                return url
            on_refusal(url)
            return ""

        return URL_IN_TEXT.sub(keep_if_admitted, text) if may_hold_url(text) else text
