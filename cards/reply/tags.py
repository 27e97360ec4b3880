"""The grammar of a place tag, as models really write it."""

import re
from dataclasses import dataclass

# Longer than any real tag with every attribute that a model might add.
_MAX_TAG_LENGTH = 2000

_OPEN = r"(?:\\?<|&lt;)"
_CLOSE = r"(?:\\?>|&gt;)"
_QUOTES = "\"'`“”‘’„«»"
_QUOTE = rf"(?:\\?[{_QUOTES}]|&quot;)"
_ATTRIBUTE = (
    rf"""[\w:-]++\s*=\s*(?>"[^"<\n]*"|{_QUOTE}[^{_QUOTES}<>\n]*?{_QUOTE}(?!\w)|[\w.:{{}}-]++)"""
)
_STRAY_WORD = rf"[a-z0-9_:.{_QUOTES}-]++"
_NAME = r"place(?![^\W_])"


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


TAG_START = rf"{_OPEN}\s{{0,8}}/?\s{{0,8}}{_NAME}"
POSSIBLE_TAG_START = rf"\\|&|&l|&lt|{_OPEN}\s{{0,8}}/?\s{{0,8}}(?P<tag>p|pl|pla|plac|place)?"
_TAG = _pattern(
    rf"{_OPEN}\s*(?P<closing>/)?\s*{_NAME}"
    rf"(?:\s*{_STRAY_WORD}(?!\s*=))?(?:[\s,]*{_ATTRIBUTE})*+(?:\s*{_STRAY_WORD}){{0,2}}"
    rf"\s*(?P<slash>/)?\s*{_CLOSE}"
)
# Whatever its quotes, "/>" is no prose.
_GARBLED_TAG = _pattern(rf"{_OPEN}{_NAME}[^<\n]*?/{_CLOSE}")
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
_BARE_ID = re.compile(r"[a-z0-9]{1,16}")
_LABEL_TEXT = r"(?P<label>[^<\n]{0,120}|\s{1,40})"
_LABEL = _pattern(rf"{_LABEL_TEXT}</place\s?>")
_POSSIBLE_LABEL = _pattern(rf"{_LABEL_TEXT}(?:<[/place ]{{0,7}})?\Z")
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")


@dataclass(frozen=True, slots=True)
class Tag:
    place_id: str  # "" when the tag is broken or has none
    label: str = ""  # the text between an opening and a closing tag

    @property
    def place_ids(self) -> list[str]:
        return [self.place_id]


def read_tag(text: str, start: int, *, more_follows: bool) -> tuple[Tag | str, int] | None:
    """The tag at `start`, or the text in its place, and its end. None until that is certain."""
    limit = start + _MAX_TAG_LENGTH
    if blank_line := _BLANK_LINE.search(text, start, limit):
        limit = blank_line.start()
    tag = _TAG.match(text, start, limit)
    if tag is None and (garbled := _GARBLED_TAG.match(text, start, limit)):
        return Tag(_place_id(garbled[0])), garbled.end()
    if tag is None:
        if more_follows and limit >= len(text):
            return None
        cut_off = limit >= len(text) and _CUT_OFF_TAG.match(text, start)
        broken = cut_off or _BROKEN_TAG.match(text, start, limit)
        return (Tag(""), broken.end()) if broken else (text[start], start + 1)
    if tag["closing"]:
        return "", tag.end()
    if not tag["slash"]:
        if label := _LABEL.match(text, tag.end()):
            place_id, words = _place_id(tag[0]), label["label"].strip()
            is_id = not place_id and _BARE_ID.fullmatch(words)
            return (Tag(words) if is_id else Tag(place_id, words)), label.end()
        if more_follows and _POSSIBLE_LABEL.match(text, tag.end()):
            return None
    return Tag(_place_id(tag[0])), tag.end()


def _place_id(tag: str) -> str:
    for attribute in _ATTRIBUTES.findall(tag):
        if found := _ID.fullmatch(attribute):
            return found[1]
    return ""
