from chat.admin import actions, bookings, dashboard, login
from chat.messaging.admin import channels, deliveries

__all__ = ["actions", "bookings", "channels", "dashboard", "deliveries", "login"]
