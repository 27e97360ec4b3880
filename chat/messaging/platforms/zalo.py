"""A Zalo Official Account: consultation messages, and OAuth v4 with one-use refresh tokens."""

import hashlib
import hmac
import json
import time
from collections.abc import Iterator, Mapping
from datetime import timedelta
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.utils.crypto import constant_time_compare
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext_lazy as _
from django.utils.translation import gettext_noop

from chat.messaging.errors import PlatformError, Reason
from chat.messaging.interface import (
    Adapter,
    Limits,
    SecretField,
    Tokens,
    call,
    http_error,
    read_json,
)
from chat.messaging.payloads import Attachment, Event, Media, Outgoing, dig, each, moment, point
from places.language import StaffText

_STALE_TOKEN = (-216, -220)
_REASONS = {
    **dict.fromkeys((*_STALE_TOKEN, -242), Reason.CREDENTIALS),
    -32: Reason.RATE_LIMIT,
    -234: Reason.UNAVAILABLE,  # barred at night
    **dict.fromkeys((-230, -232), Reason.WINDOW),
    **dict.fromkeys((-213, -218, -227, -244), Reason.RECIPIENT),
    **dict.fromkeys((-211, -212, -219, -221, -223, -224, -320, -321), Reason.ACCOUNT),
}
# An access token lasts 25 hours. Renewing it daily also keeps the refresh token from lapsing.
_RENEW_EARLY_SECONDS = 3600


class ZaloSettings(forms.Form):
    app_id = forms.RegexField(r"^[0-9]+$", label=_("App ID"), max_length=30)
    app_secret = SecretField(label=_("App secret key"), help_text=_("In the app's settings."))
    oa_id = forms.RegexField(r"^[0-9]+$", label=_("Official Account ID"), max_length=30)
    oa_secret = SecretField(
        label=_("OA secret key"),
        required=False,
        help_text=_("Shown on the app's Webhook page once the webhook URL is saved there."),
    )
    site_code = forms.RegexField(
        r"^[A-Za-z0-9_-]+$",
        label=_("Domain verification code"),
        required=False,
        max_length=100,
        help_text=_("In the name of Zalo's file, what stands between zalo_verifier and .html."),
    )


class Zalo(Adapter):
    kind = tab = "zalo"
    title = "Zalo"
    settings_form = ZaloSettings
    forgery_status = 200  # Zalo tries a new webhook with an unsigned request
    limits = Limits(2000, window=timedelta(days=7), staff_window=timedelta(days=7))

    def verify(self, headers: Mapping[str, str], body: bytes) -> bool:
        secret, timestamp = self.settings["oa_secret"], dig(read_json(body), "timestamp")
        ending = f"{timestamp}{secret}".encode(errors="replace")
        digest = hashlib.sha256(self.settings["app_id"].encode() + body + ending).hexdigest()
        given = headers.get("X-ZEvent-Signature", "")
        return bool(secret) and constant_time_compare(given, f"mac={digest}")

    def parse(self, document: Any) -> Iterator[Event]:
        name = str(dig(document, "event_name"))
        is_echo = name.startswith("oa_send_")
        ends = dig(document, "sender", "id"), dig(document, "recipient", "id")
        account, person = ends if is_echo else ends[::-1]
        if not (is_echo or name.startswith("user_send_")) or str(account) != self.settings["oa_id"]:
            return
        text, attachments, location = dig(document, "message", "text"), [], None
        for item in each(document, "message", "attachments"):
            kind, url = dig(item, "type"), dig(item, "payload", "url")
            if kind == "location":
                place = dig(item, "payload", "coordinates")
                location = point(dig(place, "latitude"), dig(place, "longitude"))
            elif kind == "link":
                text = text or url
            else:
                kind = Media.STICKER if kind == "gif" else kind
                attachments.append(
                    Attachment(kind=kind, url=url, name=dig(item, "payload", "name"))
                )
        yield Event(
            id=dig(document, "message", "msg_id"),
            person=person,
            at=moment(dig(document, "timestamp")),
            text=text,
            attachments=attachments,
            location=location,
            is_echo=is_echo,
        )

    async def send(self, outgoing: Outgoing) -> str:
        body = {
            "recipient": {"user_id": outgoing.recipient},
            "message": {"text": outgoing.part.text},
        }
        sent = await self._request("POST", "/v3.0/oa/message/cs", json.dumps(body).encode())
        return str(dig(sent, "message_id") or "")

    async def check(self) -> str:
        account = await self._request("GET", "/v2.0/oa/getoa")
        if (found := str(dig(account, "oa_id"))) != self.settings["oa_id"]:
            other = gettext_noop("Consent was given for another Official Account, %(id)s.")
            raise self.error(Reason.CREDENTIALS, StaffText(other, {"id": found}))
        return str(dig(account, "name"))

    async def keep_alive(self) -> None:
        tokens = await self.vault.read()
        if tokens and tokens["expires_at"] - time.time() < _RENEW_EARLY_SECONDS:
            await self._renew(tokens)

    # Consent

    def consent_url(self, redirect_uri: str, state: str, verifier: str) -> str:
        challenge = urlsafe_base64_encode(hashlib.sha256(verifier.encode()).digest())
        query = {
            "app_id": self.settings["app_id"],
            "redirect_uri": redirect_uri,
            "code_challenge": challenge,
            "state": state,
        }
        return f"{settings.ZALO_OAUTH_URL}/v4/oa/permission?{urlencode(query)}"

    async def connect(self, grant_type: str, **grant: str) -> None:
        """Get a first pair of tokens, for a consent's code or for a pasted refresh token."""
        await self.vault.replace(await self.vault.read(), partial(self._grant, grant_type, **grant))

    # Calls

    async def _request(self, method: str, path: str, body: bytes | None = None) -> Any:
        tokens = await self.vault.read()
        if not tokens:
            raise self.error(Reason.CREDENTIALS, _("The Official Account has not given consent."))
        answer = await self._request_with(tokens["access"], method, path, body)
        if answer["error"] in _STALE_TOKEN:
            tokens = await self._renew(tokens)
            answer = await self._request_with(tokens["access"], method, path, body)
        if code := answer["error"]:
            detail = f"{code}: {answer.get('message')}"
            reason = _REASONS.get(code, Reason.INVALID)
            raise self.error(reason, detail, tokens["access"])
        return answer.get("data")

    async def _request_with(
        self, token: str, method: str, path: str, body: bytes | None
    ) -> dict[str, Any]:
        proof = hmac.digest(self.settings["app_secret"].encode(), token.encode(), "sha256").hex()
        headers = {
            "Content-Type": "application/json",
            "access_token": token,
            "appsecret_proof": proof,
        }
        response = await call(method, settings.ZALO_API_URL + path, headers, body)
        match read_json(response.body):
            case {"error": int()} as answer:  # failures too come with HTTP 200
                return dict(answer)
        raise http_error(response)

    async def _renew(self, stale: Tokens) -> Tokens:
        grant = partial(self._grant, "refresh_token", refresh_token=stale["refresh"])
        return await self.vault.replace(stale, grant)

    async def _grant(self, grant_type: str, **grant: str) -> Tokens:
        form = urlencode({"app_id": self.settings["app_id"], "grant_type": grant_type, **grant})
        headers = {
            "Content-Type": "application/x-www-form-urlencoded",
            "secret_key": self.settings["app_secret"],
        }
        url = f"{settings.ZALO_OAUTH_URL}/v4/oa/access_token"
        try:
            response = await call("POST", url, headers, form.encode())
        except PlatformError as error:
            # Whatever became of this request, the message that waits for it has not been sent.
            raise PlatformError(Reason.UNAVAILABLE, error.detail) from None
        answer = read_json(response.body)
        match answer:
            case {"access_token": str(access), "refresh_token": str(refresh)} if access and refresh:
                seconds = str(answer.get("expires_in"))
                expires_at = time.time() + (int(seconds) if seconds.isdecimal() else 90_000)
                return {"access": access, "refresh": refresh, "expires_at": expires_at}
        if response.status == 429 or response.status >= 500:
            raise PlatformError(Reason.UNAVAILABLE, f"HTTP {response.status}")
        detail = dig(answer, "error_name") or dig(answer, "error") or _("Zalo gave no new token.")
        raise self.error(Reason.CREDENTIALS, detail, *grant.values())
