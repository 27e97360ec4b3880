from chat.admin import actions, bookings, dashboard, inbox, login, playground, transcripts
from chat.messaging.admin import channels, deliveries

__all__ = [
    "actions",
    "bookings",
    "channels",
    "dashboard",
    "deliveries",
    "inbox",
    "login",
    "playground",
    "transcripts",
]
