import json
import re

import pytest

from chat.errors import RefusedError
from chat.requests import ReplyRequest
from tests.standins.model import CallTool

NEAR_ME = CallTool("search_places", {"query": "pasteur near me"})


def test_a_shared_location_serves_the_whole_conversation_and_goes_nowhere_else(
    socket, model, server
):
    for _ in range(3):
        model.reply(NEAR_ME)
        model.reply("Done")
    asking = socket.answer_to("near me?")
    here = {"latitude": 10.811234, "longitude": 106.691234}
    socket.send("send", request_id="again", regenerate=asking["id"], location=here)
    socket.until("accepted")
    replies = [asking, socket.ending(), socket.answer_to("and now?")]

    assert [reply["asks_for_location"] for reply in replies] == [True, False, False]
    found = json.loads(model.requests[-1]["messages"][-1]["content"])["places"]
    assert found[0]["id"] == "p3"
    assert "[10.811, 106.691]" in str(server.sql("SELECT location FROM chat_conversation"))
    told = [server.log, socket.transcript.frames, model.requests]
    assert not re.search(r"10\.811|106\.691", str(told))


@pytest.mark.parametrize(
    "location",
    [
        "21,105",
        {"latitude": 21},
        {"latitude": "21", "longitude": 105},
        {"latitude": True, "longitude": 105},
        {"latitude": 105, "longitude": 21},
        {"latitude": float("nan"), "longitude": 105},
    ],
)
def test_a_bad_location_is_refused(location):
    with pytest.raises(RefusedError):
        ReplyRequest.parse({"request_id": "r", "text": "Hi", "location": location})
