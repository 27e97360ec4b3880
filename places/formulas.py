"""Keeping text in a CSV file from being run as a formula by the spreadsheet that opens it."""

import re

_FORMULA = re.compile(r"'*\s*[=+\-@]")


def escape(text: str) -> str:
    return f"'{text}" if _FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text[:1] == "'" and _FORMULA.match(text) else text
