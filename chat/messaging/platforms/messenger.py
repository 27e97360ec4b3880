"""A Facebook Page on the Messenger Platform."""

import hmac
import json
from collections.abc import Iterator, Mapping
from datetime import timedelta
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from cards.native import NativeButton, NativeCard
from chat.messaging.errors import PlatformError, Reason
from chat.messaging.interface import Adapter, Limits, SecretField, call, http_error, read_json
from chat.messaging.payloads import (
    Attachment,
    Event,
    Media,
    Outgoing,
    dig,
    each,
    moment,
    payload_of,
    point,
)
from places.language import StaffText

_WINDOW = timedelta(hours=24)
_WEBHOOK_FIELDS = ["messages", "messaging_postbacks", "message_echoes"]
_SUBCODE_REASONS = {
    1357046: Reason.UNKNOWN,
    **dict.fromkeys((2018065, 2018278, 2534022), Reason.WINDOW),
    **dict.fromkeys((1545041, 2018001, 2018108, 2018300), Reason.RECIPIENT),
}
_CODE_REASONS = {
    **dict.fromkeys((1, 2, 1200), Reason.UNAVAILABLE),
    **dict.fromkeys((4, 17, 32, 613, 80006), Reason.RATE_LIMIT),
    **dict.fromkeys((10, 200, 230, 368, 2022), Reason.ACCOUNT),
    190: Reason.CREDENTIALS,
    551: Reason.RECIPIENT,
}


class MessengerSettings(forms.Form):
    page_id = forms.RegexField(r"^[0-9]+$", label=_("Page ID"), max_length=30)
    page_token = SecretField(
        label=_("Page access token"), help_text=_("In the app's Messenger API settings.")
    )
    app_secret = SecretField(label=_("App secret key"), help_text=_("In the app's settings."))
    calling_code = forms.RegexField(
        r"^\+?[1-9][0-9]{0,2}$",
        label=_("Country calling code"),
        required=False,
        initial="+84",
        help_text=_(
            "Replaces the first 0 of a phone number, so that its Call button can be shown."
        ),
    )
    human_agent = forms.BooleanField(
        label=_("Meta has approved Human Agent"),
        required=False,
        help_text=_("Staff can then reply for 7 days. The assistant always has 24 hours."),
    )


class Messenger(Adapter):
    kind = "messenger"
    title = "Messenger"
    tab = "fb"
    settings_form = MessengerSettings

    @property
    def limits(self) -> Limits:
        return Limits(
            text_length=1999,
            window=_WINDOW,
            staff_window=timedelta(days=7) if self.settings["human_agent"] else _WINDOW,
            carousel_cards=10,
            quick_replies=13,
            quick_reply_length=20,
            calling_code=self.settings["calling_code"].lstrip("+"),
        )

    @property
    def verify_token(self) -> str:
        """What staff give Meta with the webhook URL. It opens nothing but the handshake."""
        return self._signature(b"verify token")[:24]

    def handshake(self, query: Mapping[str, str]) -> str | None:
        is_ours = constant_time_compare(query.get("hub.verify_token", ""), self.verify_token)
        is_subscribing = query.get("hub.mode") == "subscribe"
        return query.get("hub.challenge") if is_ours and is_subscribing else None

    def verify(self, headers: Mapping[str, str], body: bytes) -> bool:
        given = headers.get("X-Hub-Signature-256", "")
        return constant_time_compare(given, f"sha256={self._signature(body)}")

    def parse(self, document: Any) -> Iterator[Event]:
        for entry in each(document, "entry"):
            if str(dig(entry, "id")) == self.settings["page_id"]:  # one app can serve many Pages
                for item in each(entry, "messaging"):
                    if message := dig(item, "message") or dig(item, "postback"):
                        yield _event(item, message)

    async def send(self, outgoing: Outgoing) -> str:
        if cards := outgoing.part.cards:
            template = {"template_type": "generic", "elements": [_element(c) for c in cards]}
            try:
                return await self._send(
                    outgoing, attachment={"type": "template", "payload": template}
                )
            except PlatformError as error:
                if error.reason != Reason.INVALID:
                    raise
        return await self._send(outgoing, text=outgoing.part.text)

    async def show_typing(self, recipient: str) -> None:
        action = {"recipient": {"id": recipient}, "sender_action": "typing_on"}
        await self._request("POST", "me/messages", action)

    async def check(self) -> str:
        """Also subscribes the Page, which Meta undoes after an hour of failed webhooks."""
        page = await self._request("GET", "me")
        if (found := str(page.get("id"))) != self.settings["page_id"]:
            other = gettext_noop("The token belongs to another Page, %(id)s.")
            raise self.error(Reason.CREDENTIALS, StaffText(other, {"id": found}))
        await self._request("POST", "me/subscribed_apps", {"subscribed_fields": _WEBHOOK_FIELDS})
        return str(page.get("name"))

    async def _send(self, outgoing: Outgoing, **message: Any) -> str:
        message["metadata"] = outgoing.key
        if choices := outgoing.part.quick_replies:
            message["quick_replies"] = [
                {"content_type": "text", "title": choice.label, "payload": choice.payload}
                for choice in choices
            ]
        body = {"recipient": {"id": outgoing.recipient}, "messaging_type": "RESPONSE"}
        if outgoing.silence > _WINDOW:  # the outbox lets only a staff member's message get here
            body |= {"messaging_type": "MESSAGE_TAG", "tag": "HUMAN_AGENT"}
        sent = await self._request("POST", "me/messages", body | {"message": message})
        return str(sent.get("message_id", ""))

    async def _request(self, method: str, path: str, body: Any = None) -> dict[str, Any]:
        token = self.settings["page_token"]
        query = urlencode(
            {"access_token": token, "appsecret_proof": self._signature(token.encode())}
        )
        response = await call(
            method,
            f"{settings.META_API_URL}/{path}?{query}",
            {"Content-Type": "application/json"},
            body and json.dumps(body).encode(),
        )
        match read_json(response.body):
            case {"error": {"code": int(code), **error}}:
                subcode = error.get("error_subcode")
                reason = _SUBCODE_REASONS.get(subcode) if isinstance(subcode, int) else None
                reason = reason or _CODE_REASONS.get(code, Reason.INVALID)
                raise self.error(reason, f"{code}: {error.get('message')}")
            case dict(answer) if response.status == 200:
                return answer
        raise http_error(response)

    def _signature(self, data: bytes) -> str:
        return hmac.digest(self.settings["app_secret"].encode(), data, "sha256").hex()


def _event(item: Any, message: Any) -> Event:
    is_echo = dig(message, "is_echo") is True
    person = dig(item, "recipient" if is_echo else "sender", "id")
    text, attachments, location = dig(message, "text") or dig(message, "title"), [], None
    for attached in each(message, "attachments"):
        kind, payload = dig(attached, "type"), dig(attached, "payload")
        if kind == "location":
            location = point(
                dig(payload, "coordinates", "lat"), dig(payload, "coordinates", "long")
            )
        elif kind == "fallback":  # a shared link
            text = text or dig(payload, "url") or dig(attached, "url")
        else:
            kind = Media.STICKER if dig(payload, "sticker_id") else kind
            attachments.append(Attachment(kind=kind, url=dig(payload, "url")))
    return Event(
        id=dig(message, "mid") or f"{person}:{dig(item, 'timestamp')}",
        person=person,
        at=moment(dig(item, "timestamp")),
        text=text,
        attachments=attachments,
        location=location,
        tapped=dig(message, "quick_reply", "payload") or dig(message, "payload"),
        is_echo=is_echo,
        echo_of=dig(message, "metadata"),
    )


def _element(card: NativeCard) -> dict[str, Any]:
    element = {
        "title": card.title,
        "subtitle": card.subtitle,
        "image_url": card.image,
        "default_action": card.link and {"type": "web_url", "url": card.link},
        "buttons": [_button(button, card) for button in card.buttons],
    }
    return {name: value for name, value in element.items() if value}


def _button(button: NativeButton, card: NativeCard) -> dict[str, str]:
    if button.url.startswith("tel:"):
        return {"type": "phone_number", "title": button.label, "payload": button.url[4:]}
    if button.url:
        return {"type": "web_url", "title": button.label, "url": button.url}
    return {"type": "postback", "title": button.label, "payload": payload_of(button, card)}
