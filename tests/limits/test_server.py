"""The worst that a client or a model can send, to a server with capped memory and time."""

import json
from itertools import chain, repeat

import pytest

from config.parsers import MAX_DEPTH
from tests.limits.caps import cap, needs_caps
from tests.standins.channels import serve_channels
from tests.standins.client import Visitor, call
from tests.standins.gateway import GatewayStandIn
from tests.standins.model import CallTool, Gate, Pause, Raw, delta
from tests.standins.operator import Operator
from tests.standins.server import Installation, wait_until

pytestmark = needs_caps

REPLY_LENGTH = 12_000  # a fifth of the default, to keep the tests quick
# The deepest that is let in; what parses, but is too deep to walk; and what does not parse.
DEPTHS = [MAX_DEPTH - 5, 900, 20_000]
BODIES = {
    "POST places/": '{"name": "A", "attributes": {"a": DEEP}, "names": DEEP}',
    "PATCH places/p1/": '{"categories": DEEP, "price_level": DEEP}',
    "POST agents/": '{"slug": "a", "draft": {"name": "A", "variables": {"a": {"default": DEEP}}}}',
    "POST agents/guide/releases/": '{"note": DEEP}',
    "POST cards/templates/": '{"key": "a", "sample": {"a": DEEP}}',
    "POST cards/render/": '{"template_id": "place", "data": {"place": DEEP}}',
    "POST conversations/": '{"variables": {"a": DEEP}}',
    "POST conversations/ID/notices/": '{"request_id": "r", "template_id": "place", "data": DEEP}',
    "POST notifications/": '{"request_id": DEEP}',
}


def nested(depth):
    return "[" * depth + "]" * depth


@pytest.fixture(scope="module")
def gateway():
    with GatewayStandIn() as gateway:
        yield gateway


@pytest.fixture(scope="module")
def capped(with_places, running_model, gateway, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("capped"), with_places) as installation:
        # The C library would reserve 64 MB of addresses for each thread.
        env = {"PLACARD_MAX_REPLY_LENGTH": str(REPLY_LENGTH), "MALLOC_ARENA_MAX": "2"}
        server = serve_channels(installation, running_model, [gateway], env=env)
        cap(server.process.pid, more_megabytes=1000)
        yield server


@pytest.fixture
def server(capped, model):
    logged_before = len(capped.log)
    yield capped
    assert "Traceback" not in capped.log[logged_before:]


def test_deep_json_is_no_server_error_on_any_way_in(server, gateway):
    operator, visitor = Operator(server), Visitor(server)
    for depth in DEPTHS:
        for request, template in BODIES.items():
            method, path = request.replace("ID", visitor.id).split()
            answer = operator.call(method, path, template.replace("DEEP", nested(depth)).encode())
            assert answer.status == 400 if depth > MAX_DEPTH else answer.status < 500, request

        frame = f'{{"type": "send", "request_id": "r", "text": {nested(depth)}}}'
        assert visitor.post("messages/", frame.encode()).status == 400
        with visitor.connect() as socket:
            socket.websocket.send(frame)
            assert socket.until("error")["error"]["kind"] in ("validation", "protocol")
        body = f'{{"id": {nested(depth)}, "from": "1"}}'.encode()
        assert call(server, "POST", "/channels/text/", body, gateway.signed(body)).status == 400
    for path in ("agents/", "cards/templates/"):
        assert operator.call("GET", path).status == 200


@pytest.mark.parametrize("depth", DEPTHS)
def test_deep_json_from_a_model_ends_in_a_reply(server, model, depth):
    deep = nested(depth)
    with Visitor(server).connect() as socket:
        model.reply(CallTool("search_places", f'{{"query": {deep}}}'))
        model.reply(
            f'```card\n{{"template_id": "place", "data": {{"a": {nested(depth // 4)}}}}}\n```'
        )
        assert socket.answer_to()["status"] == "completed"

        model.reset()
        details = json.dumps(delta(reasoning_details=[{"a": "DEEP"}])).replace('"DEEP"', deep)
        model.reply("Well", Raw(f"data: {details}\n\n".encode()))
        error = socket.answer_to()["error"]
        assert error["kind"] == "provider" if depth > MAX_DEPTH else error is None


@pytest.mark.parametrize(
    "unit", ["word ", "![", "[a](", "**a *b ", "> ", "- ", "`a ``b ", "a@b.", "<place ", "|a"]
)
def test_a_model_stuck_on_one_piece_of_markdown_is_cut_off(server, model, unit):
    model.responder = lambda _: chain.from_iterable(
        repeat([unit * (2000 // len(unit)), Pause(0.01)])
    )
    with Visitor(server).connect() as socket:
        reply = socket.answer_to()
    assert reply["error"]["kind"] == "length"
    assert len(reply["html"]) < 20 * REPLY_LENGTH
    wait_until(lambda: model.closed_early)


def test_a_stream_that_never_says_anything_holds_up_no_one_else(server, model):
    comments = chain.from_iterable(repeat([Raw(b": wait\n" * 1000), Pause(0.01)]))
    begun = Gate()
    model.responder = lambda _: chain([begun], comments)
    with Visitor(server).connect() as stuck, Visitor(server).connect() as other:
        reply_id = stuck.ask()
        begun.wait_reached()
        begun.open()
        model.reply("Hello")
        assert other.answer_to()["text"] == "Hello"
        stuck.send("cancel", message_id=reply_id)
        assert stuck.ending()["status"] == "cancelled"
