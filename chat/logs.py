"""One JSON object a line, with the ids that tie lines together and nothing that a person wrote."""

import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

_ids: ContextVar[tuple[tuple[str, str], ...]] = ContextVar("ids", default=())
# These say what is wrong with the code or the machine. Others may quote the value that they met.
_SAFE_TO_QUOTE = (AttributeError, ImportError, NameError, OSError, TypeError)


def tag(**ids: str) -> None:
    """Add these to every later line of the current request or task."""
    _ids.set((*_ids.get(), *ids.items()))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "event": record.getMessage().encode(errors="replace").decode(),
            **dict(_ids.get()),
            **getattr(record, "facts", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            line["exception"] = _described(error)
        return orjson.dumps(line, default=str).decode()


def _described(error: BaseException) -> str:
    stack = "".join(traceback.format_tb(error.__traceback__))
    why = f": {str(error)!a}" if isinstance(error, _SAFE_TO_QUOTE) else ""
    cause = f"{_described(error.__cause__)}\n" if error.__cause__ else ""
    return f"{cause}Traceback:\n{stack}{type(error).__qualname__}{why}"
