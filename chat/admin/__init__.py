from chat.accounts import admin as accounts
from chat.admin import actions, bookings, dashboard, inbox, login, playground, staff, transcripts
from chat.messaging.admin import channels, deliveries
from chat.notifications import admin as notifications

__all__ = [
    "accounts",
    "actions",
    "bookings",
    "channels",
    "dashboard",
    "deliveries",
    "inbox",
    "login",
    "notifications",
    "playground",
    "staff",
    "transcripts",
]
