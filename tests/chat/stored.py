"""Conversations and bookings put straight into the database."""

from dataclasses import asdict
from datetime import timedelta

from django.utils import timezone

from agents.models import Agent
from agents.tools import Effect
from chat.models import Action, Booking, Conversation, Message, Role
from chat.states import Status
from chat.transcripts import search


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def talk(*texts, age=0, reply=None, **fields):
    """The visitor and the agent take turns. `reply` has fields for the last message."""
    agent = Agent.objects.get(slug="guide")
    conversation, _token = Conversation.objects.start(
        agent, "en", created_at=days_ago(age), **fields
    )
    messages = []
    for number, text in enumerate(texts):
        role, question = (Role.ASSISTANT, messages[-1]) if number % 2 else (Role.USER, None)
        facts = {"source": text, "question": question, "created_at": days_ago(age)}
        messages.append(conversation.next_message(role, Status.COMPLETED, **facts))
    for name, value in (reply or {}).items():
        setattr(messages[-1], name, value)
    Message.objects.bulk_create(messages)
    conversation.save()
    return conversation


def act(conversation, status="done", age=0):
    return Action.objects.create(
        conversation=conversation,
        visitor=conversation.visitor,
        message_id=conversation.messages.latest("position").pk,
        tool="book_table",
        description=asdict(
            Effect(tool="book_table", title="A table", arguments={}, request={}, rows=[])
        ),
        status=status,
        created_at=days_ago(age),
        deadline=days_ago(age),
    )


def book(conversation, age=-1, phone="0901234567"):
    facts = {"place_name": "Phở Hòa", "time_zone": "UTC", "party_size": 2, "name": "Lan"}
    return Booking.objects.create(
        action=act(conversation),
        visitor=conversation.visitor,
        starts_at=days_ago(age),
        phone=phone,
        **facts,
    )


def index():
    while entries := search.entries_due():
        search.store(entries)
