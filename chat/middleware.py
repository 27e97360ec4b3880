import logging
import re
import time
from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from chat import logs
from chat.errors import OUTAGE, RefusedError
from chat.transports.http import refusal_response
from places.ids import random_id

logger = logging.getLogger(__name__)

_REQUEST_ID = re.compile(r"[\w-]{1,64}", re.ASCII)


def routine(response: HttpResponse) -> HttpResponse:
    """Mark the answer to a page's poll, which would fill the log."""
    response.is_routine = True  # type: ignore[attr-defined]
    return response


class RequestLogMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        given = _REQUEST_ID.fullmatch(request.headers.get("X-Request-ID", ""))
        request_id, began = given[0] if given else random_id(16), time.monotonic()
        logs.tag(http_request=request_id)
        response = self._get_response(request)
        response["X-Request-ID"] = request_id
        facts = {
            "method": request.method,
            # Not the path or query, which can hold a search or a one-time code.
            "route": request.resolver_match and request.resolver_match.route,
            "status": response.status_code,
            "ms": round((time.monotonic() - began) * 1000),
        }
        is_routine = getattr(response, "is_routine", False)
        logger.log(logging.DEBUG if is_routine else logging.INFO, "Request", extra={"facts": facts})
        return response


class DatabaseOutageMiddleware:
    """Says "try again shortly", not "server error", while the database is away."""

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
