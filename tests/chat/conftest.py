import pytest

from tests.standins.client import Visitor


@pytest.fixture
def visitor(server):
    return Visitor(server)


@pytest.fixture
def socket(visitor):
    with visitor.connect() as socket:
        yield socket
