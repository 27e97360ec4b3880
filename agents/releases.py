"""A release, loaded once and ready to run."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache, partial

from agents.models import Release
from cards.allowlist import Allowlist
from cards.builtin import PLACE_CARD
from cards.models import CardVersion
from cards.rendering import draw, site_allowlist
from cards.reply import PlaceCard
from places.models import Place


@dataclass(frozen=True, slots=True)
class LoadedRelease:
    agent_id: int
    agent_slug: str
    prompt: str
    cards: Mapping[str, CardVersion]
    allowlist: Allowlist

    def place_cards(self, places: Iterable[Place], language: str) -> dict[str, PlaceCard]:
        """Cards that draw themselves when first shown, with no query."""

        def draw_place(place: Place, tab: str) -> str:
            return draw(self.cards[PLACE_CARD], tab, {"place": place}, self.allowlist, language)

        return {
            place.pk: PlaceCard(
                place.pk,
                place.name_in(language),
                place.get_absolute_url(),
                cache(partial(draw_place, place)),
            )
            for place in places
        }


@lru_cache(maxsize=256)
def load_release(release_id: int) -> LoadedRelease:
    release = Release.objects.select_related("agent").get(pk=release_id)
    versions = release.card_versions.select_related("template")
    return LoadedRelease(
        release.agent_id,
        release.agent.slug,
        release.prompt,
        {version.template.key: version for version in versions},
        site_allowlist(),
    )
