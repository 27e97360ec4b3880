"""The one HTML policy: the last pass over everything rendered from staff, imports or a model."""

from collections.abc import Callable

import nh3

LINK_SCHEMES = frozenset({"http", "https", "mailto", "tel"})

TAGS = {
    *("a", "b", "br", "code", "del", "em", "i", "img", "s", "small", "span", "strong"),
    *("sub", "sup", "u", "blockquote", "div", "hr", "p", "pre", "dd", "dl", "dt", "li", "ol", "ul"),
    *("h1", "h2", "h3", "h4", "h5", "h6", "table", "tbody", "td", "th", "thead", "tr"),
    "button",
}
ATTRIBUTES = {
    "*": {"class", "lang", "title"},
    "a": {"href"},
    "button": {"data-reply", "data-intent"},  # what the chat sends as the visitor's message
    "div": {"data-place-id"},
    "img": {"alt", "height", "src", "width"},
    "ol": {"start"},
}

AttributeFilter = Callable[[str, str, str], str | None]


def html_cleaner(attribute_filter: AttributeFilter | None = None) -> nh3.Cleaner:
    """The policy, optionally narrowed by a filter of (tag, attribute, value)."""
    return nh3.Cleaner(
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=attribute_filter,
        link_rel=None,  # no link opens a new window, and our pages send no referrer
        url_schemes=set(LINK_SCHEMES),
    )


clean_html = html_cleaner().clean
