"""Text measured in UTF-16 units, the strictest way that a messaging platform may count."""

import regex

_CHARACTER = regex.compile(r"\X")


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def fitting(text: str, limit: int) -> int:
    """Where the last character that fits ends. An emoji or an accented letter is never cut."""
    end = used = 0
    for character in _CHARACTER.finditer(text):
        used += length(character[0])
        if used > limit:
            break
        end = character.end()
    return end or limit // 2


def shortened(text: str, limit: int) -> str:
    return text if length(text) <= limit else text[: fitting(text, limit - 1)].rstrip() + "…"
