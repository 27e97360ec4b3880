import json

import pytest

from tests.limits.caps import needs_caps
from tests.limits.inflating import CASES
from tests.standins.server import Installation

pytestmark = needs_caps


@pytest.fixture(scope="module")
def answers(migrated, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("capped"), migrated) as installation:
        script = "from tests.limits.inflating import main; main()"
        done = installation.run("shell", "-v0", "--command", script)
    return dict(map(json.loads, done.stdout.splitlines()))


@pytest.mark.parametrize("name", CASES)
def test_a_small_input_cannot_ask_for_much(answers, name):
    assert CASES[name][1] in answers.get(name, "the process died")
