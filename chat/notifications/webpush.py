"""One message to a push service: encrypted (RFC 8291) and signed (RFC 8292)."""

import hashlib
import time
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

import http_ece
import orjson
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from py_vapid import Vapid02

from agents import outbound
from cards.allowlist import Allowlist, host_of
from chat.accounts.models import is_encrypted
from chat.notifications.models import Browser

KEEP_SECONDS = 12 * 3600  # for a browser that is offline
_SIGNATURE_SECONDS = 12 * 3600


def public_key() -> str:
    point = _vapid().public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_base64_encode(point)


def check_endpoint(url: str) -> None:
    """Anyone can name one, so it must be a push service's and not just any address."""
    outbound.check_url(url)
    if not (host_of(url) and Allowlist.of(settings.PUSH_HOSTS).admits(url) and is_encrypted(url)):
        raise ValidationError("This is no push service that PLACARD_PUSH_HOSTS names.")


def check_keys(p256dh: str, auth: str) -> None:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), urlsafe_base64_decode(p256dh))
        is_good = len(urlsafe_base64_decode(auth)) == 16
    except ValueError:
        is_good = False
    if not is_good:
        raise ValidationError("These are not a browser's keys.")


async def send(browser: Browser, payload: dict[str, Any]) -> outbound.Response:
    """Raises `OutboundError`."""
    body = http_ece.encrypt(
        orjson.dumps(payload),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(browser.p256dh),
        auth_secret=urlsafe_base64_decode(browser.auth),
        version="aes128gcm",
    )
    service = urlsplit(browser.endpoint)
    claims = {
        "aud": f"{service.scheme}://{service.netloc}",
        "exp": int(time.time()) + _SIGNATURE_SECONDS,
        "sub": _contact(),
    }
    headers = _vapid().sign(claims) | {
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(KEEP_SECONDS),
    }
    return await outbound.send(
        "POST", browser.endpoint, headers=headers, body=body, max_bytes=20_000
    )


def _contact() -> str:
    if settings.PUBLIC_URL.startswith("https:"):
        return settings.PUBLIC_URL
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _vapid() -> Vapid02:
    secret = int.from_bytes(hashlib.sha256(settings.PUSH_KEY.encode()).digest()[:31])
    # Its strict mode refuses a contact address that has a port.
    return Vapid02(ec.derive_private_key(secret, ec.SECP256R1()), conf={"no-strict": True})
