"""The far end of the plain-text channel, as docs/channels.md describes it."""

import hmac
import time

from tests.standins.platforms import Platform, units
from tests.standins.service import Answer

SECRET = "a-shared-secret-of-some-length"


def signature(timestamp, body):
    signed = f"{timestamp}.".encode() + body
    return f"sha256={hmac.new(SECRET.encode(), signed, 'sha256').hexdigest()}"


class GatewayStandIn(Platform):
    kind = "text"
    RATE_LIMIT = Answer(status=429, headers={"Retry-After": "1"})

    def __init__(self):
        super().__init__()
        self.settings = {
            "url": f"{self.url}/sms",
            "secret": SECRET,
            "text_length": 1600,
            "drops_repeats": False,
        }

    def signed(self, body, age=0):
        timestamp = str(int(time.time() - age))
        return {"X-Placard-Timestamp": timestamp, "X-Placard-Signature": signature(timestamp, body)}

    def message_document(self, person, text, attach=None, url=None, location=None):
        document = {"id": self.new_id(), "from": person, "text": text}
        if attach:
            document["attachments"] = [{"type": attach, "url": url}]
        if location:
            document["location"] = {"latitude": location[0], "longitude": location[1]}
        return document

    def route(self, request):
        timestamp = request.headers.get("X-Placard-Timestamp", "0")
        is_signed = request.headers.get("X-Placard-Signature") == signature(timestamp, request.body)
        if not is_signed or abs(time.time() - int(timestamp)) > 300:
            return Answer(status=401)
        message = request.json
        if message["type"] == "ping":
            return Answer(status=204)
        if not 0 < units(message["text"]) <= self.settings["text_length"]:
            return Answer(status=400)
        seen = (earlier["id"] for earlier in self.inboxes[message["to"]])
        if self.settings["drops_repeats"] and message["id"] in seen:
            return Answer(status=204)
        return self.deliver(message["to"], message, Answer(status=204))
