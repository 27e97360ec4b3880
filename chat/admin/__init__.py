from chat.admin import actions, bookings, dashboard

__all__ = ["actions", "bookings", "dashboard"]
