import json

import psutil
import pytest

from tests.benchmarks import capacity, replies, servers, suites, weight
from tests.benchmarks.rounds import run_round
from tests.benchmarks.throttle import throttled
from tests.benchmarks.visitors import visit_placard
from tests.standins.server import Installation, wait_until


def test_the_reply_is_399_tokens_that_spell_it():
    tokens = replies.tokens(replies.REPLY)
    assert len(tokens) == 399
    assert "".join(tokens) == replies.REPLY


@pytest.fixture(scope="module")
def placard(migrated, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("bench")
    (catalog := scratch / "cafes.geojson").write_text(json.dumps(replies.catalog()))
    with servers.model(scratch) as model, Installation(scratch / "data", migrated) as installation:
        installation.manage("import_places", catalog)
        with servers.serving(installation, f"{model.url}/v1") as server:
            yield server


@pytest.mark.parametrize("kind", ["plain", "cards"])
async def test_a_round_against_placard_gets_whole_replies(placard, kind):
    figures = await run_round(placard, visit_placard, kind, chats=2, warm_up=True)
    assert figures.kilobytes > 1
    assert figures.cpu_ms > 0


def test_the_chat_page_loads_under_60_kilobytes_of_scripts_and_styles(placard):
    sizes = weight.first_load(placard.url)
    assert "/static/chat/patch.js" in sizes  # an import of an import of an import
    assert weight.kilobytes(sizes) < 60


def test_a_throttled_server_answers_between_pauses_and_is_left_running(placard):
    with throttled(placard.process, 0.4):
        wait_until(lambda: placard.process.status() == psutil.STATUS_STOPPED)
        assert weight.first_load(placard.url)
    assert placard.process.status() != psutil.STATUS_STOPPED


def test_capacity_is_the_last_crowd_before_a_late_one(monkeypatch):
    async def steady_crowd(members, chats):
        return capacity.Step(chats, 30, 5 if chats <= {1: 55, 2: 95}[len(members)] else 11)

    monkeypatch.setattr(capacity, "steady_crowd", steady_crowd)
    assert [step.chats for step in capacity.most_held(["a", "b"], 40)] == [53, 92]
    for fewest in (50, 1):  # the limit is below the first crowd, or above the last
        with pytest.raises(servers.BenchmarkError):
            capacity.most_held(["a", "b"], fewest)


@pytest.mark.parametrize("command", suites.EVERY_TARGET)
def test_each_step_of_the_whole_run_is_a_valid_command(command):
    assert suites.parse_options(command.split()).suite in suites.SUITES
