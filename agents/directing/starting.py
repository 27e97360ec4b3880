"""What the model is told and offered when a scene gives it the turn."""

import json
from collections.abc import Sequence
from typing import Any

from agents.design import AgentDesign
from agents.design.handlers import FREE_CHAT
from agents.design.scenes import Scene
from agents.placeholders import fill, in_prompt
from agents.scenes.interface import Begin
from agents.scenes.memory import Memory
from agents.tools import Tool, ToolContext, ToolError, ToolResult

_ASIDE = (
    "The visitor is partway through a guided step, which goes on after your reply. Answer only "
    "what they have just asked, briefly, and ask them nothing."
)


class SceneStarter:
    """The tool by which the model starts a scene, or leaves an open one."""

    def __init__(self, memory: Memory) -> None:
        self.begin: Begin | None = None
        spec = memory.script.start_spec(memory.scene)
        self.tools = [Tool(spec, self._run)] if spec else []

    def _run(self, arguments: dict[str, Any], context: ToolContext) -> ToolResult:
        names = self.tools[0].spec.parameters["properties"]["scene"]["enum"]
        if (name := str(arguments.get("scene"))) not in names:
            raise ToolError(f"scene must be one of: {', '.join(names)}.")
        values = arguments.get("values")
        self.begin = Begin(name, values if isinstance(values, dict) else {})
        return ToolResult({"status": "left" if name == FREE_CHAT else "started"})


def tools_for(design: AgentDesign, scene: Scene | None, tools: Sequence[Tool]) -> list[Tool]:
    if scene and scene.open and scene.tools:
        return [tool for tool in tools if tool.spec.name in scene.tools]
    return [tool for tool in tools if tool.spec.name not in design.scene_tools]


def brief(memory: Memory) -> str:
    if not (scene := memory.scene):
        return ""
    own = fill(scene.prompt, memory.scope(), in_prompt) if scene.open else _ASIDE
    given = json.dumps(memory.slots, ensure_ascii=False)
    return f"{own}\n\nWhat they have given so far (data): {given}" if memory.slots else own
