"""Actions Builder projects, played through a real server."""

import secrets

import pytest

from tests.agents.actions_builder.projects import TEA_SHOP, write
from tests.standins.client import Visitor
from tests.standins.server import Installation, wait_until
from tests.standins.service import Answer, Service


class Fulfillment(Service):
    """Answers each handler with a sentence that shows what it was sent."""

    def receive(self, request):
        super().receive(request)
        params = request.json["intent"]["params"].values()
        words = " ".join([request.json["handler"]["name"], *(p["resolved"] for p in params)])
        return Answer({"prompt": {"firstSimple": {"speech": f"Webhook: {words}."}}})


@pytest.fixture(scope="module")
def site(migrated, tmp_path_factory):
    with Installation(tmp_path_factory.mktemp("imported"), migrated) as installation:
        installation.env["PLACARD_OUTBOUND_ALLOW"] = "127.0.0.1"
        server = installation.serve()
        yield server
        assert "Traceback" not in server.log


def play(site, slug, *texts):
    """The agent's messages."""
    visitor = Visitor(site, agent=slug, speaks_first=True)

    def settled():
        messages = visitor.messages()
        return messages[-1]["status"] == "completed" and messages

    for text in texts:
        wait_until(settled)
        visitor.post("messages/", {"request_id": secrets.token_hex(4), "text": text})
    return [message for message in wait_until(settled) if message["role"] == "assistant"]


def test_the_main_intent_speaks_first_and_the_project_plays_to_its_end(site, tmp_path):
    site.installation.manage("import_agent", write(tmp_path / "tea/sdk", TEA_SHOP), "--publish")
    first, _second, last = play(site, "tea", "Green", "2")
    assert (first["position"], first["text"]) == (1, "Welcome!\n\nWhich tea?")
    assert (last["text"], last["ends_conversation"]) == ("2 of green.", True)


@pytest.mark.parametrize(
    "name", ["account-linking", "conversation-components", "facts-about-google", "updates"]
)
def test_googles_samples_publish_and_open(site, shared_data, name):
    site.installation.manage("import_agent", shared_data / "actions-builder" / name, "--publish")
    [first] = play(site, name)
    assert first["text"].rstrip("'").endswith(("?", "each day."))


@pytest.mark.parametrize("has_webhook", [False, True])
def test_googles_codelab_plays_to_its_end(site, shared_data, tmp_path, has_webhook):
    sdk = shared_data / "actions-builder/codelab-level-2/sdk"
    contents = {path.relative_to(sdk).as_posix(): path.read_bytes() for path in sdk.rglob("*.yaml")}
    slug = f"codelab-{int(has_webhook)}"
    with Fulfillment() as service:
        if has_webhook:
            endpoint = {"httpsEndpoint": {"baseUrl": service.url}}
            contents["webhooks/ActionsOnGoogleFulfillment.yaml"] = endpoint
        site.installation.manage("import_agent", write(tmp_path / slug, contents), "--publish")
        replies = play(
            site, slug, "Yes", "I want to use spells", "a hydra", "sure", "Compass", "no"
        )
    texts = [reply["text"] for reply in replies]
    assert texts[0].startswith("Webhook: greeting.") == has_webhook
    assert texts[2].startswith("Webhook: unavailable_options magic.") == has_webhook
    assert "dragon" in texts[3]
    assert "Library" in texts[5]
    assert [reply["ends_conversation"] for reply in replies] == [False] * 6 + [True]
