from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from agents.releases import LoadedRelease
from agents.variables import State, Variables
from chat.transcripts.traces import written


@dataclass(frozen=True, slots=True)
class Standing:
    """Where a conversation is between two turns."""

    variables: dict[str, Any]  # without the secret ones
    scene: str
    slots: dict[str, Any]  # those that are filled
    empty_slots: list[str]
    session: dict[str, Any]

    @classmethod
    def of(cls, release: LoadedRelease, state: State) -> "Standing":
        scenes = state.get("scenes", {})
        visit = scenes.get("visit", {})
        scene, states = release.design.scene(visit.get("name")), visit.get("slots", {}).items()
        filled = {name: slot["value"] for name, slot in states if slot["status"] == "FILLED"}
        return cls(
            Variables(release.design.variables_by_name, state).own(),
            scene.name if scene else "",
            filled,
            [slot.name for slot in scene.slots if slot.name not in filled] if scene else [],
            scenes.get("params", {}),
        )

    def in_words(self) -> list[tuple[str, list[str]]]:
        groups = {
            _("Scene"): [self.scene] if self.scene else [],
            _("Slots"): [*_listed(self.slots), *(f"{name} = ?" for name in self.empty_slots)],
            _("Variables"): _listed(self.variables | self.session),
        }
        return [(title, rows) for title, rows in groups.items() if rows]


def _listed(values: dict[str, Any]) -> list[str]:
    return [f"{name} = {written(value)}" for name, value in values.items()]
