import json

import pytest

from tests.standins.client import Visitor
from tests.standins.operator import Operator
from tests.standins.server import Installation
from tests.stored.record import ENGINE, FOLDER, facts_of

REVEAL = "from agents.models import Secret; print(Secret.objects.get().reveal())"


@pytest.mark.parametrize("backup", sorted(FOLDER.glob(f"*-{ENGINE}.zip")), ids=lambda p: p.stem)
def test_what_a_release_stored_opens_whole_and_goes_on(backup, tmp_path):
    recorded = json.loads(backup.with_suffix(".json").read_text())
    with Installation(tmp_path) as installation:
        installation.manage("restore", backup)  # which migrates it
        operator = Operator(installation.serve())
        visitor = Visitor.returning(operator.server, recorded["id"], recorded["token"])

        assert facts_of(operator, visitor, recorded["slug"]) == recorded["facts"]
        assert operator.run(REVEAL) == "an example"
        assert 'data-place-id="p3"' in visitor.messages()[2]["html"]
        with visitor.connect() as socket:
            assert socket.answer_to("a@example.com")["text"] == "Thank you: 3, 007."
