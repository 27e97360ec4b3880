"""A push service on loopback, with its browsers. Written from RFC 8291 and RFC 8292."""

import json
import re
import secrets
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.standins.service import Answer, Service


def _encoded(raw):
    return urlsafe_b64encode(raw).rstrip(b"=").decode()


def _decoded(text):
    return urlsafe_b64decode(text + "==")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


class PushedBrowser:
    def __init__(self, endpoint, server_key):
        self.server_key = server_key
        self.shown = []
        self.refusals = []  # statuses with which the service answers first
        self._key, self._auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _encoded(self._point), "auth": _encoded(self._auth)}
        self.subscription = {"endpoint": endpoint, **keys}

    def decrypt(self, body):
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        info = b"WebPush: info\0" + self._point + sender
        material = HKDF(SHA256(), 32, self._auth, info).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        assert padded.endswith(b"\2"), "the record is not the last"
        return json.loads(padded[:-1])


class PushService(Service):
    def __init__(self):
        super().__init__()
        self._browsers = {}

    def subscribe(self, server_key):
        path = f"/push/{secrets.token_hex(8)}"
        self._browsers[path] = PushedBrowser(self.url + path, server_key)
        return self._browsers[path]

    def receive(self, request):
        super().receive(request)
        browser, headers = self._browsers[request.path], request.headers
        if not self._is_signed(headers["Authorization"], browser.server_key):
            return Answer(status=403)
        if headers["Content-Encoding"] != "aes128gcm" or not headers["TTL"].isdigit():
            return Answer(status=400)
        if len(request.body) > 3000:
            return Answer(status=413)
        if browser.refusals:
            return Answer(status=browser.refusals.pop(0))
        browser.shown.append(browser.decrypt(request.body))
        return Answer(status=201)

    def _is_signed(self, authorization, server_key):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        signed, _, signature = token.rpartition(".")
        header, claims = (json.loads(_decoded(part)) for part in signed.split("."))
        r, s = (
            int.from_bytes(half) for raw in [_decoded(signature)] for half in (raw[:32], raw[32:])
        )
        try:
            _public_key(_decoded(server_key)).verify(
                utils.encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256())
            )
        except InvalidSignature:
            return False
        return (
            (key, header["alg"], claims["aud"]) == (server_key, "ES256", self.url)
            and 0 < claims["exp"] - time.time() <= 24 * 3600
            and claims["sub"].startswith(("mailto:", "https:"))
        )
