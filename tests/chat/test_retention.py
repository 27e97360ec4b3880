import pytest

from agents import publishing
from agents.models import Agent, Release
from chat import erasing
from chat.models import Action, Booking, Conversation, Message, MessageWords
from tests.chat.stored import act, book, days_ago, index, talk
from tests.standins.server import wait_until


@pytest.fixture(autouse=True)
def _thirty_days(db, settings):
    settings.RETENTION_DAYS = 30


def kept():
    for delete in erasing.expired_batches():
        delete()
    return set(Conversation.objects.all())


def test_age_is_counted_from_the_last_message():
    talk("Old", "Old", age=31), talk(age=31)
    recent = talk("New", age=29)
    resumed = talk("Old", "New", age=90, reply={"created_at": days_ago(1)})
    index()
    assert kept() == {recent, resumed}
    assert Message.objects.count() == MessageWords.objects.count() == 3


def test_by_default_only_trials_expire(settings):
    settings.RETENTION_DAYS = 0
    agent = Agent.objects.get()
    old_trial = publishing.trial_of(agent)
    agent.save_draft(agent.draft.changed(prompt="Another"))
    used_trial = publishing.trial_of(agent)
    Release.objects.update(created_at=days_ago(20))
    talk("Hi", age=8, release_id=old_trial.pk)
    book(real := talk("Hi", age=4000), age=4000)
    recent = talk("Hi", age=6, release_id=used_trial.pk)
    assert kept() == {real, recent}
    assert set(Release.objects.all()) == {agent.live_release, used_trial}
    assert Booking.objects.count() == 1


def test_a_booking_keeps_its_conversation_until_it_is_old_too():
    to_come, recent, old = (book(talk("Hi", age=90), age=age) for age in (-5, 29, 31))
    assert kept() == {to_come.action.conversation, recent.action.conversation}
    assert set(Booking.objects.all()) == {to_come, recent}
    assert not Action.objects.filter(pk=old.action_id).exists()


def test_an_action_stays_until_staff_have_settled_it():
    act(talk("Hi", age=31), "unknown", age=31)
    kept(), kept()
    assert Action.objects.update(status="done") == 1
    kept()
    assert not Action.objects.exists()


def test_a_visitor_who_comes_back_meanwhile_loses_nothing():
    conversation = talk("Hi", age=31)
    batches = erasing.expired_batches()
    conversation.next_message("user", "completed", source="Back again").save()
    for delete in batches:
        delete()
    assert conversation.messages.count() == 2


def test_long_conversations_are_deleted_one_at_a_time():
    for _ in range(3):
        talk(*["Hi"] * 500, age=31)
    erasing.expired_batches()[0]()
    assert Conversation.objects.count() == 2


def test_the_server_applies_the_setting_and_refuses_a_negative_one(installation):
    script = "from tests.chat.stored import talk; talk('Old', age=31); talk('New', age=29)"
    installation.manage("shell", "--command", script)
    refused = installation.run("serve", PLACARD_RETENTION_DAYS="-1")
    assert "PLACARD_RETENTION_DAYS must be from 0" in refused.stderr
    installation.serve(PLACARD_RETENTION_DAYS="30")
    wait_until(lambda: installation.sql("SELECT words FROM chat_messagewords") == [("new",)])
    wait_until(lambda: installation.sql("SELECT source FROM chat_message") == [("New",)])
