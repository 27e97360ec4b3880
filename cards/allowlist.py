"""Which URLs a card may hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

# Browsers read "\" as "/" and skip control characters, so such a URL may lead somewhere else
# than it seems to.
_MISLEADING = re.compile(r"[\x00-\x20\x7f\\]")
_URL_IN_TEXT = re.compile(
    r"""(?:[a-z][a-z0-9+.-]{1,20}://|(?<![\w.@-])www\.)[^\s<>"]*[^\s<>"'.,;:!?)*_]""", re.IGNORECASE
)


def is_own_path(url: str) -> bool:
    return url.startswith("/") and not url.startswith("//") and not _MISLEADING.search(url)


def host_of(url: str) -> str | None:
    """The host that a browser would visit, or None if this is no plain http(s) URL."""
    try:
        parts = urlsplit(url)
        if _MISLEADING.search(url) or parts.scheme not in ("http", "https") or "@" in parts.netloc:
            return None
        return _canonical(parts.hostname or "") or None
    except ValueError:
        return None


def _canonical(host: str) -> str:
    return host.strip().rstrip(".").lower().encode("idna").decode()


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
        if url in self.exact_urls or is_own_path(url):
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

    def strip_urls(self, text: str) -> str:
        """The text without the URLs that a messaging app would link and this list refuses."""

        def keep_if_admitted(match: re.Match[str]) -> str:
            url = match[0]
            whole = url if "://" in url else f"https://{url}"
            # Trailing punctuation is left out of a match, but may be part of an exact URL.
            exact = any(
                text.startswith(known, match.start()) and known.startswith(url)
                for known in self.exact_urls
            )
            return url if exact or self.admits(whole) else ""

        return _URL_IN_TEXT.sub(keep_if_admitted, text)
