import pytest

from tests.benchmarks import replies, servers
from tests.benchmarks.rounds import run_round
from tests.benchmarks.visitors import visit_placard


def test_the_reply_is_399_tokens_that_spell_it():
    tokens = replies.tokens(replies.REPLY)
    assert len(tokens) == 399
    assert "".join(tokens) == replies.REPLY


@pytest.fixture(scope="module")
def placard(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("bench")
    with (
        servers.model(scratch) as model,
        servers.placard(scratch, f"{model.url}/v1", with_places=True) as server,
    ):
        yield server


@pytest.mark.parametrize("kind", ["plain", "cards"])
async def test_a_round_against_placard_gets_whole_replies(placard, kind):
    figures = await run_round(placard, visit_placard, kind, chats=2, warm_up=True)
    assert figures.kilobytes > 1
    assert figures.cpu_ms > 0
