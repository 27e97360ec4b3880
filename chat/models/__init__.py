from chat.messaging.models import Channel, MessageAttachment
from chat.models.actions import Action, Booking
from chat.models.alerts import Alert
from chat.models.conversations import Conversation, Message, Role
from chat.models.handoffs import Handoff
from chat.models.search import MessageWords
from chat.models.storage import Storage
from chat.models.tallies import Tally

__all__ = [
    "Action",
    "Alert",
    "Booking",
    "Channel",
    "Conversation",
    "Handoff",
    "Message",
    "MessageAttachment",
    "MessageWords",
    "Role",
    "Storage",
    "Tally",
]
