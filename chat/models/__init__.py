from chat.accounts.models import LinkedAccount, SignIn, SignInProvider
from chat.messaging.models import Channel, MessageAttachment
from chat.models.actions import Action, Booking
from chat.models.alerts import Alert
from chat.models.conversations import Conversation, Message, Role
from chat.models.handoffs import Handoff
from chat.models.search import MessageWords
from chat.models.storage import Storage
from chat.models.tallies import Tally
from chat.notifications.models import Browser, Notification, Push, Subscription

__all__ = [
    "Action",
    "Alert",
    "Booking",
    "Browser",
    "Channel",
    "Conversation",
    "Handoff",
    "LinkedAccount",
    "Message",
    "MessageAttachment",
    "MessageWords",
    "Notification",
    "Push",
    "Role",
    "SignIn",
    "SignInProvider",
    "Storage",
    "Subscription",
    "Tally",
]
