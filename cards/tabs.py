"""One tab of a card: Liquid in, the channel's markup out."""

import re
from collections.abc import Mapping
from functools import lru_cache
from html import escape, unescape
from typing import Any

from liquid import BoundTemplate, Environment

from cards.allowlist import Allowlist
from places.html import html_cleaner

# Put at the end of each line that ends in a tag, to tell a line that a false condition emptied
# from one that the designer left blank.
_TAG_LINE = "\ufdd0"
_ENDS_IN_TAG = re.compile(r"(?<!-)%\}[ \t]*(?=\r?\n|\Z)")
_EMPTIED_LINE = re.compile(rf"^[ \t{_TAG_LINE}]*{_TAG_LINE}[ \t]*(?:\n|\Z)", re.MULTILINE)
_TEXT_NODE = re.compile(r"(?:\A|(?<=>))[^<>]*(?:://|www\.)[^<>]*(?=<|\Z)", re.IGNORECASE)


class _Liquid(Environment):
    loop_iteration_limit = 500
    local_namespace_limit = 20_000
    output_stream_limit = 20_000


_HTML = _Liquid(autoescape=True)
_TEXT = _Liquid()


@lru_cache(maxsize=1024)
def _compiled(tab: str, source: str) -> BoundTemplate:
    if tab == "web":
        return _HTML.from_string(source)
    return _TEXT.from_string(_ENDS_IN_TAG.sub(rf"\g<0>{_TAG_LINE}", source))


def draw_tab(tab: str, source: str, values: Mapping[str, Any], allowlist: Allowlist) -> str:
    output = _compiled(tab, source).render(values)
    return (
        _guard_html(output, allowlist) if tab == "web" else _guard_text(output, allowlist)
    ).strip()


def _guard_html(html: str, allowlist: Allowlist) -> str:
    def admitted(_tag: str, attribute: str, value: str) -> str | None:
        return None if attribute in ("href", "src") and not allowlist.admits(value) else value

    return _TEXT_NODE.sub(
        lambda text: escape(allowlist.strip_urls(unescape(text[0])), quote=False),
        html_cleaner(admitted).clean(html),
    )


def _guard_text(text: str, allowlist: Allowlist) -> str:
    text = _EMPTIED_LINE.sub("", text).replace(_TAG_LINE, "")
    return re.sub(r"\n{3,}", "\n\n", allowlist.strip_urls(text))
