"""The parts of the OpenAPI schema that drf-spectacular cannot see for itself."""

from typing import Any

from drf_spectacular.openapi import AutoSchema


class KeyAwareSchema(AutoSchema):
    def get_auth(self) -> list[Any]:
        """API keys are checked by a permission, not by an authentication class."""
        checks = self.view.get_permissions()
        is_open = all(check.has_permission(self.view.request, self.view) for check in checks)
        return [] if is_open else [{"ApiKey": []}]


def add_event_stream(result: dict[str, Any], **_hook: Any) -> dict[str, Any]:
    """It is a plain Django view, since REST framework has no asynchronous ones."""
    text = {"type": "string"}
    result["paths"]["/api/conversations/{conversation_id}/events/"] = {
        "get": {
            "operationId": "events",
            "tags": ["chat"],
            "description": "The conversation's events, as server-sent events.",
            "security": [{"ConversationToken": []}],
            "parameters": [
                {"name": "conversation_id", "in": "path", "required": True, "schema": text},
                {"name": "Last-Event-ID", "in": "header", "schema": text},
            ],
            "responses": {
                "200": {"description": "", "content": {"text/event-stream": {"schema": text}}}
            },
        }
    }
    return result
