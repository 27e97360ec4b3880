import pytest

from tests.standins.gateway import GatewayStandIn
from tests.standins.messenger import MessengerStandIn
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
