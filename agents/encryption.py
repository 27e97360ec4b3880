"""Secrets at rest. The keys are kept apart from the database and from SECRET_KEY."""

import base64
import hashlib
from functools import lru_cache

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings
from django.utils.translation import gettext as _


class UnreadableSecretError(Exception):
    def __str__(self) -> str:
        return _("A secret was stored under another encryption key. Enter it again.")


def encrypt(secret: str) -> str:
    return _cipher(*settings.ENCRYPTION_KEYS).encrypt(secret.encode()).decode()


def decrypt(ciphertext: str) -> str:
    try:
        return _cipher(*settings.ENCRYPTION_KEYS).decrypt(ciphertext).decode()
    except InvalidToken:
        raise UnreadableSecretError from None


@lru_cache(maxsize=4)
def _cipher(*keys: str) -> MultiFernet:
    digests = (hashlib.sha256(key.encode()).digest() for key in keys)
    return MultiFernet([Fernet(base64.urlsafe_b64encode(digest)) for digest in digests])
