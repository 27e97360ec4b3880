"""A release, loaded once and ready to run."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import lru_cache
from zoneinfo import ZoneInfo

from django.conf import settings

from agents.design import AgentDesign
from agents.design.tools import HttpTool, ToolDesign, UpdateStateTool
from agents.links import urls_in
from agents.models import Agent, Release
from agents.prompt import cards_section
from cards.allowlist import Allowlist
from cards.deck import Deck
from cards.design import Design
from cards.rendering import site_allowlist
from places.search import Scope


@dataclass(frozen=True, slots=True)
class LoadedRelease:
    agent_id: int
    agent_slug: str
    design: AgentDesign
    cards: Mapping[str, Design]
    cards_prompt: str
    is_trial: bool  # its effects are simulated
    connection_ids: tuple[int | None, int | None]  # of its model and its backup
    urls: frozenset[str]  # all that staff wrote into it
    counts_turns: bool  # few agents do, and the others are spared a write for each reply

    @property
    def allowlist(self) -> Allowlist:
        return site_allowlist(self.design.allowlist)

    @property
    def scope(self) -> Scope:
        catalog = self.design.catalog
        return Scope(catalog.categories, catalog.areas, catalog.sources)

    @property
    def reaches_outside(self) -> bool:
        return any(_destination(tool) for tool in self.design.tools)

    def now(self) -> datetime:
        return datetime.now(ZoneInfo(self.design.time_zone or settings.TIME_ZONE))

    def deck(self, language: str) -> Deck:
        return Deck(self.cards, self.allowlist, language)


def load_release(release_id: int) -> LoadedRelease:
    """Without the hosts and outside tools that the agent's live release no longer has. Blocking."""
    release = _as_published(release_id)
    if release.is_trial or not (release.design.allowlist or release.reaches_outside):
        return release
    live_id = Agent.objects.values_list("live_release", flat=True).get(pk=release.agent_id)
    return release if live_id in (release_id, None) else _less_withdrawn(release_id, live_id)


@lru_cache(maxsize=256)
def _as_published(release_id: int) -> LoadedRelease:
    release = Release.objects.select_related("agent").get(pk=release_id)
    versions = release.card_versions.select_related("template").order_by("template__key")
    cards = {version.template.key: version.design for version in versions}
    written = json.dumps(release.document, ensure_ascii=False)
    return LoadedRelease(
        release.agent_id,
        release.agent.slug,
        release.design,
        cards,
        cards_section(cards),
        is_trial=release.number is None,
        connection_ids=(release.connection_id, release.backup_connection_id),
        urls=urls_in(written),
        counts_turns="system__agent_turns" in written,
    )


@lru_cache(maxsize=256)
def _less_withdrawn(release_id: int, live_id: int) -> LoadedRelease:
    release = _as_published(release_id)
    design, gone = release.design, withdrawn(release.design, _as_published(live_id).design)
    kept = {
        "allowlist": tuple(host for host in design.allowlist if host not in gone),
        "tools": tuple(tool for tool in design.tools if tool.name not in gone),
    }
    return replace(release, design=design.model_copy(update=kept))


def withdrawn(old: AgentDesign, live: AgentDesign) -> list[str]:
    """The hosts and outside tools that conversations on `old` lose while `live` is live."""
    destinations = {None, *map(_destination, live.tools)}
    tools = [tool.name for tool in old.tools if _destination(tool) not in destinations]
    return tools + [host for host in old.allowlist if host not in live.allowlist]


def _destination(tool: ToolDesign) -> tuple[str, str] | None:
    if isinstance(tool, UpdateStateTool):
        return None
    return tool.name, tool.host if isinstance(tool, HttpTool) else ""


def forget_releases() -> None:
    """For when the database has been replaced, and its ids mean other releases."""
    _as_published.cache_clear()
    _less_withdrawn.cache_clear()
