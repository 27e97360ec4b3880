from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from chat.runs.runner import runner


@never_cache
@require_safe
def alive(request: HttpRequest) -> HttpResponse:
    """Not tied to the database: a restart would not bring that back, and would end replies."""
    return HttpResponse("ok\n", "text/plain")


@never_cache
@require_safe
def ready(request: HttpRequest) -> HttpResponse:
    if runner.is_draining:
        return HttpResponse("shutting down\n", "text/plain", status=503)
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok\n", "text/plain")
