"""What a messaging platform must provide: verify, parse, send, and its limits."""

import json
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta
from typing import Any, ClassVar, Protocol

from django import forms
from django.utils.functional import Promise, lazy, lazystr

from agents import outbound
from chat.messaging.errors import PlatformError, Reason
from chat.messaging.payloads import Event, Outgoing

SEND_SECONDS = 15

Tokens = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Limits:
    text_length: int  # in UTF-16 units, the strictest way to count
    window: timedelta | None = None  # after the person's last message
    staff_window: timedelta | None = None
    carousel_cards: int = 0
    quick_replies: int = 0
    quick_reply_length: int = 0
    calling_code: str = ""  # for call buttons, which take no local number
    drops_repeats: bool = False  # so a message whose outcome is unknown may be sent again


class Vault(Protocol):
    """Keeps the tokens of a platform that replaces them as they are used."""

    async def read(self) -> Tokens: ...

    async def replace(self, stale: Tokens, renew: Callable[[], Awaitable[Tokens]]) -> Tokens:
        """Store what `renew` gives, unless someone else has replaced `stale` meanwhile."""


class SecretField(forms.CharField):
    """A setting that is never shown again, nor let into an error's text."""

    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})


class Adapter(ABC):
    kind: ClassVar[str]
    title: ClassVar[str | Promise]
    tab: ClassVar[str]  # of a card
    settings_form: ClassVar[type[forms.Form]]
    forgery_status: ClassVar[int] = 403  # the answer to a request with a wrong signature

    def __init__(self, settings: Mapping[str, Any], vault: Vault) -> None:
        self.settings = settings
        self.vault = vault

    @property
    @abstractmethod
    def limits(self) -> Limits: ...

    @abstractmethod
    def verify(self, headers: Mapping[str, str], body: bytes) -> bool:
        """Whether the platform signed these very bytes."""

    @abstractmethod
    def parse(self, document: Any) -> Iterator[Event]:
        """The messages and echoes in a webhook's JSON. Anything else in it is passed over."""

    @abstractmethod
    async def send(self, outgoing: Outgoing) -> str:
        """The platform's id for the message. Raises `PlatformError`."""

    @abstractmethod
    async def check(self) -> str:
        """The name of the account that the settings open. Raises `PlatformError`."""

    def handshake(self, query: Mapping[str, str]) -> str | None:
        """The answer to a GET of the webhook, or None to refuse it."""
        return ""

    async def show_typing(self, recipient: str) -> None:  # noqa: B027 (most platforms cannot)
        pass

    async def keep_alive(self) -> None:  # noqa: B027 (most platforms need nothing)
        """Called now and then, however idle the channel is."""

    def error(
        self, reason: Reason, detail: object, *secrets: str, wait: float = 0
    ) -> PlatformError:
        """Platforms quote a key that they refuse, so keys are taken out of their words."""
        fields = self.settings_form.base_fields.items()
        stored = (self.settings.get(name) for name, f in fields if isinstance(f, SecretField))
        hidden = list(filter(None, (*secrets, *stored)))

        def scrubbed() -> str:
            text = str(detail)
            for secret in hidden:
                text = text.replace(secret, "…")
            return "".join(filter(str.isprintable, text[:300]))

        return PlatformError(reason, lazy(scrubbed, str)(), wait=wait)


async def call(
    method: str, url: str, headers: Mapping[str, str], body: bytes | None = None
) -> outbound.Response:
    try:
        return await outbound.send(method, url, headers=headers, body=body, timeout=SEND_SECONDS)
    except outbound.NotSent as error:
        raise PlatformError(Reason.UNAVAILABLE, lazystr(error)) from None
    except outbound.OutcomeUnknown as error:
        raise PlatformError(Reason.UNKNOWN, lazystr(error)) from None


def read_json(body: bytes) -> Any:
    """None if it is not JSON."""
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        return None


def http_error(response: outbound.Response) -> PlatformError:
    """For an answer that is not in the platform's own words, such as a gateway's."""
    match response.status:
        case 429:
            reason = Reason.RATE_LIMIT
        case 408 | 503:
            reason = Reason.UNAVAILABLE
        case 401 | 403:
            reason = Reason.CREDENTIALS
        case status if 300 <= status < 500:
            reason = Reason.INVALID
        case _:
            reason = Reason.UNKNOWN
    wait = response.headers.get("Retry-After", "")
    seconds = int(wait[:6]) if wait.isdecimal() else 0
    return PlatformError(reason, f"HTTP {response.status}", wait=seconds)
