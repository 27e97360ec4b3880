from datetime import timedelta

from django.utils import timezone

from chat.messaging.delivering import deliver
from chat.messaging.models import Channel, Contact
from chat.messaging.transcript import current_conversation, record
from chat.messaging.webhook import store
from chat.models import Role


def hear(platform, person, text):
    channel = Channel.objects.get()
    store(channel, channel.adapter.parse(platform.message(person, text)))


def staff_message(channel, person="1", text="Hello", silence=timedelta()):
    contact, _ = Contact.objects.get_or_create(
        pk=channel.visitor_for(person), channel=channel, person=person
    )
    contact.hear(timezone.now() - silence)
    message = record(current_conversation(contact), Role.STAFF, text, [])
    deliver(message)
    return contact
