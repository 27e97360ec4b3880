from agents.admin import cards

__all__ = ["cards"]
