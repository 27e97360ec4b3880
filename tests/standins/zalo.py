"""Zalo's Official Account API and its OAuth server."""

import base64
import hashlib
import hmac
import json
import secrets
import time
from urllib.parse import parse_qsl, urlencode

from tests.standins.platforms import Platform, now_ms, units
from tests.standins.service import Answer

APP_ID, OA_ID = "1001", "3003"


def refusal(code, message="refused"):
    return Answer({"error": code, "message": message})


class ZaloStandIn(Platform):
    kind = "zalo"
    settings = {
        "app_id": APP_ID,
        "app_secret": "app-secret",
        "oa_id": OA_ID,
        "oa_secret": "oa-secret",
        "site_code": "",
    }
    RATE_LIMIT = refusal(-32, "Your application reached limit call api")

    def __init__(self):
        super().__init__()
        self.env = {"PLACARD_ZALO_API_URL": self.url, "PLACARD_ZALO_OAUTH_URL": self.url}
        self.access_token, self.refresh_token = "token-1", "refresh-1"
        self.refreshes = 0
        self.token_fault = None  # an `Answer` for the token endpoint
        self.token_delay = 0
        self._expired, self._spent, self._challenges = set(), set(), {}

    @property
    def tokens(self):
        expires_at = time.time() + 90_000
        return {
            "access": self.access_token,
            "refresh": self.refresh_token,
            "expires_at": expires_at,
        }

    def expire_token(self):
        self._expired.add(self.access_token)

    def signed(self, body):
        timestamp = json.loads(body).get("timestamp", "")
        signed = APP_ID.encode() + body + f"{timestamp}oa-secret".encode()
        return {"X-ZEvent-Signature": f"mac={hashlib.sha256(signed).hexdigest()}"}

    def event(self, name, sender, recipient, **fields):
        ends = {"sender": {"id": sender}, "recipient": {"id": recipient}}
        return {"app_id": APP_ID, "event_name": name, **ends, **fields, "timestamp": str(now_ms())}

    def message_document(self, person, text, attach=None, url=None, location=None):
        message = {"msg_id": self.new_id(), **({"text": text} if text else {})}
        payload = {"url": url}
        if location:
            attach, (latitude, longitude) = "location", map(str, location)
            payload = {"coordinates": {"latitude": latitude, "longitude": longitude}}
        if attach:
            message["attachments"] = [{"type": attach, "payload": payload}]
        return self.event(f"user_send_{attach or 'text'}", person, OA_ID, message=message)

    def echo(self, person, text, message_id=None):
        message = {"msg_id": message_id or self.new_id(), "text": text}
        return self.event("oa_send_text", OA_ID, person, message=message)

    def receipt(self, person):
        return self.event("user_seen_message", OA_ID, person, message={"msg_ids": ["m.1"]})

    def route(self, request):
        match request.method, request.path:
            case "GET", "/v4/oa/permission":
                return self._consent(request.query)
            case "POST", "/v4/oa/access_token":
                return self.token_fault or self._grant(request)
            case "GET", "/v2.0/oa/getoa":
                account = {"oa_id": OA_ID, "name": "Sample OA"}
                return self._unauthorised(request) or Answer({"error": 0, "data": account})
            case "POST", "/v3.0/oa/message/cs":
                return self._unauthorised(request) or self._send(request.json)
        return Answer(status=404)

    def _unauthorised(self, request):
        token = request.headers.get("access_token", "")
        if token != self.access_token:
            return refusal(-216, "Access token is invalid")
        if token in self._expired:
            return refusal(-220, "access_token is expired or removed")
        proof = hmac.new(b"app-secret", token.encode(), "sha256").hexdigest()
        if request.headers.get("appsecret_proof") != proof:
            return refusal(-242, "Invalid appsecret_proof")
        return None

    def _send(self, body):
        person, text = body["recipient"]["user_id"], body["message"].get("text")
        if not isinstance(person, str) or not text:
            return refusal(-201, "Parameters are invalid")
        if units(text) > 2000:
            return refusal(-210, "Parameter exceeds the limit")
        if time.time() - self.last_heard.get(person, 0) > 7 * 86400:
            return refusal(-230, "User has not interacted with the OA in the past 7 days")
        data = {"message_id": self.new_id(), "user_id": person}
        answer = Answer({"error": 0, "message": "Success", "data": data})
        return self.deliver(
            person, body["message"], answer, self.echo(person, text, data["message_id"])
        )

    def _consent(self, query):
        code = secrets.token_hex(8)
        self._challenges[code] = query["code_challenge"]
        back = urlencode({"code": code, "oa_id": OA_ID, "state": query["state"]})
        return Answer(status=302, headers={"Location": f"{query['redirect_uri']}?{back}"})

    def _grant(self, request):
        form = dict(parse_qsl(request.body.decode()))
        if (request.headers.get("secret_key"), form["app_id"]) != ("app-secret", APP_ID):
            return Answer({"error": -14004, "error_name": "Invalid secret key"})
        with self.lock:
            if form["grant_type"] == "authorization_code":
                digest = hashlib.sha256(form["code_verifier"].encode()).digest()
                challenge = base64.urlsafe_b64encode(digest).decode().rstrip("=")
                if self._challenges.pop(form["code"], None) != challenge:
                    return Answer({"error": -14019, "error_name": "Invalid oauth code"})
            elif form["refresh_token"] in self._spent:
                return Answer(b"")
            elif form["refresh_token"] != self.refresh_token:
                return Answer({"error": -14014, "error_name": "Invalid refresh token."})
            self._spent.add(self.refresh_token)
            self.refreshes += 1
            self.access_token, self.refresh_token = secrets.token_hex(8), secrets.token_hex(8)
            pair = {"access_token": self.access_token, "refresh_token": self.refresh_token}
        return Answer(pair | {"expires_in": "90000"}, delay=self.token_delay)
