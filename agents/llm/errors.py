"""What a provider's error means, and whether asking again could help."""

import json
import re
from collections.abc import Mapping
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any

from agents.llm.interface import Failure, ModelError

_SAFETY = re.compile("content_filter|content_policy|moderation|ResponsibleAIPolicy", re.IGNORECASE)
_HINTS = {
    200: "The answer is not an event stream. Check the base URL.",
    401: "Check the API key.",
    404: "Check the base URL and the model's name.",
}


class TransientError(ModelError):
    """A failure that the same request may not meet again."""

    def __init__(self, kind: Failure, detail: str, retry_after: float | None = None) -> None:
        super().__init__(kind, detail)
        self.retry_after = retry_after


def stream_error(error: Any) -> ModelError:
    """An error sent inside a stream whose status was 200."""
    fields = _fields(error)
    code = str(fields.get("code"))
    if re.fullmatch("[45][0-9][0-9]", code):
        transient = _is_transient(int(code))
    else:
        transient = fields.get("type") != "invalid_request_error"
    return _classify("Error in the stream:", fields, transient=transient)


def http_error(status: int, headers: Mapping[str, str], body: bytes) -> ModelError:
    """An answer that is not a stream."""
    text = body.decode(errors="replace")
    try:
        fields = _fields(json.loads(text))
    except (ValueError, RecursionError):
        fields = {"message": text}
    advice = headers.get("x-should-retry")
    transient = advice == "true" if advice in ("true", "false") else _is_transient(status)
    hint = "Redirects are not followed. Check the base URL." if 300 <= status < 400 else ""
    return _classify(
        f"HTTP {status}. {_HINTS.get(status, hint)}",
        fields,
        transient=transient,
        retry_after=_retry_after(headers),
    )


def _fields(error: Any) -> dict[str, Any]:
    if isinstance(error, list) and error:  # Gemini
        error = error[0]
    if isinstance(error, dict):
        error = error.get("error") or error
    return error if isinstance(error, dict) else {"message": error}


def _classify(
    heading: str, fields: dict[str, Any], *, transient: bool, retry_after: float | None = None
) -> ModelError:
    detail = f"{heading} {fields.get('message', fields)}"
    labels = f"{fields.get('code')} {fields.get('type')}"
    metadata = fields.get("metadata")
    if _SAFETY.search(labels) or (isinstance(metadata, dict) and "flagged_input" in metadata):
        return ModelError(Failure.SAFETY, detail)
    if transient and "insufficient_quota" not in labels:
        return TransientError(Failure.PROVIDER, detail, retry_after)
    return ModelError(Failure.PROVIDER, detail)


def _is_transient(status: int) -> bool:
    return status in (408, 409, 429) or status >= 500


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, per_second in (("retry-after-ms", 1000), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?", value := headers.get(name, "")):
            return float(value) / per_second
    try:
        moment = parsedate_to_datetime(headers.get("retry-after", ""))
    except (ValueError, OverflowError):
        return None
    moment = moment.replace(tzinfo=moment.tzinfo or UTC)
    return max(0.0, (moment - datetime.now(UTC)).total_seconds())
