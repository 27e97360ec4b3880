"""What the stand-ins for Zalo, Messenger and an SMS gateway share.

    with ZaloStandIn() as zalo:
        zalo.webhook = f"{server.url}/channels/{channel_id}/"
        zalo.say("2002", "phở")
        assert zalo.texts_to("2002", 1) == [...]

Each refuses what its platform is documented to refuse, and signs its webhooks as that does.
"""

import itertools
import json
import time
import urllib.error
import urllib.request
from collections import defaultdict, deque
from dataclasses import dataclass, replace
from http.client import HTTPException
from threading import RLock, Timer

from tests.standins.server import wait_until
from tests.standins.service import Answer, Service

_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Delivered:
    """A fault after the message has been taken: a slow, lost or garbled answer."""

    delay: float = 0
    hold: bool = False
    drop: bool = False


def units(text):
    return len(text.encode("utf-16-le")) // 2


def now_ms():
    return int(time.time() * 1000)


class Platform(Service):
    request_queue_size = 128
    settings = {}  # what staff would enter for it
    env = {}  # what points a server at it

    def __init__(self):
        super().__init__()
        self.webhook = None
        self.inboxes = defaultdict(list)  # what each person has received
        self.last_heard = {}  # when each person last wrote
        self.faults = deque()  # for the next sends: an `Answer` refuses, or `Delivered`
        self.lock = RLock()
        self._ids = itertools.count(1)

    def new_id(self):
        return f"m.{self.server_port}.{next(self._ids)}"

    # From a person

    def say(self, person, text=None, **more):
        """Posts a person's message, and returns the document so that it can be posted again."""
        document = self.message(person, text, **more)
        assert self.post(document) == 200
        return document

    def message(self, person, text=None, **more):
        self.last_heard[person] = time.time()
        return self.message_document(person, text, **more)

    def post(self, document, headers=None):
        body = json.dumps(document).encode()
        headers = {"Content-Type": "application/json", **(headers or self.signed(body))}
        try:
            with _direct.open(urllib.request.Request(self.webhook, body, headers), timeout=20) as r:
                return r.status
        except urllib.error.HTTPError as error:
            with error:
                return error.code

    # To a person

    def received(self, person, count):
        wait_until(lambda: len(self.inboxes[person]) >= count, 20)
        return self.inboxes[person]

    def texts_to(self, person, count):
        return [message.get("text") for message in self.received(person, count)]

    def receive(self, request):
        self.requests.append(request)
        answer = self.route(request)
        if answer.hold:
            self._released.wait()
        self._closed.wait(answer.delay)
        return answer

    def deliver(self, person, message, answer, echo=None):
        """Takes a valid message, unless a fault is due."""
        with self.lock:
            fault = self.faults.popleft() if self.faults else Delivered()
            if isinstance(fault, Answer):
                return fault
            if fault.hold:
                self._released.clear()
            self.inboxes[person].append(message)
        if echo and self.webhook:
            self._post_echo(echo)
        return replace(answer, delay=fault.delay, hold=fault.hold, drop=fault.drop)

    def _post_echo(self, echo):
        """Before the send is answered; and again later if the server is down."""
        try:
            self.post(echo)
        except (OSError, HTTPException):
            if not self._closed.is_set():
                Timer(0.5, self._post_echo, [echo]).start()
