from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest

from agents.models import Agent
from agents.prepared import Prepared
from chat.models import Conversation


@pytest.fixture
def conversations(db):
    agent, shown = Agent.objects.get(slug="guide"), [["a", "Ạ", 1]]
    return [
        Conversation.objects.start(agent, language, visitor=visitor, shown_places=shown)[0]
        for language, visitor in (("vi", "100%s"), ("en", "' OR 1=1 --"))
    ]


def test_the_queryset_is_built_once_and_each_call_has_its_own_arguments(conversations):
    built = []

    @Prepared
    def spoken(language, visitor):
        built.append(language)
        on_web = Conversation.objects.filter(visitor=visitor).filter(channel="web")
        return on_web.filter(language=language).values("pk")

    for conversation in conversations:
        assert spoken.rows(conversation.language, conversation.visitor) == [(conversation.pk,)]
    assert spoken.rows("vi", conversations[1].visitor) == []
    assert len(built) == 1


def test_an_object_is_as_the_orm_gives_it(conversations, django_assert_num_queries):
    by_id = Prepared(lambda pk: Conversation.objects.filter(pk=pk))
    usual = Conversation.objects.get(pk=conversations[0].pk)
    with django_assert_num_queries(1):
        found = by_id.first(usual.pk)
        values = [getattr(found, field.attname) for field in Conversation._meta.fields]
    assert values == [getattr(usual, field.attname) for field in Conversation._meta.fields]
    assert found.streams is True
    assert by_id.first("missing") is None


def test_a_time_means_the_same_in_any_zone(conversations):
    since = Prepared(lambda time: Conversation.objects.filter(created_at__gte=time).values("pk"))
    last = conversations[1].created_at.astimezone(ZoneInfo("Asia/Ho_Chi_Minh"))
    assert since.rows(last) == [(conversations[1].pk,)]
    assert since.rows(last + timedelta(microseconds=1)) == []
