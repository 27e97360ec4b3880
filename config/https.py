"""HTTPS wherever it is to be had, and plain HTTP where it is not, such as on loopback."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.http.request import split_domain_port, validate_host

_LOOPBACK = [".localhost", "127.0.0.1", "[::1]"]


class HttpsMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        if request.is_secure():
            return self._get_response(request)
        host = split_domain_port(request.get_host())[0]
        if settings.PUBLIC_URL.startswith("https:") and not validate_host(host, _LOOPBACK):
            # A proxy that does not name the scheme may be passing on HTTPS, and would loop.
            if request.headers.get("X-Forwarded-Proto") == "http":
                return HttpResponsePermanentRedirect(settings.PUBLIC_URL + request.get_full_path())
            return self._get_response(request)
        response = self._get_response(request)
        for cookie in response.cookies.values():
            cookie["secure"] = ""  # or the browser would never send it back
        return response
