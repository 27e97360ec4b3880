import pytest

from tests.agents.admin.conftest import Staff


@pytest.fixture
def reader(db):
    return Staff("reader", "Conversation readers")


@pytest.fixture
def officer(db):
    return Staff("officer", "Privacy officers", "Front desk")


@pytest.fixture
def editor(db):
    return Staff("editor", "Agent editors")
