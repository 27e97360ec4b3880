from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from chat.errors import Refusal, RefusedError
from chat.models import Conversation
from chat.requests import MAX_FRAME_BYTES
from chat.transports.http import bearer_token, refusal_response


class ChatView(APIView):
    """Open to anyone, since a conversation's token is its only key. No cookie is read."""

    permission_classes = [AllowAny]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if len(request.body) > MAX_FRAME_BYTES:
            raise RequestDataTooBig

    def has_api_key(self, request: Request) -> bool:
        """One that does not work is refused, so that its sender is not taken for a stranger."""
        if not request.headers.get("Authorization", "").lower().startswith("api-key"):
            return False
        if not all(check().has_permission(request, self) for check in APIView.permission_classes):
            raise RefusedError(Refusal.FORBIDDEN)
        return True

    def finalize_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(*args, **kwargs)
        add_never_cache_headers(response)
        return response

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, RequestDataTooBig):
            exc = RefusedError(Refusal.VALIDATION, _("This request is too large."))
        elif isinstance(exc, exceptions.ParseError | RecursionError):
            exc = RefusedError(Refusal.PROTOCOL, "The body must be JSON.")
        elif isinstance(exc, exceptions.ValidationError):
            exc = RefusedError(Refusal.VALIDATION, _in_words(exc.detail))
        elif isinstance(exc, exceptions.APIException):
            response = refusal_response(RefusedError(Refusal.PROTOCOL, str(exc.detail)))
            response.status_code = exc.status_code
            return response
        if isinstance(exc, RefusedError):
            return refusal_response(exc)
        return super().handle_exception(exc)


def _in_words(problems: Any) -> str:
    if isinstance(problems, dict):
        return " ".join(f"{field}: {_in_words(why)}" for field, why in problems.items())
    return " ".join(map(str, problems))


class InConversationView(ChatView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.conversation = Conversation.objects.opened_by(
            kwargs["conversation_id"], bearer_token(request)
        )
        translation.activate(self.conversation.language)
