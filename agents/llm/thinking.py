"""Removes the reasoning that some servers leave in the content, between tags."""

import re

_NAMES = ("think", "thinking", "thought")
_TAG = re.compile(rf"<(/?)({'|'.join(_NAMES)})>", re.IGNORECASE | re.ASCII)
_TAGS = [f"<{slash}{name}>" for name in _NAMES for slash in ("", "/")]
_TAG_STARTS = frozenset(tag[:end] for tag in _TAGS for end in range(1, len(tag)))


class ThinkingFilter:
    def __init__(self) -> None:
        self._inside = ""  # the name of the open tag
        self._held = ""  # what may be the start of a tag

    def feed(self, text: str) -> str:
        """The part of `text` that is known to be outside the tags."""
        text, self._held = self._held + text, ""
        last = text.rfind("<")
        if last < 0:
            return "" if self._inside else text
        if text[last:].lower() in _TAG_STARTS:
            text, self._held = text[:last], text[last:]

        visible = []
        position = 0
        for tag in _TAG.finditer(text):
            closes, name = tag[1], tag[2].lower()
            if not self._inside:
                visible.append(text[position : tag.start()])
                self._inside = "" if closes else name
            elif closes and name == self._inside:
                self._inside = ""
            position = tag.end()
        if not self._inside:
            visible.append(text[position:])
        return "".join(visible)

    def flush(self) -> str:
        """At the end: what was held, and did not become a tag."""
        held, self._held = self._held, ""
        return "" if self._inside else held
