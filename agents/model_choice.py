"""Which model answers for a release."""

from django.conf import settings

from agents.design import AgentDesign
from agents.design.agent import DEFAULT_MODEL, GUIDE
from agents.guide import Guide
from agents.llm.fallback import Fallback
from agents.llm.interface import Model
from agents.llm.openai import OpenAICompatibleModel
from agents.models import Connection
from agents.releases import LoadedRelease


def is_rule_based(design: AgentDesign) -> bool:
    return _is_guide(design.model)


def model_of(release: LoadedRelease) -> Model:
    """For one turn, so that a changed connection applies at once. Blocking."""
    first_id, backup_id = release.connection_ids
    first = _model(release.design.model, first_id)
    backup = release.design.backup_model
    return Fallback(first, _model(backup, backup_id)) if backup else first


def _is_guide(name: str) -> bool:
    return name == GUIDE or (name == DEFAULT_MODEL and not settings.LLM_BASE_URL)


def _model(name: str, connection_id: int | None) -> Model:
    if connection_id:
        return Connection.objects.get(pk=connection_id).as_model()
    if _is_guide(name):
        return Guide()
    return OpenAICompatibleModel(
        settings.LLM_BASE_URL,
        settings.LLM_API_KEY,
        settings.LLM_MODEL,
        max_output_tokens=settings.LLM_MAX_TOKENS,
        idle_timeout=settings.LLM_IDLE_SECONDS,
    )
