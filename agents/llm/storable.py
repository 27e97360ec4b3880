"""JSON can spell two things that UTF-8 or PostgreSQL refuse: lone surrogates and NUL."""

from typing import Any


def storable(value: Any) -> Any:
    """A copy of a JSON value without NUL, with surrogates paired up or else replaced."""
    if isinstance(value, str):
        units = value.replace("\0", "").encode("utf-16", "surrogatepass")
        return units.decode("utf-16", "replace")
    if isinstance(value, dict):
        return {storable(key): storable(item) for key, item in value.items()}
    if isinstance(value, list):
        return [storable(item) for item in value]
    return value
