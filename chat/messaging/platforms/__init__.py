"""One module for each platform. A new one is listed here, and nothing else changes."""

from chat.messaging.interface import Adapter
from chat.messaging.platforms.messenger import Messenger
from chat.messaging.platforms.plain import PlainText
from chat.messaging.platforms.zalo import Zalo

ADAPTERS: dict[str, type[Adapter]] = {a.kind: a for a in (Zalo, Messenger, PlainText)}
