"""Meta's Send API and webhooks, for one Page."""

import hmac
import time

from tests.standins.platforms import Platform, now_ms, units
from tests.standins.service import Answer

PAGE_ID = "4004"
INBOX_APP_ID = 263902037430900


def refusal(code, subcode=None, message="refused", status=400):
    error = {"message": message, "type": "OAuthException", "code": code, "fbtrace_id": "A1"}
    return Answer({"error": error | ({"error_subcode": subcode} if subcode else {})}, status)


class MessengerStandIn(Platform):
    kind = "messenger"
    settings = {
        "page_id": PAGE_ID,
        "page_token": "page-token",
        "app_secret": "app-secret",
        "calling_code": "+84",
        "human_agent": False,
    }
    RATE_LIMIT = refusal(613, message="Calls to this api have exceeded the rate limit.")

    def __init__(self):
        super().__init__()
        self.env = {"PLACARD_META_API_URL": f"{self.url}/v25.0"}
        self.subscribed_fields = []
        self.typing_for = []

    def signed(self, body):
        digest = hmac.new(b"app-secret", body, "sha256").hexdigest()
        return {"X-Hub-Signature-256": f"sha256={digest}"}

    def event(self, sender, recipient, **fields):
        item = {"sender": {"id": sender}, "recipient": {"id": recipient}, "timestamp": now_ms()}
        entry = {"id": PAGE_ID, "time": now_ms(), "messaging": [item | fields]}
        return {"object": "page", "entry": [entry]}

    def message_document(self, person, text, attach=None, url=None, location=None, tap=None):
        """`tap` is a button or a quick reply, as it was received."""
        if tap and tap.get("type") == "postback":
            postback = {"mid": self.new_id(), "title": tap["title"], "payload": tap["payload"]}
            return self.event(person, PAGE_ID, postback=postback)
        message = {"mid": self.new_id(), **({"text": text} if text else {})}
        if tap:
            message |= {"text": tap["title"], "quick_reply": {"payload": tap["payload"]}}
        payload = {"url": url}
        if location:
            attach, payload = "location", {"coordinates": {"lat": location[0], "long": location[1]}}
        if attach:
            message["attachments"] = [{"type": attach, "payload": payload}]
        return self.event(person, PAGE_ID, message=message)

    def echo(self, person, text, **fields):
        message = {"mid": self.new_id(), "is_echo": True, "app_id": INBOX_APP_ID, "text": text}
        return self.event(PAGE_ID, person, message=message | fields)

    def receipt(self, person):
        return self.event(person, PAGE_ID, read={"watermark": now_ms()})

    def route(self, request):
        if (token := request.query.get("access_token")) != "page-token":
            return refusal(190, message=f"Malformed access token {token}")
        match request.method, request.path.removeprefix("/v25.0/me"):
            case "GET", "":
                return Answer({"id": PAGE_ID, "name": "Sample Page"})
            case "POST", "/subscribed_apps":
                self.subscribed_fields = request.json["subscribed_fields"]
                return Answer({"success": True})
            case "POST", "/messages":
                return self._send(request.json)
        return refusal(100, message="Unknown path components")

    def _send(self, body):
        person, message = body["recipient"]["id"], body.get("message")
        if person not in self.last_heard:
            return refusal(100, 2018001, "No matching user found")
        if body.keys() == {"recipient", "sender_action"}:
            self.typing_for.append(person)
            return Answer({"recipient_id": person})
        days = {("RESPONSE", None): 1, ("UPDATE", None): 1, ("MESSAGE_TAG", "HUMAN_AGENT"): 7}
        window = days.get((body.get("messaging_type"), body.get("tag")))
        if not window or not _is_valid(message):
            return refusal(100, message="Invalid parameter")
        if time.time() - self.last_heard[person] > window * 86400:
            return refusal(10, 2018278, "This message is sent outside of allowed window.")
        mid, metadata = self.new_id(), message.pop("metadata", None)
        echo = self.echo(person, message.get("text"), mid=mid, app_id=5005, metadata=metadata)
        return self.deliver(
            person, message, Answer({"recipient_id": person, "message_id": mid}), echo
        )


def _fits(text, limit):
    return 0 < units(text) <= limit


def _is_valid(message):
    replies = message.get("quick_replies", [])
    if len(replies) > 13 or ("text" in message) == ("attachment" in message):
        return False
    if not all(_fits(reply["title"], 20) and _fits(reply["payload"], 1000) for reply in replies):
        return False
    if "text" in message:
        return _fits(message["text"], 1999)
    elements = message["attachment"]["payload"]["elements"]
    return 1 <= len(elements) <= 10 and all(map(_is_valid_element, elements))


def _is_valid_element(element):
    buttons = element.get("buttons", [])
    urls = [element.get("image_url"), element.get("default_action", {}).get("url")]
    urls += [button.get("url") for button in buttons]
    return (
        len(element) > 1
        and _fits(element["title"], 80)
        and units(element.get("subtitle", "")) <= 80
        and len(buttons) <= 3
        and all(_fits(b["title"], 20) and _fits(b.get("payload", "-"), 1000) for b in buttons)
        and all(b["payload"].startswith("+") for b in buttons if b["type"] == "phone_number")
        and all(url.startswith(("http://", "https://")) for url in urls if url)
    )
