import pytest
from django.contrib.auth.models import Permission

from agents import publishing
from agents.admin import url_of
from agents.models import Agent
from chat.models import Conversation
from tests.agents.admin.conftest import Staff
from tests.agents.samples import bistro_design, stored_bistro
from tests.chat.stored import talk


@pytest.fixture
def agent(db):
    variables = [*bistro_design().document()["variables"], {"name": "secret__key"}]
    return stored_bistro(variables=variables)


@pytest.fixture
def start(editor, agent):
    def start(**variables):
        data = {f"variable-{name}": value for name, value in variables.items()}
        return editor.post(url_of("trials", agent), {"language": "vi", **data}).json()

    return start


def test_a_trial_starts_with_typed_variables_and_shows_no_secret(start, editor, agent):
    started = start(hotline="007", retry_count="0", tags="a\n2", secret__key="hunter2", nickname="")
    trial = Conversation.objects.trials().get()
    assert trial.language == "vi"
    assert trial.state["variables"] == {"hotline": "007", "retry_count": 0, "tags": ["a", 2]}
    for view in ("trace", "trial"):
        page = editor.get(url_of(view, agent, started["id"])).text
        assert "hotline = &quot;007&quot;" in page
        assert "hunter2" not in page
        assert trial.state["secrets"]["secret__key"] not in page


def test_what_cannot_start_says_why(start, editor, agent):
    assert start(retry_count="many")["error"].startswith("retry_count must be a number")
    assert "name: value" in start(table="seats")["error"]
    stored_bistro(model="gone")
    assert "gone" in start()["error"]
    assert "Fix these before trying" in editor.get(url_of("playground", agent)).text
    assert not Conversation.objects.exists()


def test_only_editors_reach_a_trial(start, client, agent, reader):
    started = start()
    reader.user.user_permissions.add(Permission.objects.get(codename="view_agent"))
    pages = [url_of(view, agent) for view in ("playground", "run_tests")]
    pages += [started["chat"], *(url_of(view, agent, started["id"]) for view in ("trace", "trial"))]
    posts = [url_of("trials", agent), url_of("save_test", agent, started["id"])]
    for person, status in ((client, 302), (reader, 403)):
        assert {person.get(url).status_code for url in pages} == {status}
        assert {person.post(url).status_code for url in posts} == {status}
    assert client.get("/chat/bistro/").status_code == 404
    wanted = {"agent": "bistro"}
    assert client.post("/api/conversations/", wanted, "application/json").status_code == 404


def test_an_editor_reads_no_real_conversation_through_the_playground(editor):
    real, guide = talk("Private"), Agent.objects.get()
    for view in ("trace", "trial"):
        assert editor.get(url_of(view, guide, real.pk)).status_code == 404
    assert editor.post(url_of("save_test", guide, real.pk), {"name": "A"}).status_code == 404


def test_a_chat_is_stale_once_anything_but_the_tests_has_changed(start, editor, agent):
    url = url_of("trace", agent, start()["id"])
    agent.save_draft(agent.draft.changed(tests=[{"name": "New"}]))
    assert "data-stale" not in editor.get(url).text
    agent.save_draft(agent.draft.changed(prompt="Another"))
    assert "data-stale" in editor.get(url).text


def test_a_test_is_saved_only_from_whole_replies_and_under_a_free_name(editor, agent):
    def save(*texts, **reply):
        chat = talk(*texts, release_id=publishing.trial_of(agent).pk, reply=reply)
        return editor.post(url_of("save_test", agent, chat.pk), {"name": "Main"}).json()

    assert save() == {"error": "Send a message first."}
    assert "all whole" in save("Hi", "Hel", status="cancelled")["error"]
    assert "name=Main" in save("Hi", "Hello")["url"]
    assert save("Hi", "Hello") == {"error": "Two of these are named Main."}


def test_trials_neither_keep_an_agent_from_being_deleted_nor_show_on_the_dashboard(start, agent):
    publisher = Staff("publisher", "Agent publishers")
    publisher.user.user_permissions.add(Permission.objects.get(codename="view_tally"))
    failure = {"status": "failed", "error_kind": "timeout"}
    talk("Hi", "", release_id=publishing.trial_of(agent).pk, reply=failure)
    real = talk("Hi", "", reply=failure)
    [listed] = publisher.get("/admin/chat/tally/").context["failures"]
    assert listed.conversation == real
    publisher.get(url_of("delete", agent))
    assert Conversation.objects.trials().exists()
    publisher.post(url_of("delete", agent), {"post": "yes"})
    assert not Agent.objects.filter(slug="bistro").exists()
