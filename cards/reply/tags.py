"""Finds place tags in a reply as it arrives, and leaves a one-character marker for each.

Markdown is parsed afterwards, so a tag's quotes, line breaks and indentation cannot disturb it.
"""

import re
from dataclasses import dataclass

# Markers are the characters of a private-use plane, in order.
_FIRST_MARKER = 0xF0000
_MARKER_COUNT = 0xFFFE
MARKER = "[\U000f0000-\U000ffffd]"

# Longer than any real tag with every attribute that a model might add.
_MAX_TAG_LENGTH = 400

_OPEN = r"(?:<|&lt;)"
_CLOSE = r"(?:>|&gt;)"
_QUOTES = "\"'`“”‘’„«»"
_QUOTE = rf"(?:\\?[{_QUOTES}]|&quot;)"
_ATTRIBUTE = rf"""[\w:-]++\s*=\s*(?>"[^"<\n]*"|{_QUOTE}[^{_QUOTES}<>\n]*?{_QUOTE}|[\w.:{{}}-]++)"""
_STRAY_WORD = rf"[a-z0-9_:.{_QUOTES}-]++"
_NAME = r"place(?![^\W_])"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


_TAG_START = _pattern(rf"{_OPEN}\s{{0,8}}/?\s{{0,8}}{_NAME}")
_POSSIBLE_START = _pattern(
    rf"(?:&|&l|&lt|{_OPEN}\s{{0,8}}/?\s{{0,8}}(?P<name>p|pl|pla|plac|place)?)\Z"
)
_TAG = _pattern(
    rf"{_OPEN}\s*(?P<closing>/)?\s*{_NAME}"
    rf"(?:\s*{_STRAY_WORD}(?!\s*=))?(?:[\s,]*{_ATTRIBUTE})*+(?:\s*{_STRAY_WORD}){{0,2}}"
    rf"\s*(?P<slash>/)?\s*{_CLOSE}"
)
# As much of a tag that never closes as cannot be prose. "x < place of y" is prose.
_BROKEN_TAG = _pattern(
    rf"{_OPEN}(?:/?|\s+(?=place\s+id\s*=)){_NAME}"
    rf"(?:\s*(?:{_ATTRIBUTE}|[\w:-]*\s*=\s*[^\s<>]*))*+(?:\s*/?\s*{_CLOSE}|\s*/)?"
)
_CUT_OFF_TAG = _pattern(
    rf"{_OPEN}\s*/?\s*{_NAME}(?:[\s,]*{_ATTRIBUTE})*+"
    r"\s*(?:[a-z_:-]*\s*(?:=(?:(?!/>)[^\n<])*)?|/?\s*(?:&g?t?)?)\Z"
)
_ATTRIBUTES = _pattern(_ATTRIBUTE)
_ID = _pattern(rf"(?:place)?[_-]?id\s*=\s*{_QUOTE}?\s*(.*?)\s*{_QUOTE}?")
_LABEL_TEXT = r"(?P<label>[^<\n]{0,120}|\s{1,40})"
_LABEL = _pattern(rf"{_LABEL_TEXT}</place\s?>")
_POSSIBLE_LABEL = _pattern(rf"{_LABEL_TEXT}(?:<[/place ]{{0,7}})?\Z")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_UNWANTED = re.compile(rf"[\r\0\ud800-\udfff]|{MARKER}")


@dataclass(frozen=True, slots=True)
class Tag:
    place_id: str  # "" when the tag is broken or has none
    label: str = ""  # the text between an opening and a closing tag


class TagScanner:
    """Its output and tags are the same however the text is cut into chunks."""

    def __init__(self) -> None:
        self.tags: dict[str, Tag] = {}  # by marker
        self._held = ""

    def feed(self, chunk: str) -> str:
        """The text so far with markers for tags, less any ending that may still become a tag."""
        text = self._held + _UNWANTED.sub("", chunk)
        if "<" not in text and "&" not in text:
            return text
        return self._scan(text, more_follows=True)

    def close(self) -> str:
        """What was held back, now that nothing follows. Half a tag is dropped."""
        return self._scan(self._held, more_follows=False)

    def _scan(self, text: str, *, more_follows: bool) -> str:
        output = []
        position = 0
        while start := _TAG_START.search(text, position):
            output.append(text[position : start.start()])
            position = start.start()
            read = self._read_tag(text, position, more_follows=more_follows)
            if read is None:
                self._held = text[position:]
                return "".join(output)
            replacement, position = read
            output.append(replacement)
        end = len(text)
        possible = _POSSIBLE_START.search(text, position)
        if possible and (more_follows or possible["name"]):
            end = possible.start()
        self._held = text[end:] if more_follows else ""
        return "".join(output) + text[position:end]

    def _read_tag(self, text: str, start: int, *, more_follows: bool) -> tuple[str, int] | None:
        """What replaces the tag at `start` and where it ends, or None until that is certain."""
        limit = start + _MAX_TAG_LENGTH
        if blank_line := _BLANK_LINE.search(text, start, limit):
            limit = blank_line.start()
        tag = _TAG.match(text, start, limit)
        if tag is None:
            if more_follows and limit >= len(text):
                return None
            cut_off = limit >= len(text) and _CUT_OFF_TAG.match(text, start)
            broken = cut_off or _BROKEN_TAG.match(text, start, limit)
            return (self._mark(Tag("")), broken.end()) if broken else (text[start], start + 1)
        if tag["closing"]:
            return "", tag.end()
        if not tag["slash"]:
            if label := _LABEL.match(text, tag.end()):
                return self._mark(Tag(_place_id(tag[0]), label["label"].strip())), label.end()
            if more_follows and _POSSIBLE_LABEL.match(text, tag.end()):
                return None
        return self._mark(Tag(_place_id(tag[0]))), tag.end()

    def _mark(self, tag: Tag) -> str:
        if len(self.tags) == _MARKER_COUNT:
            return ""
        marker = chr(_FIRST_MARKER + len(self.tags))
        self.tags[marker] = tag
        return marker


def _place_id(tag: str) -> str:
    for attribute in _ATTRIBUTES.findall(tag):
        if found := _ID.fullmatch(attribute):
            return found[1]
    return ""
