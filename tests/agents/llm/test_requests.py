from dataclasses import replace

import orjson
import pytest

from agents.llm.endpoint import endpoint_for
from agents.llm.interface import Failure, ModelRequest, ToolSpec
from agents.llm.payload import encode_request, limit_field_for
from tests.agents.llm.asking import KEY, QUESTION, ask, with_results
from tests.standins.model import HttpError, ModelStandIn

SEARCH = ToolSpec("search_places", "Finds places.", {"type": "object"})
CALLING = {
    "role": "assistant",
    "content": "",
    "tool_calls": [{"id": n, "name": "search_places", "arguments": "{}"} for n in "ab"],
}


async def test_the_request_asks_for_a_stream_with_usage_and_tools(server, model):
    server.reply("ok")
    await ask(model, tools=[SEARCH])
    function = {
        "name": SEARCH.name,
        "description": "Finds places.",
        "parameters": SEARCH.parameters,
    }
    assert server.requests == [
        {
            "model": "small",
            "messages": [QUESTION],
            "stream": True,
            "stream_options": {"include_usage": True},
            "max_tokens": 4096,
            "tools": [{"type": "function", "function": function}],
        }
    ]
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"


async def test_tools_are_forbidden_by_offering_none(server, model):
    server.reply("ok")
    outcome = await ask(model, *with_results(CALLING), tools=[SEARCH], may_call_tools=False)
    assert outcome.text == "ok"
    assert not {"tools", "tool_choice"} & server.requests[0].keys()


@pytest.mark.parametrize("history", [[CALLING], with_results(CALLING)[1:]])
async def test_the_standin_refuses_calls_and_results_that_do_not_pair(server, model, history):
    server.reply("ok")
    assert "HTTP 400" in str((await ask(model, *history)).error)


@pytest.mark.parametrize("ending", ["/", "//", "/chat/completions", "/chat/completions/", " \n"])
async def test_a_base_url_works_however_it_was_typed(server, model, ending):
    server.reply("ok")
    assert (await ask(replace(model, base_url=server.url + ending))).text == "ok"


def test_a_base_url_keeps_its_query():
    endpoint = endpoint_for("http://127.0.0.1/v1/?api-version=1", "m")
    assert str(endpoint.url) == "http://127.0.0.1/v1/chat/completions?api-version=1"


@pytest.mark.parametrize("url", ["", "localhost:11434/v1", "ftp://127.0.0.1/", "http://[::1"])
async def test_a_base_url_that_is_not_http_is_explained(model, url):
    outcome = await ask(replace(model, base_url=url))
    assert outcome.failure == Failure.PROVIDER
    assert "base URL" in str(outcome.error)


@pytest.mark.parametrize(("key", "header"), [("", None), (" abc\n", "Bearer abc")])
async def test_the_key_is_trimmed_and_optional(server, model, key, header):
    server.reply("ok")
    await ask(replace(model, api_key=key))
    assert server.headers[0].get("Authorization") == header


async def test_a_key_that_cannot_be_a_header_is_explained(server, model):
    assert "API key" in str((await ask(replace(model, api_key="abc\ndef"))).error)
    assert server.requests == []


def test_the_key_is_not_in_the_repr(model):
    assert KEY not in repr(model)


async def test_a_redirect_is_not_followed(server, model):
    with ModelStandIn() as other:
        server.reply(HttpError(307, headers={"Location": f"{other.url}/chat/completions"}))
        outcome = await ask(model)
    assert "Redirects are not followed" in str(outcome.error)
    assert other.requests == []


async def test_an_empty_answer_is_not_sent_back(server, model):
    server.reply("ok")
    await ask(model, {"role": "assistant", "content": ""}, QUESTION)
    assert server.requests[0]["messages"] == [QUESTION, QUESTION]


async def test_a_lone_surrogate_in_the_question_is_sent_replaced(server, model):
    server.reply("ok")
    await ask(model, {"role": "user", "content": "a\ud83db"})
    assert server.requests[0]["messages"][1]["content"] == "a\ufffdb"


@pytest.mark.parametrize(
    ("host", "field"),
    [
        ("api.openai.com", "max_completion_tokens"),
        ("shop.openai.azure.com", "max_completion_tokens"),
        ("api.deepseek.com", "max_tokens"),
        ("localhost", "max_tokens"),
    ],
)
def test_the_output_limit_field_follows_the_provider(host, field):
    assert limit_field_for(host) == field


async def test_a_gateway_that_refuses_max_tokens_gets_the_newer_field(server, model):
    message = "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."
    server.reply(HttpError(400, {"error": {"message": message}}))
    server.reply("ok")
    assert (await ask(model)).text == "ok"
    assert server.requests[1]["max_completion_tokens"] == 4096
    assert "max_tokens" not in server.requests[1]


def encoded_for(base_url):
    body = encode_request(ModelRequest([CALLING]), endpoint_for(base_url, "m"), {})
    return orjson.loads(body)["messages"][0]


def test_gemini_is_told_that_a_first_call_has_no_signature():
    first, second = encoded_for("https://generativelanguage.googleapis.com/v1beta")["tool_calls"]
    signature = first["extra_content"]["google"]["thought_signature"]
    assert signature == "skip_thought_signature_validator"
    assert "extra_content" not in second


def test_deepseek_gets_empty_reasoning_for_calls_that_have_none():
    assert encoded_for("https://api.deepseek.com")["reasoning_content"] == ""


@pytest.mark.parametrize(
    ("url", "proxy"),
    [
        ("https://far.example/v1", "http://127.0.0.1:3128"),
        ("https://near.example/v1", None),
        ("https://localhost/v1", None),
        ("https://[::1]/v1", None),
    ],
)
def test_proxy_variables_apply_to_other_machines_only(monkeypatch, url, proxy):
    monkeypatch.setenv("https_proxy", "127.0.0.1:3128")
    monkeypatch.setenv("no_proxy", "near.example")
    assert endpoint_for.__wrapped__(url, "m").proxy == proxy
