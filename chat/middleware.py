import logging

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from chat.errors import OUTAGE, RefusedError
from chat.transports.http import refusal_response

logger = logging.getLogger(__name__)


class DatabaseOutageMiddleware(MiddlewareMixin):
    """Says "try again shortly", not "server error", while the database is away."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if not isinstance(exception, OUTAGE):
            return None
        logger.error("The database failed: %s", exception)
        if request.path.startswith("/api/"):
            return refusal_response(RefusedError.outage())
        return HttpResponse(render_to_string("500.html"), status=503, headers={"Retry-After": "2"})
