"""Finds tags and blocks in a reply as it arrives, and leaves a one-character marker for each.

Markdown is parsed afterwards, so their quotes, line breaks and indentation cannot disturb it.
"""

import re

from cards.reply.blocks import BLOCK_START, POSSIBLE_BLOCK_START, Block, read_block
from cards.reply.tags import POSSIBLE_TAG_START, TAG_START, Tag, read_tag

# Markers are the characters of a private-use plane, in order.
_FIRST_MARKER = 0xF0000
_MARKER_COUNT = 0xFFFE
MARKER = "[\U000f0000-\U000ffffd]"
MARKER_IN_URL = "%F3%B0"

_MAY_START = re.compile(r"[<&`~\\]")
_START = re.compile(f"(?P<block>{BLOCK_START})|{TAG_START}", re.IGNORECASE)
_POSSIBLE_START = re.compile(rf"(?:{POSSIBLE_TAG_START}|{POSSIBLE_BLOCK_START})\Z", re.IGNORECASE)
_UNWANTED = re.compile(rf"[\r\0\ud800-\udfff]|{MARKER}")

Marked = Tag | Block


class Scanner:
    """Its output and findings are the same however the text is cut into chunks."""

    def __init__(self) -> None:
        self.found: dict[str, Marked] = {}  # by marker
        self.is_in_block = False
        self._held = ""

    def feed(self, chunk: str) -> str:
        """The text so far with markers, less any ending that may yet become a tag or block."""
        text = self._held + _UNWANTED.sub("", chunk)
        return self._scan(text, more_follows=True) if _MAY_START.search(text) else text

    def close(self) -> str:
        """What was held back, now that nothing follows. Half a tag is dropped."""
        return self._scan(self._held, more_follows=False)

    def _scan(self, text: str, *, more_follows: bool) -> str:
        output = []
        position = 0
        self.is_in_block = False
        while start := _START.search(text, position):
            output.append(text[position : start.start()])
            position = start.start()
            if start["block"] and more_follows and start.end() == len(text):
                break  # "```card" may yet become "```cardano"
            reader = read_block if start["block"] else read_tag
            read = reader(text, position, more_follows=more_follows)
            if read is None:
                self._held, self.is_in_block = text[position:], bool(start["block"])
                return "".join(output)
            found, position = read
            output.append(found if isinstance(found, str) else self._mark(found))
        end = len(text)
        possible = _POSSIBLE_START.search(text, position)
        if possible and (more_follows or any(possible.groupdict().values())):
            end = possible.start()
        self._held = text[end:] if more_follows else ""
        return "".join(output) + text[position:end]

    def _mark(self, found: Marked) -> str:
        if len(self.found) == _MARKER_COUNT:
            return ""
        marker = chr(_FIRST_MARKER + len(self.found))
        self.found[marker] = found
        return marker
