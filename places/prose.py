"""Descriptions, which staff and files write in Markdown."""

import bleach
import markdown
from django.utils.safestring import SafeString, mark_safe

from places.html import clean_html


def render_prose(text: str) -> SafeString:
    renderer = markdown.Markdown(
        extensions=["nl2br", "sane_lists", "tables", "toc"],
        extension_configs={"toc": {"baselevel": 2, "marker": ""}},  # The page has the only <h1>.
    )
    # HTML in a description is text.
    renderer.preprocessors.deregister("html_block")
    renderer.inlinePatterns.deregister("html")
    linked = bleach.linkify(renderer.convert(text), callbacks=[], skip_tags=["code", "pre"])
    return mark_safe(clean_html(linked))
