"""Something to be done outside the conversation, and how it turned out."""

from dataclasses import dataclass, field
from typing import Any

AWAITING_CONFIRMATION = "awaiting_confirmation"  # the status in the result of a proposal


@dataclass(frozen=True, slots=True)
class Effect:
    """Complete and checked. It is stored as JSON, and holds no secret."""

    tool: str
    title: str
    rows: list[tuple[str, str]]  # all that will be sent, as the visitor is shown it
    arguments: dict[str, Any]  # the model's
    request: dict[str, Any]  # in the tool's own form
    needs_confirmation: bool = True
    only_reads: bool = False

    def repeats(self, other: "Effect") -> bool:
        return (self.tool, self.request) == (other.tool, other.request)


@dataclass(frozen=True, slots=True)
class Outcome:
    # "done", "failed" or "unknown"; for an action that was not sent, why: "declined", "expired"…
    status: str
    detail: str = ""  # for staff and the model
    response: Any = None  # for the model
    assigned: dict[str, Any] = field(default_factory=dict, repr=False)  # for variables

    def for_model(self) -> dict[str, Any]:
        content: dict[str, Any] = {"status": self.status}
        if self.detail:
            content["note" if self.status == "done" else "error"] = self.detail
        return content if self.response is None else content | {"response": self.response}
