from agents.models.agents import Agent, Release, ReleaseCard
from agents.models.credentials import Connection, Secret

__all__ = ["Agent", "Connection", "Release", "ReleaseCard", "Secret"]
