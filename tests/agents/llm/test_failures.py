import asyncio
import json
import socket
import traceback
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from agents.llm.errors import http_error
from agents.llm.interface import Failure, ModelRequest
from agents.llm.openai import MAX_DETAIL_CHARS
from tests.agents.llm.asking import DONE, KEY, QUESTION, ask, call_delta, drain, until
from tests.standins.model import Drop, EndBody, Finish, Gate, HttpError, Pause, Raw, delta

BOOM = {"message": "boom"}
STOP = Raw(delta("stop"))

ENDINGS = {
    "dropped": ([Drop()], Failure.NETWORK),
    "empty chunk, then closed": ([Raw(delta(content="")), EndBody()], Failure.NETWORK),
    "closed inside an event": ([Raw(b'data: {"choi'), EndBody()], Failure.NETWORK),
    "[DONE] alone": ([DONE, EndBody()], Failure.NETWORK),
    "length": ([Finish("length")], Failure.LENGTH),
    "length, then stop": ([Raw(delta("length")), Finish("stop")], Failure.LENGTH),
    "content filter": ([Finish("content_filter")], Failure.SAFETY),
    "refusal": ([Raw(delta(refusal="No."))], Failure.SAFETY),
    "aborted": ([Finish("aborted")], Failure.PROVIDER),
    "no resources": ([Finish("insufficient_system_resource")], Failure.PROVIDER),
    "error, then [DONE]": ([Raw({"error": BOOM}), DONE, EndBody()], Failure.PROVIDER),
    "error as a string": ([Raw({"error": "boom"})], Failure.PROVIDER),
    "error beside choices": ([Raw({**delta("error"), "error": BOOM})], Failure.PROVIDER),
    "error inside a choice": ([Raw({"choices": [{"error": BOOM}]})], Failure.PROVIDER),
    "error after the finish reason": ([STOP, Raw({"error": BOOM})], Failure.PROVIDER),
    "error line": ([Raw(b'error: {"code": 500, "message": "boom"}\n\n')], Failure.PROVIDER),
    "not JSON": ([Raw(b"data: {oops\n\n"), "more"], Failure.PROVIDER),
    "not an object": ([Raw(b"data: [1]\n\n")], Failure.PROVIDER),
    "content of another type": ([Raw(delta(content=[1]))], Failure.PROVIDER),
}


@pytest.mark.parametrize(("steps", "failure"), ENDINGS.values(), ids=ENDINGS)
async def test_a_bad_ending_fails_after_its_text_and_is_not_retried(server, model, steps, failure):
    server.reply("Half", *steps)
    outcome = await ask(replace(model, retries=2))
    assert (outcome.text, outcome.failure, outcome.finished) == ("Half", failure, None)
    assert len(server.requests) == 1


async def test_text_in_the_same_read_as_an_error_comes_first(server, model):
    events = (delta(content="Half"), {"error": BOOM}, delta(content="more"))
    server.reply(Raw("".join(f"data: {json.dumps(event)}\n\n" for event in events).encode()))
    outcome = await ask(model)
    assert outcome.texts == ["Half"]
    assert "boom" in str(outcome.error)


@pytest.mark.parametrize(
    "ending", [EndBody(), Drop(), Gate()], ids=lambda step: type(step).__name__
)
async def test_a_finish_reason_needs_nothing_after_it(server, model, ending):
    server.reply("Hi", STOP, ending)
    outcome = await ask(replace(model, usage_timeout=0.05))
    assert outcome.message["content"] == "Hi"
    assert outcome.usage.input_tokens > 0  # estimated


@pytest.mark.parametrize("steps", [[], [" \n"], ["<think>only this"]])
async def test_an_empty_answer_is_left_for_the_turn_to_judge(server, model, steps):
    server.reply(*steps)
    outcome = await ask(model)
    assert (outcome.texts, outcome.message["content"]) == ([], "")


async def test_a_limit_spent_on_reasoning_is_a_length_failure(server, model):
    server.reply(Raw(delta(reasoning="Hm")), Finish("length"))
    assert (await ask(model)).failure == Failure.LENGTH


@pytest.mark.parametrize(
    "body",
    [{"error": BOOM}, [{"error": {**BOOM, "code": 400}}], {"error": "boom"}, BOOM, "<b>boom</b>"],
)
async def test_every_shape_of_error_body_reaches_staff(server, model, body):
    server.reply(HttpError(400, body))
    outcome = await ask(model)
    assert outcome.failure == Failure.PROVIDER
    assert str(outcome.error) in ("HTTP 400. boom", "HTTP 400. <b>boom</b>")


@pytest.mark.parametrize(
    "refusal",
    [
        HttpError(400, {"error": {"code": "content_filter"}}),
        HttpError(403, {"error": {"code": 403, "metadata": {"reasons": [], "flagged_input": ""}}}),
    ],
)
async def test_moderation_is_a_safety_failure(server, model, refusal):
    server.reply(refusal)
    assert (await ask(model)).failure == Failure.SAFETY


async def test_a_web_page_at_the_base_url_is_explained(server, model):
    server.reply(HttpError(200, "<html>", {"Content-Type": "text/html"}))
    assert "Check the base URL" in str((await ask(model)).error)


@pytest.mark.parametrize(
    "step",
    [
        HttpError(401, {"error": {"message": f"Wrong key: {KEY}"}}),
        HttpError(500, "x" * (MAX_DETAIL_CHARS - 25) + KEY),
        Raw({"error": {"message": f"{KEY}\0\ud83d"}}),
    ],
)
async def test_errors_never_hold_the_key(server, model, step):
    server.reply(step)
    error = (await ask(model)).error
    assert b"[key]" in str(error).encode()
    assert KEY[:10] not in "".join(traceback.format_exception(error))


async def test_a_huge_error_body_is_cut(server, model):
    server.reply(HttpError(500, "x" * 5_000_000))
    assert len(str((await ask(model)).error)) == MAX_DETAIL_CHARS


async def test_a_server_that_is_down_is_a_network_failure(model):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unlistening.getsockname()[1]}/v1"
        outcome = await ask(replace(model, base_url=url))
    assert outcome.failure == Failure.NETWORK


EVENT = f"data: {json.dumps(delta(content='Hi'))}\n\n".encode()
CHUNKED = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"


@pytest.mark.parametrize(
    "pieces",
    [[b"SSH-2.0\r\n"], [CHUNKED, b"%x\r\n%b\r\nzz\r\n" % (len(EVENT), EVENT)]],
    ids=["not HTTP", "bad chunk size"],
)
async def test_broken_http_is_a_network_failure(model, pieces):
    async def answer(reader, writer):
        await reader.readuntil(b"}")
        for piece in pieces:
            writer.write(piece)
            await asyncio.sleep(0.01)
        writer.close()
        closed.set()

    closed = asyncio.Event()
    async with await asyncio.start_server(answer, "127.0.0.1") as broken:
        url = f"http://127.0.0.1:{broken.sockets[0].getsockname()[1]}/v1"
        stream = replace(model, base_url=url).stream(ModelRequest([QUESTION]))
        assert (await drain(stream, pace=0.01)).failure == Failure.NETWORK
        await closed.wait()


@pytest.mark.parametrize(
    "steps",
    [
        *([HttpError(status)] for status in (408, 409, 429, 500, 502, 503)),
        [HttpError(400, headers={"x-should-retry": "true"})],
        [Drop()],
        [Raw({"error": {"code": 429}})],
        ["<think>Hm", call_delta("one", "{", index=0), Drop()],
    ],
)
async def test_a_passing_failure_before_any_text_is_retried(server, model, steps):
    server.reply(*steps)
    server.reply("Hi")
    assert (await ask(replace(model, retries=2))).message == {"role": "assistant", "content": "Hi"}


@pytest.mark.parametrize(
    "step",
    [
        *(HttpError(status) for status in (400, 401, 402, 403, 404)),
        HttpError(429, {"error": {"type": "insufficient_quota"}}),
        HttpError(429, headers={"Retry-After": "3600"}),
        HttpError(500, headers={"x-should-retry": "false"}),
        Raw({"error": {"code": 402}}),
    ],
)
async def test_a_lasting_failure_is_not_retried(server, model, step):
    server.reply(step)
    assert (await ask(replace(model, retries=2))).failure == Failure.PROVIDER
    assert len(server.requests) == 1


async def test_retries_are_counted(server, model):
    server.responder = lambda body: [HttpError(503)]
    assert (await ask(replace(model, retries=2))).failure == Failure.PROVIDER
    assert len(server.requests) == 3


async def test_retry_after_replaces_the_usual_delay(server, model):
    server.reply(HttpError(429, headers={"Retry-After": "0.1"}))
    server.reply("Hi")
    clock = asyncio.get_running_loop().time
    start = clock()
    assert (await ask(replace(model, retries=1, retry_delay=60))).text == "Hi"
    assert 0.1 <= clock() - start < 6


async def test_no_retry_waits_past_the_whole_deadline(server, model):
    server.reply(HttpError(429, headers={"Retry-After": "15"}))
    assert "HTTP 429" in str((await ask(replace(model, retries=1, answer_timeout=5))).error)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"retry-after-ms": "250", "retry-after": "9"}, 0.25),
        ({"retry-after": "Wed, 21 Oct 2015 07:28:00 GMT"}, 0),
        *(({"retry-after": value}, None) for value in ("nan", "-1", "soon")),
    ],
)
def test_retry_after_is_read_in_each_form(headers, seconds):
    assert http_error(429, headers, b"").retry_after == seconds


def test_a_retry_after_date_is_counted_from_now():
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=60), usegmt=True)
    assert 50 < http_error(429, {"retry-after": date}, b"").retry_after <= 60


def dripping(step, times=2000):
    return [step, Pause(0.01)] * times


KEEP_ALIVE = dripping(Raw(b': keep-alive\n\ndata: {"choices": [{"delta": {"content": ""}}]}\n\n'))


@pytest.mark.parametrize(
    ("steps", "deadline", "detail"),
    [
        ([Gate()], "first_output_timeout", "wrote nothing"),
        (KEEP_ALIVE, "first_output_timeout", "wrote nothing"),
        (["Hi", Gate()], "idle_timeout", "fell silent"),
        (["Hi", *KEEP_ALIVE], "idle_timeout", "fell silent"),
        (dripping("more "), "answer_timeout", "took over"),
    ],
)
async def test_a_deadline_ends_the_answer_and_hangs_up(server, model, steps, deadline, detail):
    server.reply(*steps)
    outcome = await ask(replace(model, retries=2, **{deadline: 0.15}))
    assert outcome.failure == Failure.TIMEOUT
    assert detail in str(outcome.error)
    await until(lambda: server.closed_early == 1)
    assert len(server.requests) == 1


async def test_the_whole_deadline_holds_when_it_passes_between_pulls(server, model):
    server.reply(*dripping("more "))
    stream = replace(model, answer_timeout=0.1).stream(ModelRequest([QUESTION]))
    assert (await drain(stream, pace=0.08)).failure == Failure.TIMEOUT


async def test_reasoning_holds_off_the_deadlines(server, model):
    server.reply(*dripping(Raw(delta(reasoning="Hm")), times=60), "Hi")
    assert (await ask(replace(model, first_output_timeout=0.5, idle_timeout=0.5))).text == "Hi"


async def test_a_slow_caller_is_not_a_silent_model(server, model):
    server.reply("One ", gate := Gate(), "two")
    stream = replace(model, idle_timeout=0.3).stream(ModelRequest([QUESTION]))
    await anext(stream)
    await asyncio.sleep(0.35)
    gate.open()
    assert (await drain(stream)).message["content"] == "One two"
