"""One tab of a card: Liquid in, the channel's markup out."""

import re
from contextvars import ContextVar
from functools import lru_cache
from html import escape, unescape

from liquid import BoundTemplate

from cards.allowlist import Allowlist, may_hold_url
from cards.sandbox import Sandbox
from places.html import html_cleaner

TABS = ("web", "fb", "zalo", "text")
CAROUSEL = "carousel"  # optional, and no channel's markup: see `cards.native`
DESIGN_TABS = (*TABS, CAROUSEL)
HTML_TABS = ("web", CAROUSEL)

# Put at the end of each line that ends in Liquid, to tell a line that a false condition or a
# missing value emptied from one that the designer left blank.
_TAG_LINE = "\ufdd0"
_ENDS_IN_TAG = re.compile(r"(?<!-)[%}]\}[ \t]*(?=\r?\n|\Z)")
_EMPTIED_LINE = re.compile(rf"^[ \t]*+{_TAG_LINE}[ \t{_TAG_LINE}]*+(?:\n|\Z)", re.MULTILINE)
_EXTRA_BLANK_LINES = re.compile(r"\n{3,}")
_TAG = re.compile(r"""(<(?:[^>"]++|"[^"]*+")*+>)""")  # as the sanitiser writes them

_HTML = Sandbox(autoescape=True)
_TEXT = Sandbox()


def marked_source(tab: str, source: str) -> str:
    source = source.replace("\r\n", "\n")
    return source if tab in HTML_TABS else _ENDS_IN_TAG.sub(rf"\g<0>{_TAG_LINE}", source)


@lru_cache(maxsize=1024)
def compile_tab(tab: str, source: str) -> BoundTemplate:
    return (_HTML if tab in HTML_TABS else _TEXT).from_string(marked_source(tab, source))


class Guard:
    """Takes out of a tab's output what a card may not hold, and remembers the URLs."""

    def __init__(self, allowlist: Allowlist) -> None:
        self.allowlist = allowlist
        self.refused_urls: list[str] = []

    def clean(self, tab: str, output: str) -> str:
        return (self._html(output) if tab in HTML_TABS else self._text(output)).strip()

    def admits(self, url: str) -> bool:
        if not (admitted := self.allowlist.admits(url)):
            self.refused_urls.append(url)
        return admitted

    def _html(self, html: str) -> str:
        _guard.set(self)
        html = _cleaner.clean(html)
        pieces = _TAG.split(html)
        if not may_hold_url(" ".join(pieces[::2])):
            return html
        pieces[::2] = [escape(self.without_urls(unescape(t)), quote=False) for t in pieces[::2]]
        return "".join(pieces)

    def _text(self, text: str) -> str:
        text = _EMPTIED_LINE.sub("", text).replace(_TAG_LINE, "")
        return _EXTRA_BLANK_LINES.sub("\n\n", self.without_urls(text))

    def without_urls(self, text: str) -> str:
        return self.allowlist.strip_urls(text, self.refused_urls.append)


def _filter_attribute(_tag: str, attribute: str, value: str) -> str | None:
    if attribute in ("href", "src"):
        return value if value and _guard.get().admits(value) else None
    if attribute in ("alt", "title", "data-reply"):
        return _guard.get().without_urls(value)
    if attribute == "data-place-id":
        return None  # only the server marks a place's card
    return value


# A cleaner takes longer to make than to use, so there is one, told who is asking.
_guard: ContextVar[Guard] = ContextVar("guard")
_cleaner = html_cleaner(_filter_attribute)
