import logging
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from chat.errors import OUTAGE, RefusedError
from chat.transports.http import refusal_response

logger = logging.getLogger(__name__)


class DatabaseOutageMiddleware:
    """Says "try again shortly", not "server error", while the database is away.

    It is synchronous and comes last, so Django runs the middleware around it in one thread hop,
    not in two for each.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self._get_response(request)

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OUTAGE):
            return None
        logger.error("The database failed: %s", exception)
        if request.path.startswith("/api/"):
            return refusal_response(RefusedError.outage())
        return HttpResponse(render_to_string("500.html"), status=503, headers={"Retry-After": "2"})
