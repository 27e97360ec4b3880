import pytest
from django.db.models import ProtectedError

from agents.builtin import provide_default_agent
from agents.models import Agent
from agents.publishing import publish
from cards.models import CardTemplate
from chat.models import Conversation

pytestmark = pytest.mark.django_db


def test_migrate_provides_a_published_guide_and_place_card_once():
    provide_default_agent()
    release = Agent.objects.get(slug="guide").live_release
    assert (release.number, [str(v) for v in release.card_versions.all()]) == (1, ["place@1"])


def test_only_a_new_guide_gets_its_prompt_in_the_sites_language(settings):
    settings.LANGUAGE_CODE = "vi"
    provide_default_agent()
    assert Agent.objects.get(slug="guide").draft.prompt.startswith("You are")
    Agent.objects.update(slug="earlier")
    provide_default_agent()
    assert Agent.objects.get(slug="guide").live_release.design.prompt.startswith("Bạn là")


def test_a_conversation_stays_on_the_release_it_began_with():
    agent, card = Agent.objects.get(), CardTemplate.objects.get(key="place")
    conversation, _token = Conversation.objects.start(agent, "en")
    old_prompt = agent.draft.prompt
    agent.save_draft(agent.draft.changed(prompt="New"))
    card.publish()
    new = publish(agent)
    old = Conversation.objects.get(pk=conversation.pk).release
    assert (old.design.prompt, old.card_versions.get().number) == (old_prompt, 1)
    assert (new.design.prompt, new.card_versions.get().number) == ("New", 2)


def test_a_card_that_a_release_uses_cannot_be_deleted():
    with pytest.raises(ProtectedError):
        CardTemplate.objects.get(key="place").delete()


@pytest.mark.parametrize(("share", "outcomes"), [(0, {False}), (50, {False, True}), (100, {True})])
def test_a_share_of_conversations_stream(share, outcomes):
    agent = Agent.objects.get()
    agent.streaming_share = share
    assert {Conversation.objects.start(agent, "en")[0].streams for _ in range(50)} == outcomes
