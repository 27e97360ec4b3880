"""The real settings, for a server that waits only two seconds for a silent model."""

from functools import partial

from agents.llm import openai
from config.settings import *  # noqa: F403

openai.OpenAICompatibleModel = partial(openai.OpenAICompatibleModel, idle_timeout=2)
