from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group, User
from django.test import Client

from agents.models import Agent
from tests.agents.samples import stored_bistro


class Form(HTMLParser):
    """What a browser would send from a page's forms, left as they are."""

    def __init__(self, client, url, response=None):
        super().__init__()
        self.client, self.url, self.data = client, url, {}
        self.response = response or client.get(url)
        self.text = self.response.text
        self._open, self._in_template = None, False
        self.feed(self.text)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self._in_template |= tag == "template"
        name, value = attributes.get("name"), attributes.get("value") or ""
        if self._in_template or name in ("next", "csrfmiddlewaretoken"):
            return
        if tag == "input" and attributes["type"] not in ("submit", "file"):
            if attributes["type"] != "checkbox":
                self.data.setdefault(name, []).append(value.replace("\n", ""))
            elif "checked" in attributes:
                self.data.setdefault(name, []).append(value or "on")
        elif tag in ("textarea", "select"):
            self._open = tag, name
        elif tag == "option" and ("selected" in attributes or self._open[1] not in self.data):
            self.data[self._open[1]] = [value]

    def handle_data(self, text):
        if self._open and self._open[0] == "textarea":
            self.data[self._open[1]] = [text.removeprefix("\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self._in_template &= tag != "template"
        if tag in ("textarea", "select"):
            self._open = None

    def send(self, changes=None):
        """The form that comes back, or None if it was taken."""
        self.answer = self.client.post(self.url, self.data | (changes or {}))
        assert self.answer.status_code in (200, 302)
        return None if self.answer.status_code == 302 else Form(self.client, self.url, self.answer)


class Staff(Client):
    def __init__(self, name, *groups):
        super().__init__()
        self.user = user = User.objects.create_user(name, is_staff=True)
        user.groups.set(Group.objects.get(name=group) for group in groups)
        self.force_login(user)

    def open(self, url):
        return Form(self, url)


@pytest.fixture
def editor(db):
    return Staff("editor", "Agent editors")


@pytest.fixture
def publisher(db):
    return Staff("publisher", "Agent publishers")


@pytest.fixture
def agent(db):
    return stored_bistro()


@pytest.fixture
def at(agent):
    return lambda path: f"/admin/agents/agent/{agent.pk}/{path}"


@pytest.fixture
def draft(agent):
    return lambda: Agent.objects.get(pk=agent.pk).draft
