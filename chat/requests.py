"""What a visitor asks for, checked in one place for every transport."""

import re
from dataclasses import dataclass, field
from typing import Any

from django.conf import settings
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from chat.actions.answers import decision
from chat.actions.cards import DECISIONS
from chat.errors import Refusal, RefusedError

MAX_CURSORS = 200
# JSON may spend twelve bytes on one character.
MAX_FRAME_BYTES = 12 * settings.LIMITS["message_length"] + 16_000

# PostgreSQL cannot store the first, and no encoding can write the second.
_UNSTORABLE = re.compile(r"[\0\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class ReplyRequest:
    request_id: str
    text: str = ""
    regenerate: str | None = None  # the id of the reply to write again, in place of text
    location: tuple[float, float] | None = field(default=None, repr=False)
    cue: dict[str, Any] = field(default_factory=dict)  # what was pressed, if it was not typed
    may_decide: bool = True  # False if it was typed before a confirmation could have been seen
    button: dict[str, str] | None = None  # of a card, if the text came from one

    @classmethod
    def parse(cls, data: Any) -> "ReplyRequest":
        if not isinstance(data, dict) or not is_id(data.get("request_id")):
            raise _invalid(_("request_id must be a string of 1 to 64 characters."))
        text, regenerate = data.get("text"), data.get("regenerate")
        location = parse_location(data.get("location"))
        if regenerate is not None:
            if text is not None or not is_id(regenerate):
                raise _invalid(_("regenerate takes a message id, in place of text."))
            return cls(data["request_id"], regenerate=regenerate, location=location)
        if data.get("action") is not None:
            if (
                text is not None
                or not is_id(data["action"])
                or data.get("decision") not in DECISIONS
            ):
                raise _invalid(_("action takes an action's id and a decision, in place of text."))
            return cls(data["request_id"], cue=decision(data["action"], data["decision"]))
        text = _UNSTORABLE.sub("", text).strip() if isinstance(text, str) else ""
        if not text:
            raise _invalid(_("Write a message first."))
        if len(text) > (limit := settings.LIMITS["message_length"]):
            too_long = _("This message is too long. The limit is {limit} characters.")
            raise _invalid(format_lazy(too_long, limit=limit))
        button = _parse_button(data.get("button"))
        may_decide = data.get("may_decide") is not False
        return cls(
            data["request_id"], text, location=location, may_decide=may_decide, button=button
        )


def _parse_button(button: Any) -> dict[str, str] | None:
    if button is None:
        return None
    if (
        isinstance(button, dict)
        and button.keys() <= {"intent", "place"}
        and all(map(is_id, button.values()))
    ):
        return button
    raise _invalid(_("button takes an intent's name and a place's id, both optional."))


def parse_location(location: Any) -> tuple[float, float] | None:
    """Rounded to about 100 m, which finds what is near without telling the house."""
    match location:
        case None:
            return None
        case {"latitude": latitude, "longitude": longitude} if (
            {type(latitude), type(longitude)} <= {int, float}
            and abs(latitude) <= 90
            and abs(longitude) <= 180
        ):
            return round(latitude, 3), round(longitude, 3)
    raise _invalid(_("location takes a latitude and a longitude, in degrees."))


def parse_cursors(after: Any) -> dict[str, int]:
    """The last seq that a client holds of each reply it names."""
    if after is None:
        return {}
    if not (
        isinstance(after, dict)
        and len(after) <= MAX_CURSORS
        and all(is_id(key) and type(seq) is int and 0 <= seq < 2**31 for key, seq in after.items())
    ):
        reason = f"after must map at most {MAX_CURSORS} message ids to sequence numbers."
        raise RefusedError(Refusal.PROTOCOL, reason)
    return after


def is_id(value: Any) -> bool:
    return isinstance(value, str) and 0 < len(value) <= 64 and not _UNSTORABLE.search(value)


def _invalid(message: Any) -> RefusedError:
    return RefusedError(Refusal.VALIDATION, message)
