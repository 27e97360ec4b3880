"""A release, loaded once and ready to run."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from agents.models import Release
from agents.prompt import cards_section
from cards.allowlist import Allowlist
from cards.deck import Deck
from cards.design import Design
from cards.rendering import site_allowlist


@dataclass(frozen=True, slots=True)
class LoadedRelease:
    agent_id: int
    agent_slug: str
    prompt: str
    cards: Mapping[str, Design]
    allowlist: Allowlist

    def deck(self, language: str) -> Deck:
        return Deck(self.cards, self.allowlist, language)


@lru_cache(maxsize=256)
def load_release(release_id: int) -> LoadedRelease:
    release = Release.objects.select_related("agent").get(pk=release_id)
    versions = release.card_versions.select_related("template").order_by("template__key")
    cards = {version.template.key: version.design for version in versions}
    prompt = f"{release.design.prompt}\n\n{cards_section(cards)}"
    return LoadedRelease(release.agent_id, release.agent.slug, prompt, cards, site_allowlist())
