"""Plain text in signed HTTP requests, both ways. A small bridge joins it to any SMS gateway."""

import hmac
import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _

from agents.outbound import check_url
from chat.messaging.errors import Reason
from chat.messaging.interface import Adapter, Limits, SecretField, call, http_error
from chat.messaging.payloads import Attachment, Event, Outgoing, dig, each, point

_FRESH_SECONDS = 300


class PlainTextSettings(forms.Form):
    url = forms.CharField(
        label=_("Gateway URL"),
        max_length=500,
        validators=[check_url],
        help_text=_("Replies are posted to it."),
    )
    secret = SecretField(
        label=_("Shared secret"),
        min_length=16,
        help_text=_("At least 16 characters. Both sides sign their requests with it."),
    )
    text_length = forms.IntegerField(
        label=_("Longest message"),
        initial=1600,
        min_value=70,
        max_value=60_000,
        help_text=_("In characters. A longer reply is sent in parts."),
    )
    drops_repeats = forms.BooleanField(
        label=_("The gateway ignores an id that it has seen"),
        required=False,
        help_text=_("A message that got no answer is then sent again without asking you."),
    )


class PlainText(Adapter):
    kind = tab = "text"
    title = _("Plain text (SMS)")
    settings_form = PlainTextSettings

    @property
    def limits(self) -> Limits:
        return Limits(self.settings["text_length"], drops_repeats=self.settings["drops_repeats"])

    def verify(self, headers: Mapping[str, str], body: bytes) -> bool:
        timestamp = headers.get("X-Placard-Timestamp", "")
        is_fresh = timestamp.isdecimal() and abs(float(timestamp) - time.time()) < _FRESH_SECONDS
        given = headers.get("X-Placard-Signature", "")
        return is_fresh and constant_time_compare(given, self._signature(timestamp, body))

    def parse(self, document: Any) -> Iterator[Event]:
        place = dig(document, "location")
        event = Event(
            id=dig(document, "id"),
            person=dig(document, "from"),
            at=timezone.now(),
            text=dig(document, "text"),
            attachments=[
                Attachment(kind=dig(item, "type"), url=dig(item, "url"), name=dig(item, "name"))
                for item in each(document, "attachments")
            ],
            location=point(dig(place, "latitude"), dig(place, "longitude")),
        )
        if not (event.id and event.person):  # whoever writes a bridge should hear of it
            raise self.error(Reason.INVALID, 'Send a JSON object with "id", "from" and "text".')
        yield event

    async def send(self, outgoing: Outgoing) -> str:
        await self._post(
            {
                "type": "message",
                "id": outgoing.key,
                "to": outgoing.recipient,
                "text": outgoing.part.text,
            }
        )
        return ""

    async def check(self) -> str:
        await self._post({"type": "ping"})
        return str(self.title)

    async def _post(self, document: dict[str, str]) -> None:
        body, timestamp = json.dumps(document).encode(), str(int(time.time()))
        headers = {
            "Content-Type": "application/json",
            "X-Placard-Timestamp": timestamp,
            "X-Placard-Signature": self._signature(timestamp, body),
        }
        response = await call("POST", self.settings["url"], headers, body)
        if not 200 <= response.status < 300:
            raise http_error(response)

    def _signature(self, timestamp: str, body: bytes) -> str:
        signed = timestamp.encode() + b"." + body
        return "sha256=" + hmac.digest(self.settings["secret"].encode(), signed, "sha256").hex()
