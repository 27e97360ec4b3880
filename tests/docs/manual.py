"""Reads the manual's pages."""

import re
from functools import cache

from markdown_it import MarkdownIt

from tests.standins.server import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@cache
def tokens_of(page):
    blocks = MarkdownIt().enable("table").parse(page.read_text())
    return [token for block in blocks for token in [block, *(block.children or [])]]


def links_of(page):
    for token in tokens_of(page):
        if token.type == "link_open":
            yield token.attrs["href"]
        elif token.type in ("html_block", "html_inline"):
            yield from re.findall(r'src="(.*?)"', token.content)


def anchors_of(page):
    """As GitHub makes them."""
    tokens = tokens_of(page)
    titles = [tokens[i + 1].content for i, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def examples(language, name="*"):
    """The fenced blocks of one page, or of all."""
    return [
        token.content
        for page in PAGES
        if name in ("*", page.stem)
        for token in tokens_of(page)
        if token.type == "fence" and token.info == language
    ]


def quoted(name="*"):
    """The code spans of one page, or of all."""
    return [
        token.content
        for page in PAGES
        if name in ("*", page.stem)
        for token in tokens_of(page)
        if token.type == "code_inline"
    ]
