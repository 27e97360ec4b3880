"""A design's intents and types, made ready for understanding. One serves a whole release."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from agents.design.agent import AgentDesign
from agents.design.handlers import FREE_CHAT
from agents.design.intents import PLACE, IntentDesign, TypeDesign
from agents.design.scenes import Scene
from agents.llm.interface import ToolSpec
from agents.understanding import (
    BUILT_IN,
    Context,
    Found,
    FreeText,
    Intent,
    Patterns,
    Synonyms,
    ValueType,
)

START_TOOL = "start_scene"
_START = (
    "Hand the conversation to a guided scene, which asks the visitor for whatever is missing. Pass "
    "only values that they have stated, and write nothing yourself. Start one when:"
)

# What webhooks have put in place of types: {"replaces": bool, "entries": {value: synonyms}}.
Overrides = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class PlaceContext(Context):
    places: Sequence[Found] | None = field(default=None, kw_only=True)


class PlacesNeededError(Exception):
    """The catalog is searched only for a message in which a place could matter."""


class PlaceType:
    """A value is {"id", "name", "categories", "buttons"}. Only the host can find or check one."""

    hint = "the id of a place, or else its name"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        if not isinstance(context, PlaceContext) or context.places is None:
            raise PlacesNeededError
        return list(context.places)

    def check(self, value: Any, context: Context) -> Any:
        raise ValueError(_("This is not a place in the catalog."))

    def show(self, value: Any, language: str) -> str:
        return str(value["name"])


_BUILT_IN: Mapping[str, ValueType] = {**BUILT_IN, PLACE: PlaceType()}


class Script:
    def __init__(self, design: AgentDesign) -> None:
        off = {scene.name for scene in design.scenes if not scene.enabled}
        in_use = {
            "scenes": tuple(scene for scene in design.scenes if scene.enabled),
            "handlers": tuple(handler for handler in design.handlers if handler.go_to not in off),
        }
        self.design = design.model_copy(update=in_use)
        self.global_intents = frozenset(handler.intent for handler in self.design.handlers)
        self.intents = {intent.name: intent for intent in design.intents}
        self.types = {kind.name: kind for kind in design.types}
        self._ready_types: dict[str, ValueType] = {}
        self._ready_intents: dict[str, Intent] = {}
        self._start_specs: dict[str, ToolSpec | None] = {}

    def type(self, name: str, overrides: Overrides) -> ValueType:
        if name not in self.types:
            return _BUILT_IN[name]
        if name in overrides:
            return _ready(self.types[name], overrides[name])
        if name not in self._ready_types:
            self._ready_types[name] = _ready(self.types[name], {})
        return self._ready_types[name]

    def matchers(self, names: Iterable[str], overrides: Overrides) -> list[Intent]:
        """For those of the names that are the agent's own intents."""
        known = (self.intents[name] for name in dict.fromkeys(names) if name in self.intents)
        return [self._matcher(intent, overrides) for intent in known]

    def parameters(self, intent: str, overrides: Overrides) -> dict[str, ValueType]:
        declared = self.intents[intent].parameters if intent in self.intents else ()
        return {parameter.name: self.type(parameter.type, overrides) for parameter in declared}

    def place_parameter(self, intent: str) -> str | None:
        kinds = self.parameters(intent, {})
        return next((name for name, kind in kinds.items() if isinstance(kind, PlaceType)), None)

    def start_spec(self, active: Scene | None) -> ToolSpec | None:
        """The tool by which the model starts another scene, if there is one to start."""
        name = active.name if active else FREE_CHAT
        if name not in self._start_specs:
            self._start_specs[name] = self._start_spec(active)
        return self._start_specs[name]

    def _start_spec(self, active: Scene | None) -> ToolSpec | None:
        scenes = [s for s in self.design.scenes if s.description and s is not active]
        uses = {scene.name: scene.description for scene in scenes}
        if active and active.open:
            uses[FREE_CHAT] = "The visitor is done with the present subject."
        if not uses:
            return None
        properties: dict[str, Any] = {"scene": {"type": "string", "enum": list(uses)}}
        slots = {
            slot.name: {"type": "string", "description": self.type(slot.type, {}).hint}
            for scene in scenes
            for slot in scene.slots
            if not slot.is_flow
        }
        if slots:
            properties["values"] = {"type": "object", "properties": slots}
        description = _START + "".join(f"\n- {name}: {use}" for name, use in uses.items())
        schema = {"type": "object", "properties": properties, "required": ["scene"]}
        return ToolSpec(START_TOOL, description, schema)

    def _matcher(self, intent: IntentDesign, overrides: Overrides) -> Intent:
        name = intent.name
        if any(parameter.type in overrides for parameter in intent.parameters):
            return Intent(name, intent.phrases, self.parameters(name, overrides))
        if name not in self._ready_intents:
            self._ready_intents[name] = Intent(name, intent.phrases, self.parameters(name, {}))
        return self._ready_intents[name]


def _ready(design: TypeDesign, override: Mapping[str, Any]) -> ValueType:
    if design.kind == "text":
        return FreeText(design.exclusions)
    if design.kind == "patterns":
        return Patterns(design.patterns, design.exclusions)
    own = () if override.get("replaces") else design.entries
    entries = {entry.name: entry.synonyms for entry in own}
    for value, synonyms in override.get("entries", {}).items():
        entries[value] = (*entries.get(value, ()), *synonyms)
    return Synonyms(
        entries,
        fuzzy=design.fuzzy,
        accepts_unknown=design.accepts_unknown,
        exclusions=design.exclusions,
    )
