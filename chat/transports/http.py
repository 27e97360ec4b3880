"""What the REST calls and the event stream share."""

from django.http import HttpRequest, JsonResponse

from chat import limits
from chat.errors import Refusal, RefusedError


def bearer_token(request: HttpRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def address_of(request: HttpRequest) -> str:
    return limits.client_address(
        request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", "")
    )


def refusal_response(error: RefusedError) -> JsonResponse:
    response = JsonResponse({"error": error.as_json()}, status=error.http_status)
    if error.retry_after:
        response["Retry-After"] = error.retry_after
    if error.kind == Refusal.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response
