"""`call_staff`: the model's way to hand a conversation to a person."""

from agents.llm.interface import ToolSpec
from agents.tools.base import Tool, ToolResult, object_schema

_DESCRIPTION = (
    "Ask a member of staff to take over this chat. Call it when the visitor asks for a person, "
    "or agrees to your offer of one. The visitor is then told what happens next, so say nothing "
    "about it yourself."
)

CALL_STAFF = Tool(
    ToolSpec("call_staff", _DESCRIPTION, object_schema({}, ())),
    lambda arguments, context: ToolResult({"status": "requested"}, calls_staff=True),
)
