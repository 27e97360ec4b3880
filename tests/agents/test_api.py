import pytest

from tests.agents.samples import bistro_design, stored_bistro

AGENTS = "/api/agents/"
BISTRO = f"{AGENTS}bistro/"
RELEASES = f"{BISTRO}releases/"


def send(method, path, **body):
    return method(path, body, format="json")


def test_create_publish_change_and_roll_back(api):
    first = bistro_design().document()
    made = send(api.post, AGENTS, slug="bistro", draft=first).json()
    assert (made["draft"], made["release"], made["faults"]) == (first, None, [])
    assert send(api.post, RELEASES, note="First").json()["cards"] == ["place@1"]

    changed = send(api.patch, BISTRO, revision=made["revision"], draft={"name": "B"}).json()
    assert (changed["name"], changed["release"]) == ("B", 1)
    send(api.post, RELEASES, revision=changed["revision"])
    assert api.get(f"{RELEASES}2/").json()["design"] == {"name": "B"}

    assert send(api.post, RELEASES, roll_back_to=1).status_code == 201
    assert api.get(BISTRO).json()["draft"] == first
    assert [release["number"] for release in api.get(RELEASES).json()["results"]] == [3, 2, 1]
    assert [agent["release"] for agent in api.get(AGENTS).json()["results"]] == [3, 1]


def test_a_change_needs_the_revision_that_was_read(api):
    stored_bistro()
    assert send(api.patch, BISTRO, draft={"name": "B"}).status_code == 400
    stale = send(api.patch, BISTRO, draft={"name": "B"}, revision=0, streaming_share=5)
    assert stale.status_code == send(api.post, RELEASES, revision=0).status_code == 409
    assert api.get(BISTRO).json()["streaming_share"] == 100
    assert send(api.patch, BISTRO, streaming_share=5).json()["streaming_share"] == 5


def test_faults_name_their_place(api):
    tool = {"type": "update_state", "updates": [{"variable": "a", "expression": "1 +"}]}
    refused = send(api.post, AGENTS, slug="a", draft={"name": "A", "tools": [tool]})
    assert refused.status_code == 400
    assert refused.json()["faults"][0]["path"] == ["tools", 0, "updates", 0, "expression"]

    stored_bistro(prompt="{{nobody}}")
    faults = [{"path": ["prompt"], "message": "There is no variable named nobody."}]
    assert api.get(BISTRO).json()["faults"] == send(api.post, RELEASES).json()["faults"] == faults


@pytest.mark.parametrize(
    "body",
    [
        {"slug": "other"},
        {"drafts": {}},
        {"draft": [], "revision": 1},
        {"draft": None},
        {"streaming_share": 101},
        {"daily_token_budget": 2**70},
    ],
)
def test_a_bad_change_is_refused(api, body):
    assert send(api.patch, f"{AGENTS}guide/", **body).status_code == 400


def test_every_call_needs_a_key(client, db):
    for path in (AGENTS, f"{AGENTS}guide/", f"{AGENTS}guide/releases/"):
        assert client.get(path).status_code == client.post(path).status_code == 403
