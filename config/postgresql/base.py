"""Django's backend, with another health check for pooled connections.

The pool's own takes a round trip, and sleeps longer after each dead connection that it meets. Once
PostgreSQL had restarted, requests would time out on those.
"""

from selectors import EVENT_READ, DefaultSelector
from typing import Any

from django.db.backends.postgresql import base
from psycopg import Connection


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Connection:
        connection = super().get_new_connection(conn_params)
        while self.pool and _is_lost(connection):
            connection.close()
            self.pool.putconn(connection)  # which opens another in its place
            connection = super().get_new_connection(conn_params)
        return connection


def _is_lost(idle: Connection) -> bool:
    """It has something to read only if the server has hung up, or keepalives went unanswered."""
    with DefaultSelector() as selector:
        selector.register(idle, EVENT_READ)
        return bool(selector.select(timeout=0))
