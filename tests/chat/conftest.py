import os
import shutil

import pytest

from tests.standins.client import Visitor
from tests.standins.services import OwnRedis


@pytest.fixture
def visitor(server):
    return Visitor(server)


@pytest.fixture
def socket(visitor):
    with visitor.connect() as socket:
        yield socket


@pytest.fixture
def redis():
    if not (os.environ.get("DATABASE_URL") and shutil.which("redis-server")):
        pytest.skip("needs PostgreSQL at DATABASE_URL, and redis-server")
    with OwnRedis() as redis:
        yield redis
