"""The JSON parser of the whole API."""

from typing import Any

from rest_framework import exceptions, parsers

# Room for the deepest expression as a tree, and well short of where Python's stack ends.
MAX_DEPTH = 220


class ShallowJSONParser(parsers.JSONParser):
    def parse(self, *args: Any, **kwargs: Any) -> Any:
        too_deep = exceptions.ParseError(f"JSON may be nested at most {MAX_DEPTH} deep.")
        try:
            document = super().parse(*args, **kwargs)
        except RecursionError:
            raise too_deep from None
        level: list[Any] = [document]
        for _ in range(MAX_DEPTH + 1):
            holders = [v.values() if isinstance(v, dict) else v for v in level if _holds_more(v)]
            if not holders:
                return document
            level = [value for holder in holders for value in holder]
        raise too_deep


def _holds_more(value: Any) -> bool:
    return isinstance(value, dict | list)
