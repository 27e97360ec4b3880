"""What comes from a platform and what goes to one, in no platform's own form."""

import hashlib
import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from pydantic import BaseModel, BeforeValidator

from agents.llm.storable import storable
from cards.allowlist import host_of
from cards.native import NativeButton, NativeCard

MAX_ID_LENGTH = 160
_CHOICE_KEYS = {"text", "button", "action", "decision"}


def _as_text(value: Any) -> str:
    return storable(value).strip() if isinstance(value, str) else ""


def _as_id(value: Any) -> str:
    text = str(value) if isinstance(value, int) else _as_text(value)
    return text if len(text) <= MAX_ID_LENGTH else hashlib.sha256(text.encode()).hexdigest()


def _as_web_url(value: Any) -> str:
    return url if host_of(url := _as_text(value)) else ""


Text = Annotated[str, BeforeValidator(_as_text)]
Id = Annotated[str, BeforeValidator(_as_id)]


class Media(models.TextChoices):
    IMAGE = "image", _("Photo")
    AUDIO = "audio", _("Voice message")
    VIDEO = "video", _("Video")
    FILE = "file", _("File")
    STICKER = "sticker", _("Sticker")


class Attachment(BaseModel, frozen=True):
    kind: Annotated[Media, BeforeValidator(lambda kind: kind if kind in Media.values else "file")]
    url: Annotated[str, BeforeValidator(_as_web_url)] = ""  # on the platform's servers
    name: Text = ""


class Event(BaseModel, frozen=True):
    """A person's message, or the echo of one that the account sent them."""

    id: Id
    person: Id
    at: datetime
    text: Text = ""
    attachments: list[Attachment] = []
    location: tuple[float, float] | None = None
    tapped: Text = ""  # the payload of a button, whose label is in `text`
    is_echo: bool = False
    echo_of: Text = ""  # our key for the message, if the platform gives it back

    @property
    def words(self) -> str:
        """As a transcript shows it, in the active language."""
        labels = [f"[{attachment.kind.label}]" for attachment in self.attachments]
        return " ".join(filter(None, [self.text, *labels]))

    @property
    def is_blank(self) -> bool:
        """The echo of a carousel has no text, but still tells that the carousel arrived."""
        return not (self.echo_of or self.text or self.attachments or self.location)


class Choice(BaseModel, frozen=True):
    label: str
    payload: str

    @classmethod
    def of(cls, label: str, **request: Any) -> "Choice":
        """`request` is what the web chat would send for it."""
        return cls(label=label, payload=json.dumps(request, ensure_ascii=False))

    @property
    def request(self) -> dict[str, Any]:
        """Of a button that is not ours, such as Get Started, its label as typed text."""
        with suppress(ValueError, RecursionError):
            match request := json.loads(self.payload):
                case {"text": str()} | {"action": str()} if request.keys() <= _CHOICE_KEYS:
                    return request
        return {"text": self.label}


class Part(BaseModel, frozen=True):
    """One message on the platform. With `cards`, `text` is sent only if they are refused."""

    text: str
    cards: list[NativeCard] = []
    quick_replies: list[Choice] = []
    numbered: list[Choice] = []  # those that its text lists

    def has_button(self, payload: str) -> bool:
        return any(payload_of(b, card) == payload for card in self.cards for b in card.buttons)


def payload_of(button: NativeButton, card: NativeCard) -> str:
    job = {"intent": button.intent, "place": card.place_id} if button.intent else {}
    return Choice.of("", text=button.says, button={k: v for k, v in job.items() if v}).payload


@dataclass(frozen=True, slots=True)
class Outgoing:
    key: str  # the same at each attempt
    recipient: str
    part: Part
    silence: timedelta = timedelta()  # since the person last wrote


def moment(milliseconds: Any) -> datetime:
    """A platform's timestamp. One that is missing or in the future is now."""
    now = timezone.now()
    with suppress(TypeError, ValueError, OverflowError, OSError):
        return min(now, datetime.fromtimestamp(int(milliseconds) / 1000, UTC))
    return now


def point(latitude: Any, longitude: Any) -> tuple[float, float] | None:
    with suppress(TypeError, ValueError, OverflowError):
        if abs(float(latitude)) <= 90 and abs(float(longitude)) <= 180:
            return float(latitude), float(longitude)
    return None


def dig(document: Any, *path: str) -> Any:
    """The value at this path of a platform's JSON, or None."""
    for key in path:
        document = document.get(key) if isinstance(document, dict) else None
    return document


def each(document: Any, *path: str) -> list[Any]:
    found = dig(document, *path)
    return found if isinstance(found, list) else []
