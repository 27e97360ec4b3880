from typing import Any
from urllib.parse import ParseResult

from channels.routing import URLRouter
from channels.security.websocket import OriginValidator, WebsocketDenier
from django.conf import settings
from django.urls import path, re_path

from chat.transports.websocket import ConversationConsumer


class OwnOriginOrNone(OriginValidator):
    """Browsers must be on one of our hosts. Other clients send no origin, and have the token."""

    def valid_origin(self, parsed_origin: ParseResult | None) -> bool:
        return parsed_origin is None or super().valid_origin(parsed_origin)


# Typed loosely, as Django's stubs expect views here.
_conversation: Any = ConversationConsumer.as_asgi()
_denier: Any = WebsocketDenier.as_asgi()
_routes: Any = [
    path("ws/conversations/<slug:conversation_id>/", _conversation),
    re_path("", _denier),
]

websocket_application = OwnOriginOrNone(URLRouter(_routes), settings.ALLOWED_HOSTS)
