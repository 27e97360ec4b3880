"""Staff at the inbox, over HTTP, and an installation whose agents hand over to them."""

import json
import re
import secrets
from http.cookiejar import CookieJar, DefaultCookiePolicy
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

STAFF = """
from django.contrib.auth.models import Group, User
from django.contrib.auth.hashers import PBKDF2PasswordHasher
password = PBKDF2PasswordHasher().encode("secret", "salt" * 6, 1)
for name in ("Lan", "Minh"):
    user = User.objects.create(
        username=f"desk-{name.lower()}", first_name=name, email=f"{name}@example.com",
        is_staff=True, password=password,
    )
    user.groups.add(Group.objects.get(name="Front desk"))
"""
_AGENTS = """
from agents import files, publishing
from agents.design import AgentDesign
for slug, design in %r.items():
    publishing.publish(files.store(slug, AgentDesign.read({"name": slug.title(), **design})))
"""


def set_up_desk(installation, **designs):
    installation.manage("shell", "--command", STAFF + _AGENTS % designs)


def run_out(server, conversation_id):
    """Move a handoff's deadline into the past."""
    server.sql(
        f"UPDATE chat_handoff SET deadline = asked_at WHERE conversation_id = '{conversation_id}'"
    )


class Desk:
    def __init__(self, server, username="desk-lan"):
        self.server = server
        self._cookies = CookieJar(DefaultCookiePolicy(secure_protocols=("http", "https")))
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self._cookies))
        self._open("/admin/login/")
        self._open("/admin/login/", username=username, password="secret", next="/admin/")

    def _open(self, path, server=None, **fields):
        token = {"csrfmiddlewaretoken": {c.name: c.value for c in self._cookies}.get("csrftoken")}
        body = urlencode(fields | token).encode() if fields else None
        try:
            response = self._opener.open((server or self.server).url + path, body, timeout=20)
        except HTTPError as refusal:
            response = refusal
        with response:
            return response.read().decode()

    def live(self, conversation_id, server=None, **fields):
        return json.loads(
            self._open(f"/admin/chat/handoff/{conversation_id}/live/", server, **fields)
        )

    def press(self, conversation_id, action, server=None):
        return self.live(conversation_id, server, action=action)

    def write(self, conversation_id, text, places="", key=None, server=None):
        key = key or secrets.token_hex(4)
        return self.live(conversation_id, server, text=text, places=places, key=key)

    def reads(self, conversation_id, part="messages"):
        return " ".join(re.sub(r"<[^>]+>", " ", "".join(self.live(conversation_id)[part])).split())
