import hashlib
import json
import random
from contextlib import suppress
from datetime import timedelta

import pytest

from cards.native import NativeButton, NativeCard
from chat.messaging.errors import PlatformError, Reason
from chat.messaging.payloads import Attachment, Outgoing, Part
from chat.messaging.platforms import ADAPTERS
from tests.standins import messenger as meta
from tests.standins import zalo as oa
from tests.standins.platforms import Delivered
from tests.standins.service import Answer

PHOTO = "https://cdn.example.com/a.jpg"


class MemoryVault:
    def __init__(self, tokens):
        self.tokens = tokens

    async def read(self):
        return self.tokens

    async def replace(self, stale, renew):
        self.tokens = await renew()
        return self.tokens


def adapter_of(platform, **settings):
    vault = MemoryVault(getattr(platform, "tokens", {}))
    return ADAPTERS[platform.kind](platform.settings | settings, vault)


async def send(platform, text="hi", adapter=None, silence=timedelta(), **part):
    platform.message("2002", "hello")
    outgoing = Outgoing("key-1", "2002", Part(text=text, **part), silence)
    return await (adapter or adapter_of(platform)).send(outgoing)


async def failure_of(platform, **options):
    with pytest.raises(PlatformError) as raised:
        await send(platform, **options)
    return raised.value


async def test_zalo_test_values(zalo):
    body = (
        b'{"app_id":"1001","event_name":"user_send_text","sender":{"id":"2002"},'
        b'"recipient":{"id":"3003"},"message":{"text":"hi","msg_id":"m1"},'
        b'"timestamp":"1700000000000"}'
    )
    mac = "mac=e70a1abcd8730531264f1d8844fda19e8baef4b8adb2fe2b0d6f8b15e21d23f0"
    assert adapter_of(zalo).verify({"X-ZEvent-Signature": mac}, body)
    await send(zalo)
    proof = "8e4416844a305cc4fe40bc8a5515230210fdd8442bd755396dd7e12d77c01b4f"
    assert zalo.requests[0].headers["appsecret_proof"] == proof


def test_messenger_test_value(messenger):
    signature = "sha256=e6e9d7a842a48e17f43a34d6125d0d933e2aab92ee37f0993a4d493b50e3d438"
    body = b'{"object":"page","entry":[]}'
    assert adapter_of(messenger).verify({"X-Hub-Signature-256": signature}, body)


def test_a_signature_covers_the_exact_bytes(platform):
    body = json.dumps(platform.message("2002", "phở")).encode()
    adapter, headers = adapter_of(platform), platform.signed(body)
    assert adapter.verify(headers, body)
    assert not adapter.verify(headers, body + b" ")
    assert not adapter.verify({}, body)
    assert not adapter.verify(dict.fromkeys(headers, "é²"), b"\xff")


def test_zalo_believes_nothing_until_it_has_its_secret(zalo):
    body = b'{"timestamp":"1"}'
    mac = hashlib.sha256(b"1001" + body + b"1").hexdigest()
    assert not adapter_of(zalo, oa_secret="").verify({"X-ZEvent-Signature": f"mac={mac}"}, body)


def test_an_old_plain_text_request_is_refused(gateway):
    assert not adapter_of(gateway).verify(gateway.signed(b"{}", age=400), b"{}")


def test_text_media_and_places_are_read(platform):
    def read(*said, **more):
        [event] = adapter_of(platform).parse(platform.message("2002", *said, **more))
        assert (event.person, event.is_echo) == ("2002", False)
        return event

    assert read(" phở\0 ").text == "phở"
    assert read(location=(10.78, 106.69)).location == (10.78, 106.69)
    assert read(location=(91, 0)).is_blank
    assert read(attach="image", url=PHOTO).attachments == [Attachment(kind="image", url=PHOTO)]
    assert read(attach="novelty", url="javascript:x").attachments == [Attachment(kind="file")]


@pytest.mark.parametrize("name", ["zalo", "messenger"])
def test_echoes_are_marked_and_receipts_and_other_accounts_passed_over(name, request):
    platform = request.getfixturevalue(name)
    adapter = adapter_of(platform)
    [echo] = adapter.parse(platform.echo("2002", "from the inbox"))
    assert (echo.person, echo.text, echo.is_echo) == ("2002", "from the inbox", True)
    assert not list(adapter.parse(platform.receipt("2002")))
    other = adapter_of(platform, oa_id="9", page_id="9")
    assert not list(other.parse(platform.message("2002", "hi")))


def test_no_shape_of_json_breaks_a_parser(platform):
    chance = random.Random(0)
    odd = [None, 1, -1e400, "", "\ud800", [], [None], {}, {"id": []}, True, 10**30, "x" * 500]

    def spoiled(value):
        if chance.random() < 0.12:
            return chance.choice(odd)
        if isinstance(value, dict):
            return {key: spoiled(inner) for key, inner in value.items()}
        return [spoiled(inner) for inner in value] if isinstance(value, list) else value

    samples = [{"attach": "image", "url": PHOTO}, {"location": (1, 2)}] * 300
    events = []
    for sample in samples:
        with suppress(PlatformError):
            events += adapter_of(platform).parse(spoiled(platform.message("2002", "hi", **sample)))
    assert events
    assert all(len(event.id) <= 200 and event.model_dump_json() for event in events)


async def test_the_longest_text_is_taken_as_typed_and_a_longer_one_refused(platform):
    name = 'Ốc "Cô Ba" & Con {2}\n'
    text = name.ljust(adapter_of(platform).limits.text_length, "ở")
    await send(platform, text)
    assert platform.texts_to("2002", 1) == [text]
    assert (await failure_of(platform, text=f"{text}!")).reason == Reason.INVALID


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (Delivered(drop=True), Reason.UNKNOWN),
        (Answer(b"<h1>Bad gateway</h1>", 502), Reason.UNKNOWN),
        (Answer(b"", 503), Reason.UNAVAILABLE),
        (None, Reason.RATE_LIMIT),
    ],
)
async def test_a_failure_says_whether_the_message_may_have_gone(platform, fault, reason):
    platform.faults.append(fault or platform.RATE_LIMIT)
    assert (await failure_of(platform)).reason == reason


@pytest.mark.parametrize(
    ("name", "answer", "reason"),
    [
        ("zalo", oa.refusal(-230), Reason.WINDOW),
        ("zalo", oa.refusal(-213), Reason.RECIPIENT),
        ("zalo", oa.refusal(-224), Reason.ACCOUNT),
        ("zalo", oa.refusal(-9999), Reason.INVALID),
        ("messenger", meta.refusal(10, 2018278), Reason.WINDOW),
        ("messenger", meta.refusal(200, 1545041), Reason.RECIPIENT),
        ("messenger", meta.refusal(200), Reason.ACCOUNT),
        ("messenger", meta.refusal(1200, status=500), Reason.UNAVAILABLE),
        ("messenger", meta.refusal(1, 1357046, status=500), Reason.UNKNOWN),
    ],
)
async def test_errors_are_read_by_their_code(name, answer, reason, request):
    platform = request.getfixturevalue(name)
    platform.faults.append(answer)
    assert (await failure_of(platform)).reason == reason


async def test_a_refused_token_is_not_quoted(messenger):
    error = await failure_of(messenger, adapter=adapter_of(messenger, page_token="wrong-token"))
    assert (error.reason, error.detail) == (Reason.CREDENTIALS, "190: Malformed access token …")


async def test_zalo_renews_an_expired_token_and_sends(zalo):
    zalo.expire_token()
    adapter = adapter_of(zalo)
    await send(zalo, adapter=adapter)
    assert (zalo.refreshes, zalo.texts_to("2002", 1)) == (1, ["hi"])
    assert adapter.vault.tokens["refresh"] == zalo.refresh_token


async def test_an_idle_zalo_channel_renews_its_tokens_only_when_they_are_about_to_expire(zalo):
    adapter = adapter_of(zalo)
    await adapter.keep_alive()
    assert zalo.refreshes == 0
    adapter.vault.tokens["expires_at"] -= 89_000
    await adapter.keep_alive()
    assert adapter.vault.tokens["refresh"] == zalo.refresh_token != "refresh-1"


async def test_a_lost_answer_about_the_token_leaves_the_message_safe_to_retry(zalo):
    zalo.expire_token()
    zalo.token_fault = Answer(drop=True)
    assert (await failure_of(zalo)).reason == Reason.UNAVAILABLE


async def test_a_carousel_that_is_refused_goes_as_text(messenger):
    card = NativeCard("Phở Hòa", buttons=(NativeButton("Call", "tel:+842800000001"),))
    await send(messenger, "Phở Hòa, as text", cards=[card])
    messenger.faults.append(meta.refusal(100))
    await send(messenger, "Phở Hòa, as text", cards=[card])
    carousel, text = messenger.inboxes["2002"]
    button = {"type": "phone_number", "title": "Call", "payload": "+842800000001"}
    assert carousel["attachment"]["payload"]["elements"] == [
        {"title": "Phở Hòa", "buttons": [button]}
    ]
    assert text == {"text": "Phở Hòa, as text"}


async def test_a_late_message_is_tagged_as_a_person_s(messenger):
    await send(messenger, silence=timedelta(days=2))
    assert messenger.requests[0].json["tag"] == "HUMAN_AGENT"


async def test_the_connection_test_names_the_account_and_notices_another(zalo, messenger):
    assert await adapter_of(zalo).check() == "Sample OA"
    assert await adapter_of(messenger).check() == "Sample Page"
    assert "message_echoes" in messenger.subscribed_fields
    for platform in (zalo, messenger):
        with pytest.raises(PlatformError, match="another"):
            await adapter_of(platform, oa_id="9", page_id="9").check()
