from chat.admin import actions, bookings, dashboard, login, playground, transcripts
from chat.messaging.admin import channels, deliveries

__all__ = [
    "actions",
    "bookings",
    "channels",
    "dashboard",
    "deliveries",
    "login",
    "playground",
    "transcripts",
]
