"""How an agent's scenes lead to one another, as far as the design tells. Webhooks can add more."""

from collections.abc import Iterator
from dataclasses import dataclass

from agents.design.agent import AgentDesign
from agents.design.handlers import FREE_CHAT, Handler
from agents.design.parts import Path


@dataclass(frozen=True, slots=True)
class Transition:
    source: str  # a scene, or FREE_CHAT for a global intent and for the model
    target: str  # a scene, FREE_CHAT or END
    path: Path  # of the handler, or of the description by which the model starts the scene
    handler: Handler | None  # None for the model


def handlers_of(design: AgentDesign) -> Iterator[tuple[str, Path, Handler]]:
    """Every handler, after the name of its scene."""
    for index, handler in enumerate(design.handlers):
        yield FREE_CHAT, ("handlers", index), handler
    for index, scene in enumerate(design.scenes):
        for path, part in scene.parts(("scenes", index)):
            if isinstance(part, Handler):
                yield scene.name, path, part


def transitions(design: AgentDesign) -> list[Transition]:
    by_handlers = [
        Transition(source, handler.go_to, path, handler)
        for source, path, handler in handlers_of(design)
        if handler.go_to
    ]
    by_model = [
        Transition(FREE_CHAT, scene.name, ("scenes", index, "description"), None)
        for index, scene in enumerate(design.scenes)
        if scene.description
    ]
    return by_handlers + by_model


def unreachable(design: AgentDesign) -> list[str]:
    """The scenes that only a webhook could lead to."""
    moves = transitions(design)
    reached = {FREE_CHAT}
    while found := {move.target for move in moves if move.source in reached} - reached:
        reached |= found
    return [scene.name for scene in design.scenes if scene.name not in reached]
