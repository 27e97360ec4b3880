"""A reply whose process dies, where nobody can press "Try again"."""

import pytest
from django.db import connection
from django.utils import timezone

from agents.tools import Effect
from chat.actions import answers, ledger
from chat.messaging import inbound
from chat.messaging.models import Delivery
from chat.models import Action, Message
from chat.runs import cues, leases
from tests.chat.messaging.rows import hear
from tests.standins.channels import create_channel

VISITOR = "text:text:1"


@pytest.fixture
def reply(db, gateway):
    create_channel("text", gateway.settings)
    hear(gateway, "1", "hello")
    inbound.take(VISITOR)
    return Message.objects.replies().get()


def interrupt(reply, **changes):
    died = {"status": "running", "lease_until": timezone.now()}
    Message.objects.filter(pk=reply.pk).update(**died, **changes)
    leases.expire(reply.pk)
    inbound.take(VISITOR)
    return list(Message.objects.unfinished().order_by("position"))


def action_of(reply, status):
    action = ledger.new_action(
        reply, Effect("order", "Order a plan", [], {}, {}), is_simulated=False
    )
    ledger.move(action, status)
    return action


def test_it_is_written_again_once_and_before_what_was_said_since(reply, gateway):
    hear(gateway, "1", "and this")
    [again] = interrupt(reply)
    assert (again.question, Delivery.objects.count()) == (reply.question, 0)

    [later] = interrupt(again)
    assert "interrupted" in Delivery.objects.get().part.text
    assert later.question.source == "and this"


def test_it_is_written_again_though_a_notice_has_come_after_it(reply):
    notice = cues.notify(reply.conversation_id, "Your plan is ready.")
    first, again = interrupt(reply)
    assert (first, again.question, Delivery.objects.count()) == (notice, reply.question, 0)


@pytest.mark.parametrize("cue", [{"kind": "intent", "intent": "news"}, {"kind": "notice"}])
def test_one_that_answers_no_question_is_written_again_too(reply, cue):
    [again] = interrupt(reply, question=None, cue=cue)
    assert (again.cue, Delivery.objects.count()) == (cue, 0)


def test_a_confirmation_is_taken_up_again_so_that_its_outcome_is_told(reply):
    cue = answers.decision(action_of(reply, Action.Status.DONE).id, "confirm")
    [again] = interrupt(reply, cue=cue, has_acted=True)
    assert again.cue == cue


def test_one_that_has_acted_is_not_repeated_and_the_person_is_told_what_was_done(reply):
    actions = [action_of(reply, status).id for status in ("done", "sending")]
    [notice] = interrupt(reply, has_acted=True, action_ids=actions)
    assert (notice.cue["text"], Delivery.objects.count()) == ("Done: Order a plan.", 0)


def test_an_interruption_between_two_reads_lets_no_later_message_overtake_it(reply, gateway):
    """On PostgreSQL, each statement of a transaction sees what others have just committed."""
    hear(gateway, "1", "and this")
    Message.objects.filter(pk=reply.pk).update(status="running", lease_until=timezone.now())
    statements = [""]

    def expire_once_arrivals_are_read(execute, sql, *arguments):
        statements.append(sql)
        if statements[-2].startswith('SELECT "chat_arrival"'):
            leases.expire(reply.pk)
        return execute(sql, *arguments)

    with connection.execute_wrapper(expire_once_arrivals_are_read):
        inbound.take(VISITOR)
    assert Message.objects.get(pk=reply.pk).status == "failed"
    inbound.take(VISITOR)
    assert Message.objects.unfinished().get().question == reply.question
