import asyncio
import ipaddress
import selectors
import ssl
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from aiohttp import connector
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from agents.llm.interface import Failure, ModelRequest, Text
from agents.llm.openai import close_sessions
from tests.agents.llm.asking import DONE, QUESTION, ask, drain, until
from tests.standins.model import Drop, EndBody, Gate, ModelStandIn, Pause, Raw, delta

REQUEST = ModelRequest([QUESTION])


@pytest.fixture(scope="module")
def certificate(tmp_path_factory):
    key = ec.generate_private_key(ec.SECP256R1())
    name, now = x509.Name.from_rfc4514_string("CN=stand-in"), datetime.now(UTC)
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path = tmp_path_factory.mktemp("tls") / "stand-in.pem"
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


@pytest.fixture
def tls(certificate):
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(certificate)
    return context


@pytest.fixture(params=["http", "https"])
async def server(request, tls, certificate, monkeypatch):
    trusting = ssl.create_default_context(cafile=certificate)
    monkeypatch.setattr(connector, "_SSL_CONTEXT_VERIFIED", trusting)
    with ModelStandIn(ssl_context=tls if request.param == "https" else None) as standin:
        yield standin
        await close_sessions()


async def reach(gate):
    await asyncio.to_thread(gate.wait_reached)


async def test_each_pull_gives_all_that_arrived_since_the_last(server, model):
    first, second = Gate(), Gate()
    server.reply("One", first, " two", Pause(0.01), " three", Pause(0.01), " four", second)
    stream = model.stream(REQUEST)
    assert await anext(stream) == Text("One")
    first.open()
    await reach(second)
    assert await anext(stream) == Text(" two three four")
    await stream.aclose()


async def test_the_socket_does_not_wake_the_loop_between_pulls(server, model, monkeypatch):
    server.reply("One", gate := Gate(), *[" more", Pause(0.002)] * 10)
    stream = model.stream(REQUEST)
    await anext(stream)
    selector = asyncio.get_running_loop()._selector
    wakes = []

    def select(timeout):
        events = selectors.DefaultSelector.select(selector, timeout)
        wakes.extend(events)
        return events

    monkeypatch.setattr(selector, "select", select)
    gate.open()
    await asyncio.sleep(0.1)
    assert wakes == []
    assert (await drain(stream)).text == " more" * 10
    assert wakes


@pytest.mark.parametrize(("ending", "failure"), [([], None), ([Drop()], Failure.NETWORK)])
async def test_an_end_between_pulls_loses_no_text(server, model, ending, failure):
    server.reply("One", Pause(0.01), " two", *ending)
    outcome = await drain(model.stream(REQUEST), pace=0.05)
    assert (outcome.text, outcome.failure) == ("One two", failure)


async def test_a_backlog_larger_than_every_buffer_arrives_whole(server, model):
    server.reply("One", Pause(0.01), *[" more"] * 5000)
    outcome = await drain(model.stream(REQUEST), pace=0.02)
    assert outcome.message["content"] == "One" + " more" * 5000


async def test_a_connection_is_reused_while_its_last_reader_is_still_suspended(server, model):
    server.reply("One", gate := Gate(), " two")
    server.reply("Next")
    stream = model.stream(REQUEST)
    await anext(stream)
    gate.open()
    await asyncio.sleep(0.1)
    assert await anext(stream) == Text(" two")
    assert (await ask(model)).text == "Next"
    assert len(set(server.client_ports)) == 1
    assert (await drain(stream)).finished


async def test_done_ends_the_answer_and_a_late_end_of_body_keeps_the_connection(server, model):
    server.reply("One", Raw(delta("stop")), DONE, gate := Gate(), EndBody())
    server.reply("Next")
    assert (await ask(replace(model, usage_timeout=60))).finished
    gate.open()
    await asyncio.sleep(0.1)
    assert (await ask(model)).text == "Next"
    assert len(set(server.client_ports)) == 1


async def test_closing_the_generator_hangs_up(server, model):
    server.reply("One", Gate())
    stream = model.stream(REQUEST)
    await anext(stream)
    await stream.aclose()
    await until(lambda: server.closed_early == 1)


@pytest.mark.parametrize("before", [[], ["One"]])
async def test_cancelling_the_task_hangs_up(server, model, before):
    server.reply(*before, gate := Gate())
    task = asyncio.create_task(ask(model))
    await reach(gate)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    await until(lambda: server.closed_early == 1)


async def test_more_than_a_hundred_answers_run_at_once(server, model):
    gate = Gate()
    server.responder = lambda body: [gate, "Hi"]
    outcomes = asyncio.gather(*(ask(model) for _ in range(110)))
    await until(lambda: len(server.requests) == 110)
    gate.open()
    assert {outcome.text for outcome in await outcomes} == {"Hi"}


async def test_an_untrusted_certificate_gets_no_request(model, tls, monkeypatch):
    monkeypatch.undo()
    with ModelStandIn(ssl_context=tls) as untrusted:
        outcome = await ask(replace(model, base_url=untrusted.url))
    assert "certificate" in str(outcome.error)
    assert untrusted.requests == []
