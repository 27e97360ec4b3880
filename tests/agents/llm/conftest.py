import pytest

from agents.llm.openai import OpenAICompatibleModel, close_sessions
from tests.agents.llm.asking import KEY
from tests.standins.model import ModelStandIn


@pytest.fixture
async def server():
    with ModelStandIn() as standin:
        yield standin
        await close_sessions()


@pytest.fixture
def model(server):
    return OpenAICompatibleModel(server.url, KEY, "small", retries=0, retry_delay=0.001)
