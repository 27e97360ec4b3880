import unicodedata

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from agents import publishing
from agents.models import Agent
from chat.models import Conversation, Message
from chat.transcripts import search
from tests.agents.admin.conftest import Staff
from tests.agents.samples import stored_bistro
from tests.chat.stored import book, days_ago, index, talk
from tests.standins.catalog import create_places

LIST = "/admin/chat/conversation/"


@pytest.fixture
def found(reader):
    def found(**query):
        index()
        return [row.conversation for row in reader.get(LIST, query).context["summaries"]]

    return found


@pytest.mark.parametrize(
    "typed",
    ["đặt bàn", "DAT BAN", unicodedata.normalize("NFD", "bàn đặt"), "0901234567", "090.123.4567",
     '"đặt" & (bàn*', "pho hoa"],
)  # fmt: skip
def test_words_are_found_however_they_are_typed(found, typed):
    create_places()
    wanted = talk("Đặt bàn, 0901 234 567", '<place id="p1" />', reply={"place_ids": ["p1"]})
    talk("đặt", "bàn")
    assert found(q=typed) == [wanted]


@pytest.mark.parametrize("typed", ["place", "%", "' OR 1 --", "NOT", "a\0b", "x" * 5000, "🙂"])
def test_other_text_finds_nothing(found, typed):
    talk("Hello", '<place id="p1" />')
    assert found(q=typed) == []


def test_a_reply_is_indexed_once_it_has_ended(found):
    conversation = talk("Hi", "Half", reply={"status": "running"})
    assert found(q="half") == []
    ended = {"status": "completed", "source": "Half and whole", "updated_at": timezone.now()}
    Message.objects.filter(status="running").update(**ended)
    assert found(q="whole") == [conversation]


def test_a_message_that_is_erased_while_being_indexed_stays_erased(found):
    talk("Private")
    entries = search.entries_due()
    Conversation.objects.all().delete()
    search.store(entries)
    connection.check_constraints()
    assert found(q="private") == []


def test_each_filter_narrows_the_list_and_trials_are_never_in_it(found, reader):
    bistro = publishing.publish(stored_bistro())
    trial = talk("Hi", release_id=publishing.trial_of(Agent.objects.get(slug="guide")).pk)
    old, other = talk("Hi", age=10), talk("Hi", release_id=bistro.pk, channel="zalo")
    liked, disliked = (talk("Hi", "Hello", reply={"rating": thumb}) for thumb in (1, -1))
    failed = talk("Hi", "", visitor="web:1", reply={"status": "failed", "error_kind": "timeout"})
    booking = book(liked)
    day = timezone.localdate(days_ago(10))
    assert found() == found(q="hi") == [failed, disliked, liked, other, old]
    assert found(agent="bistro") == found(channel="zalo") == found(q=other.pk) == [other]
    assert found(since=day, until=day) == found(since="0001-01-01", until=day) == [old]
    assert found(thumbs=-1) == [disliked]
    assert found(thumbs=1) == found(q="+84 90 123 4567") == found(q=booking.reference) == [liked]
    assert found(failed="on") == found(visitor="web:1", q="hi") == [failed]
    assert reader.get(f"{LIST}{trial.pk}/").status_code == 404


def test_pages_of_the_list_miss_nothing_and_take_the_same_queries(found, reader):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            reader.get(LIST)
        return len(captured)

    talk("Hi", "Hello")
    few = queries()
    for _ in range(59):
        talk("Hi", "Hello")
    Conversation.objects.update(created_at=timezone.now())
    first = found()
    assert len({*first, *found(before=first[-1].pk)}) == 60
    assert queries() == few


def test_a_long_conversation_opens_at_the_match(reader):
    texts = [f"word{number}" for number in range(1, 1001)]
    url = f"{LIST}{talk(*texts, reply={'rating': -1}).pk}/"
    index()
    page = reader.get(url, {"q": "word777"}, follow=True)
    assert page.redirect_chain == [(f"{url}?at=777#at-777", 302)]
    assert [row.message.position for row in page.context["rows"]] == list(range(751, 801))
    assert reader.get(url, {"thumbs": -1}).url.endswith("#at-1000")
    assert reader.get(url, {"at": "nonsense"}).context["page"].number == 1


def test_a_transcript_shows_its_trace_as_text_and_keeps_the_chats_guards(reader):
    markup = "<script>alert(1)</script>"
    trace = [
        {"kind": "prompt", "values": {}, "situation": "It is now noon."},
        {"kind": "tool", "name": "search_places", "arguments": markup, "result": {"error": markup}},
        {"kind": "variables", "changes": {"tries": [0, 1]}},
        {"kind": "tokens", "input": 1200, "output": 20},
        {"kind": "handoff", "reason": "visitor", "waits": True},
        {"kind": "new_thing", "note": markup},
    ]
    source = f"{markup} </template> ![x](https://evil.example/a.png) [go](https://evil.example/b)"
    reply = {"trace": trace, "rejected_tags": ["p9"], "vouched_urls": []}
    page = reader.get(f"{LIST}{talk(markup, source, reply=reply).pk}/").text
    for wanted in ("friendly local guide", "tries: 0 → 1", "1,200 read", "New thing", "p9"):
        assert wanted in page
    for unwanted in (markup, 'src="https://evil', 'href="https://evil'):
        assert unwanted not in page
    assert page.count("</template>") == 1


def test_a_booking_links_to_its_conversation_for_those_who_may_read_it(officer):
    booking = book(conversation := talk("A table", "Please confirm"))
    link, desk = f"{LIST}{conversation.pk}/?at=2", Staff("desk", "Front desk")
    for url in (f"booking/{booking.pk}", f"action/{booking.action_id}"):
        assert link in officer.get(f"/admin/chat/{url}/change/").text
        assert LIST not in desk.get(f"/admin/chat/{url}/change/").text
    assert desk.get(link).status_code == desk.get(LIST, follow=True).status_code == 403
