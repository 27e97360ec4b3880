"""Signs webhook requests as the Standard Webhooks specification does, with Ed25519.

A webhook needs only the public key, so staff have no secret to set up or lose.
"""

from base64 import b64encode

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.conf import settings
from django.utils.crypto import salted_hmac


def public_key() -> str:
    return "whpk_" + b64encode(_key().public_key().public_bytes_raw()).decode()


def signature_headers(call_id: str, timestamp: int, body: bytes) -> dict[str, str]:
    signature = _key().sign(f"{call_id}.{timestamp}.".encode() + body)
    return {
        "Webhook-Id": call_id,
        "Webhook-Timestamp": str(timestamp),
        "Webhook-Signature": f"v1a,{b64encode(signature).decode()}",
    }


def _key() -> Ed25519PrivateKey:
    # The oldest encryption key, so that adding a new one does not change the signature's.
    seed = salted_hmac("webhook signature", "", settings.ENCRYPTION_KEYS[-1], algorithm="sha256")
    return Ed25519PrivateKey.from_private_bytes(seed.digest())
