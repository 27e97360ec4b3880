import re
import secrets
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.standins.client import Visitor, call
from tests.standins.server import wait_until


class Member:
    """A visitor with a browser that runs no scripts."""

    def __init__(self, server, token=None, **fields):
        self.server, self.token = server, token or secrets.token_hex(16)
        start = {"agent": "club", "language": "en", "visitor": self.token} | fields
        self.chat = Visitor(server, **start)
        self.key = call(server, "GET", self.chat.path, headers=server.trusted).json["visitor"]
        self._browser = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def say(self, *texts):
        for text in texts:
            request = {"request_id": secrets.token_hex(4), "text": text}
            self.last = self._ended(self.chat.post("messages/", request).json["id"])
        return self.last["text"]

    def hears(self, words):
        def found():
            return [m for m in self.chat.messages() if words in m["text"] and m["role"] != "user"]

        return wait_until(found)

    @property
    def link(self):
        return re.search(r'href="([^"]+)"', self.last["html"])[1]

    def open(self, path, form=None):
        url = self.server.url + path if path.startswith("/") else path
        try:
            response = self._browser.open(url, form and urlencode(form).encode())
        except HTTPError as error:
            response = error
        with response:
            text = response.read().decode()
        return SimpleNamespace(status=response.status, url=response.url, text=text)

    def submit(self, path, **form):
        token = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.open(path).text)[1]
        return self.open(path, form | {"csrfmiddlewaretoken": token})

    def _ended(self, message_id):
        def ended():
            message = self.chat.get(f"messages/{message_id}/").json
            return message["status"] not in ("accepted", "running") and message

        return wait_until(ended)
