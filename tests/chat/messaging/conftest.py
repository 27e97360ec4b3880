import itertools
from types import SimpleNamespace

import pytest

from tests.standins.channels import is_idle, serve_channels
from tests.standins.gateway import GatewayStandIn
from tests.standins.messenger import MessengerStandIn
from tests.standins.server import Installation, wait_until
from tests.standins.zalo import ZaloStandIn


@pytest.fixture
def zalo(settings):
    with ZaloStandIn() as zalo:
        settings.PLACARD_OUTBOUND_ALLOW = ["127.0.0.1"]
        settings.ZALO_API_URL = settings.ZALO_OAUTH_URL = zalo.url
        yield zalo


@pytest.fixture
def messenger(settings):
    with MessengerStandIn() as messenger:
        settings.PLACARD_OUTBOUND_ALLOW = ["127.0.0.1"]
        settings.META_API_URL = messenger.env["PLACARD_META_API_URL"]
        yield messenger


@pytest.fixture
def gateway(settings):
    with GatewayStandIn() as gateway:
        settings.PLACARD_OUTBOUND_ALLOW = ["127.0.0.1"]
        yield gateway


@pytest.fixture(params=["zalo", "messenger", "gateway"])
def platform(request):
    return request.getfixturevalue(request.param)


# A running server, with a channel for each platform

SETUP = """
from agents import publishing
from agents.design import AgentDesign
from agents.models import Agent
from rest_framework_api_key.models import APIKey
from pathlib import Path
from django.conf import settings
agent = Agent.objects.get(slug="guide")
agent.save_draft(AgentDesign.read({"name": "Placard", "tools": [{"type": "booking"}]}))
publishing.publish(agent)
(settings.DATA_DIR / "api-key").write_text(APIKey.objects.create_key(name="tests")[1])
"""
_people = itertools.count(7000)


@pytest.fixture(scope="package")
def running_site(with_places, running_model, tmp_path_factory):
    with (
        Installation(tmp_path_factory.mktemp("channels"), with_places) as installation,
        ZaloStandIn() as zalo,
        MessengerStandIn() as messenger,
        GatewayStandIn() as gateway,
    ):
        server = serve_channels(
            installation, running_model, [zalo, messenger, gateway], setup=SETUP
        )
        key = {"Authorization": f"Api-Key {(installation.folder / 'api-key').read_text()}"}
        yield SimpleNamespace(server=server, zalo=zalo, messenger=messenger, text=gateway, key=key)


@pytest.fixture
def site(running_site, model):
    if running_site.server.process.poll() is not None:  # a test has stopped it
        running_site.server.start()
    yield running_site
    wait_until(lambda: is_idle(running_site.server))
    assert "Traceback" not in running_site.server.log


class Person:
    """Someone new, on one platform."""

    def __init__(self, site, kind):
        self.platform, self.server, self.id = getattr(site, kind), site.server, str(next(_people))
        self.visitor = f"{kind}:{kind}:{self.id}"
        self._read = 0

    def say(self, text=None, **more):
        return self.platform.say(self.id, text, **more)

    def read(self, count=1):
        """The next messages, as the platform took them."""
        self._read += count
        return self.platform.received(self.id, self._read)[self._read - count : self._read]

    def texts(self, count=1):
        return [message["text"] for message in self.read(count)]

    def has_nothing_more(self):
        wait_until(lambda: is_idle(self.server))
        return len(self.platform.inboxes[self.id]) == self._read

    def rows(self, columns, table="chat_delivery"):
        return self.server.sql(
            f"SELECT {columns} FROM {table} WHERE contact_id = '{self.visitor}' ORDER BY id"
        )

    def transcript(self):
        return self.server.sql(
            "SELECT role, source FROM chat_message m JOIN chat_conversation c"
            f" ON c.id = conversation_id WHERE visitor = '{self.visitor}' AND NOT is_replaced"
            " ORDER BY c.created_at, position"
        )

    def conversations(self):
        rows = self.server.sql(
            f"SELECT id FROM chat_conversation WHERE visitor = '{self.visitor}' ORDER BY created_at"
        )
        return [conversation_id for (conversation_id,) in rows]


@pytest.fixture
def meet(site):
    return lambda kind: Person(site, kind)


@pytest.fixture(params=["zalo", "messenger", "text"])
def person(meet, request):
    return meet(request.param)
