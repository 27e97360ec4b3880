from dataclasses import replace

import orjson
import pytest

from agents.llm.calls import MAX_CALL_CHARS, MAX_CALLS
from agents.llm.interface import Failure
from tests.agents.llm.asking import DONE, ask, call_delta, with_results
from tests.standins.model import CallTool, Drop, EndBody, Finish, ModelStandIn, Raw, delta

A, B = '{"q": "a"}', '{"q": "b"}'
SIGNED = {"google": {"thought_signature": "c2lnbmVk"}}

TWO_CALLS = {
    "fragments, interleaved": [
        call_delta("one", "", index=0, id="a"),
        call_delta("two", B[:4], index=1, id="b"),
        call_delta(None, A, index=0),
        call_delta(None, B[4:], index=1),
    ],
    "whole, on one index": [
        call_delta("one", A, index=0, id="a"),
        call_delta("two", B, index=0, id="b"),
    ],
    "no index": [
        call_delta("one", A[:3], id="a"),
        call_delta(None, A[3:]),
        call_delta("two", B, id="b"),
    ],
    "empty ids and no index": [call_delta("one", A, id=""), call_delta("two", B, id="")],
    "null ids and null index": [
        call_delta("one", A, id=None, index=None),
        call_delta("two", B[:3], id=None, index=None),
        call_delta(None, B[3:], id=None, index=None),
    ],
    "first index is 1": [call_delta("one", A, index=1), call_delta("two", B, index=2)],
    "id and name repeated": [
        call_delta("one", A[:3], index=0, id="a"),
        call_delta("one", A[3:], index=0, id="a"),
        call_delta("two", B, index=1, id="b"),
    ],
    "arguments as objects": [
        call_delta("one", {"q": "a"}, index=0),
        call_delta("two", {"q": "b"}, index=1),
    ],
}


@pytest.mark.parametrize("reason", ["tool_calls", "stop"])
@pytest.mark.parametrize("steps", TWO_CALLS.values(), ids=TWO_CALLS)
async def test_calls_are_put_together_however_they_arrive(server, model, steps, reason):
    server.reply(*steps, Finish(reason))
    outcome = await ask(model)
    assert outcome.calls == [("one", A), ("two", B)]
    assert len({call["id"] for call in outcome.message["tool_calls"]} - {""}) == 2


async def test_the_finishing_chunk_can_carry_arguments(server, model):
    last = delta("tool_calls", tool_calls=[{"index": 0, "function": {"arguments": A[3:]}}])
    server.reply(call_delta("one", A[:3], index=0, id="a"), Raw(last), DONE, EndBody())
    assert (await ask(model)).calls == [("one", A)]


async def test_a_finish_reason_alone_calls_no_tool(server, model):
    server.reply("Hello", Finish("tool_calls"))
    assert (await ask(model)).message == {"role": "assistant", "content": "Hello"}


async def test_calls_from_a_broken_stream_are_not_returned(server, model):
    server.reply(CallTool("one", A), Drop())
    assert (await ask(model)).failure == Failure.NETWORK


async def replayed(server, model, message):
    server.reply("ok")
    assert (await ask(model, *with_results(message))).text == "ok"
    return server.requests[-1]["messages"][1]


@pytest.mark.parametrize("arguments", ['{"q": "ph', "", "[1]", '{"q": "\\ud83d"}'])
async def test_bad_arguments_are_returned_as_written_and_replayed_valid(server, model, arguments):
    server.reply(CallTool("one", arguments))
    outcome = await ask(model)
    assert outcome.calls == [("one", arguments)]
    sent = await replayed(server, model, outcome.message)
    assert sent["tool_calls"][0]["function"]["arguments"] == "{}"


async def test_a_bad_name_is_replayed_valid(server, model):
    server.reply(CallTool("find<|channel|>", A))
    sent = await replayed(server, model, (await ask(model)).message)
    assert sent["tool_calls"][0]["function"] == {"name": "find__channel__", "arguments": A}


async def test_a_call_with_nul_and_a_lone_surrogate_can_be_stored(server, model):
    server.reply(Raw(delta(reasoning_content="\0\udc00")), CallTool("one", '{"q": "\0\ud83d"}'))
    stored = orjson.dumps((await ask(model)).message)
    assert stored.count("\ufffd".encode()) == 2
    assert b"\\u0000" not in stored


async def test_overlong_arguments_end_the_answer(server, model):
    server.reply(CallTool("one", {"q": "x" * MAX_CALL_CHARS}))
    assert (await ask(model)).failure == Failure.LENGTH


async def test_calls_without_end_fail_validation(server, model):
    server.reply(*[CallTool("one", A)] * (MAX_CALLS + 1))
    assert (await ask(model)).failure == Failure.VALIDATION


@pytest.fixture
async def stateful(server, model):
    """A message that holds every kind of provider state, as it comes back from storage."""
    text = {"type": "reasoning.text", "index": 0}
    server.reply(
        Raw(delta(reasoning_content="Let me ", reasoning_details=[{**text, "text": "Let me "}])),
        Raw(delta(reasoning_content="look.", reasoning_details=[{**text, "text": "look."}])),
        Raw(delta(reasoning_details=[{**text, "signature": "s"}])),
        Raw(delta(reasoning_details=[{"type": "reasoning.encrypted", "data": "e"}])),
        call_delta("one", A, id="a"),
        Raw(delta(tool_calls=[{"extra_content": SIGNED}])),
        call_delta("two", B, id="b"),
    )
    return orjson.loads(orjson.dumps((await ask(model)).message))


async def test_provider_state_goes_back_to_its_provider(server, model, stateful):
    sent = await replayed(server, replace(model, base_url=f"{server.url}/"), stateful)
    assert sent["reasoning_content"] == "Let me look."
    assert sent["reasoning_details"] == [
        {"type": "reasoning.text", "index": 0, "text": "Let me look.", "signature": "s"},
        {"type": "reasoning.encrypted", "data": "e"},
    ]
    assert [call.get("extra_content") for call in sent["tool_calls"]] == [SIGNED, None]


async def test_provider_state_goes_to_no_other_server_or_model(server, model, stateful):
    with ModelStandIn() as other:
        elsewhere = await replayed(other, replace(model, base_url=other.url), stateful)
    assert elsewhere == await replayed(server, replace(model, model="large"), stateful)
    assert elsewhere.keys() == {"role", "content", "tool_calls"}
    assert elsewhere["tool_calls"][0].keys() == {"id", "type", "function"}


async def test_empty_reasoning_details_go_back_too(server, model):
    server.reply(Raw(delta(content="Hi", reasoning_details=[])))
    assert (await replayed(server, model, (await ask(model)).message))["reasoning_details"] == []


async def test_reasoning_content_is_kept_only_in_turns_with_tools(server, model, stateful):
    server.responder = lambda body: [Raw(delta(reasoning_content="Hm.")), "Hi"]
    assert "provider_state" not in (await ask(model)).message
    after_tools = (await ask(model, *with_results(stateful))).message
    assert (await replayed(server, model, after_tools))["reasoning_content"] == "Hm."
