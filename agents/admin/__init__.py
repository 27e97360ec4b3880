from agents.admin import cards, credentials
from agents.admin.agents import AgentAdmin
from agents.admin.base import Link, url_of

__all__ = ["AgentAdmin", "Link", "cards", "credentials", "url_of"]
