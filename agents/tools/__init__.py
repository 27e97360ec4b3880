"""What a model can call.

A tool only reads and checks. Where it would reach outside, it returns an `Effect` that says what
is to be sent, and the turn decides when, and whether the visitor is asked first.
"""

from agents.design import AgentDesign
from agents.design.tools import BookingTool, HttpTool, ToolDesign, UpdateStateTool
from agents.tools.base import Tool, ToolContext, ToolError, ToolResult, call_of, call_tool
from agents.tools.booking import booking_tool
from agents.tools.effects import Effect, Outcome
from agents.tools.http import http_tool
from agents.tools.places import place_tools
from agents.tools.staff import CALL_STAFF
from agents.tools.state import update_tool
from places.search import Scope

__all__ = [
    "Effect",
    "Outcome",
    "Tool",
    "ToolContext",
    "ToolError",
    "ToolResult",
    "call_of",
    "call_tool",
    "tools_of",
]


def tools_of(design: AgentDesign, scope: Scope) -> list[Tool]:
    """Blocking."""
    catalog = place_tools(scope) if design.catalog.enabled else []
    staff = [CALL_STAFF] if design.handoff.enabled else []
    return [*catalog, *(_build(tool, scope) for tool in design.tools), *staff]


def _build(tool: ToolDesign, scope: Scope) -> Tool:
    match tool:
        case UpdateStateTool():
            return update_tool(tool)
        case HttpTool():
            return http_tool(tool)
        case BookingTool():
            return booking_tool(tool, scope)
