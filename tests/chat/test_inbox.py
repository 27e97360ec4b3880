import pytest
from django.contrib.auth.models import Group, User
from django.db import connection
from django.test.utils import CaptureQueriesContext

from agents.admin.editor.pages import sections
from agents.design import InvalidDesignError
from agents.design.scene_checks import scene_warnings
from agents.models import Agent
from chat.handoff import desk
from chat.models import Conversation, Handoff, Role

INBOX = "/admin/chat/handoff/"


@pytest.fixture
def clerk(db, client):
    user = User.objects.create(username="clerk", is_staff=True)
    user.groups.add(Group.objects.get(name="Front desk"))
    client.force_login(user)
    return user


def conversation(taken_by=None):
    started, _token = Conversation.objects.start(Agent.objects.get(), "en")
    if taken_by:
        desk.write(started.pk, taken_by, "Hello", [], "key")
    return started


def test_the_inbox_has_a_permission_of_its_own(client, clerk):
    listed, unlisted = conversation(clerk), conversation()
    paths = [INBOX, f"{INBOX}live/", *(f"{INBOX}{listed.pk}/{p}" for p in ("", "live/", "places/"))]
    assert {client.get(path).status_code for path in paths} == {200}
    assert client.get(f"{INBOX}{unlisted.pk}/live/").status_code == 404
    assert client.post(f"{INBOX}{unlisted.pk}/live/", {"action": "take"}).status_code == 404
    clerk.groups.clear()
    assert {client.get(path).status_code for path in paths} == {403}
    assert client.post(paths[3], {"action": "hand-back"}).status_code == 403
    assert Handoff.objects.get().is_open


def test_its_polls_stay_out_of_the_log_and_what_staff_do_does_not(client, clerk, caplog):
    live = f"{INBOX}{conversation(clerk).pk}/live/"
    client.get(live)
    client.post(live, {"action": "hand-back"})
    assert [record.facts["method"] for record in caplog.records] == ["POST"]


def test_a_visitor_never_learns_a_user_name(clerk):
    messages = conversation(clerk).messages.order_by("position")
    assert messages[0].source == "A member of staff has joined the chat."
    assert "clerk" not in str(list(messages.values()))


@pytest.mark.parametrize(
    "typed",
    [{"text": " "}, {"text": "a" * 4001}, {"text": "a\0"}, {"places": "gone"}],
    ids=["blank", "long", "null", "unpublished place"],
)
def test_a_reply_that_cannot_be_sent_is_refused_with_a_reason(client, clerk, typed):
    held = conversation(clerk)
    response = client.post(f"{INBOX}{held.pk}/live/", typed | {"key": "new"})
    assert response.status_code == 409
    assert response.json()["problem"]
    assert held.messages.filter(role=Role.STAFF).count() == 1


def test_the_queries_do_not_grow_and_an_unchanged_transcript_is_not_drawn(client, clerk):
    live = f"{INBOX}{(first := conversation(clerk)).pk}/live/"

    def queries():
        with CaptureQueriesContext(connection) as captured:
            client.get(live)
        return len(captured)

    few, version = queries(), client.get(live).json()["version"]
    assert "messages" not in client.get(live, {"version": version}).json()
    for number in range(10):
        other = conversation(clerk)
        if number % 2:
            desk.hand_back(other.pk)
        desk.write(first.pk, clerk, "More", [], str(number))
    assert queries() == few
    assert "More" in client.get(live, {"version": version}).json()["messages"][-1]


def test_the_editor_has_the_settings_and_warns_of_a_scene_that_needs_them(admin_client):
    agent = Agent.objects.get()
    handlers = [{"intent": "system.cancel", "go_to": "system.staff"}]
    agent.save_draft(agent.draft.changed(handlers=handlers))
    page = admin_client.get(sections()["handoff"].url(agent.pk))
    assert "Visitors can get a person" in page.text
    assert "nobody is here" in str(page.context["warnings"])
    assert "nobody" not in str(list(scene_warnings(agent.draft.changed(handoff={"enabled": True}))))
    with pytest.raises(InvalidDesignError, match="Write hours such as"):
        agent.draft.changed(handoff={"hours": "whenever"})
