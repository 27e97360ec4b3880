from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext_lazy as _
from rest_framework import exceptions, serializers, status
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from agents.builtin import DEFAULT_AGENT
from agents.models import Agent
from chat import limits
from chat.errors import Refusal, RefusedError
from chat.models import Conversation
from chat.presentation import present
from chat.requests import MAX_FRAME_BYTES, ReplyRequest
from chat.runs.runner import runner
from chat.runs.upkeep import upkeep
from chat.transports import schema
from chat.transports.http import address_of, bearer_token, refusal_response
from chat.transports.schema import chat_call

MESSAGES_A_PAGE = 50


class NewConversationSerializer(serializers.Serializer):
    agent = serializers.SlugField(default=DEFAULT_AGENT, max_length=60)
    language = serializers.ChoiceField(settings.LANGUAGES, required=False)


class PageSerializer(serializers.Serializer):
    before = serializers.IntegerField(default=2**31 - 1, min_value=1, max_value=2**31 - 1)


class ChatView(APIView):
    """Open to anyone, since a conversation's token is its only key. No cookie is read."""

    permission_classes = [AllowAny]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if len(request.body) > MAX_FRAME_BYTES:
            raise RequestDataTooBig

    def finalize_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().finalize_response(*args, **kwargs)
        add_never_cache_headers(response)
        return response

    def handle_exception(self, exc: Exception) -> Any:
        if isinstance(exc, RequestDataTooBig):
            exc = RefusedError(Refusal.VALIDATION, _("This request is too large."))
        elif isinstance(exc, exceptions.ParseError | RecursionError):
            exc = RefusedError(Refusal.PROTOCOL, "The body must be JSON.")
        elif isinstance(exc, exceptions.ValidationError) and isinstance(exc.detail, dict):
            problems = [f"{field}: {' '.join(map(str, why))}" for field, why in exc.detail.items()]
            exc = RefusedError(Refusal.VALIDATION, " ".join(problems))
        elif isinstance(exc, exceptions.APIException):
            response = refusal_response(RefusedError(Refusal.PROTOCOL, str(exc.detail)))
            response.status_code = exc.status_code
            return response
        if isinstance(exc, RefusedError):
            return refusal_response(exc)
        return super().handle_exception(exc)


class ConversationsView(ChatView):
    @chat_call(
        "start_conversation",
        {201: schema.ConversationSerializer},
        token=False,
        request=NewConversationSerializer,
    )
    def post(self, request: Request) -> Response:
        """Start a conversation. Its token is given only here."""
        wanted = NewConversationSerializer(data=request.data)
        wanted.is_valid(raise_exception=True)
        limits.spend("address_conversations", address_of(request))
        agents = Agent.objects.filter(slug=wanted.validated_data["agent"])
        agent = agents.exclude(live_release=None).first()
        if agent is None:
            raise RefusedError(Refusal.NOT_FOUND, _("There is no such assistant."))
        language = wanted.validated_data.get("language", request.LANGUAGE_CODE)
        conversation, token = Conversation.objects.start(agent, language)
        return Response(
            {"id": conversation.id, "token": token, "agent": agent.slug, "language": language},
            status.HTTP_201_CREATED,
        )


class InConversationView(ChatView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.conversation = Conversation.objects.opened_by(
            kwargs["conversation_id"], bearer_token(request)
        )
        translation.activate(self.conversation.language)


class MessagesView(InConversationView):
    @chat_call("list_messages", {200: schema.MessagePageSerializer}, parameters=[PageSerializer])
    def get(self, request: Request, conversation_id: str) -> Response:
        """The latest page of messages, oldest first."""
        page = PageSerializer(data=request.query_params)
        page.is_valid(raise_exception=True)
        messages = self.conversation.messages.current().select_related("question")
        messages = messages.filter(position__lt=page.validated_data["before"])
        latest = list(messages.order_by("-position")[:MESSAGES_A_PAGE])[::-1]
        has_earlier = latest and latest[0].position > 1
        return Response(
            {
                "results": present(self.conversation, latest),
                "previous": f"{request.path}?before={latest[0].position}" if has_earlier else None,
            }
        )

    @chat_call(
        "send_message",
        {200: schema.MessageSerializer, 202: schema.MessageSerializer},
        request=schema.SendSerializer,
    )
    def post(self, request: Request, conversation_id: str) -> Response:
        """Ask for a reply. A repeated `request_id` gives the same one, with 200."""
        wanted = ReplyRequest.parse(request.data)
        reply, is_new = async_to_sync(self.submit)(wanted, address_of(request))
        return Response(reply, status.HTTP_202_ACCEPTED if is_new else status.HTTP_200_OK)

    async def submit(self, request: ReplyRequest, address: str) -> tuple[dict, bool]:
        upkeep.start()
        return await runner.submit(self.conversation, request, address)


class MessageView(InConversationView):
    @chat_call("get_message", {200: schema.MessageSerializer})
    def get(self, request: Request, conversation_id: str, message_id: str) -> Response:
        """One message."""
        message = (
            self.conversation.messages.select_related("question").filter(pk=message_id).first()
        )
        if message is None:
            raise RefusedError(Refusal.NOT_FOUND)
        return Response(present(self.conversation, [message])[0])


class CancelView(InConversationView):
    @chat_call("stop_reply", {200: schema.MessageSerializer}, request=None)
    def post(self, request: Request, conversation_id: str, message_id: str) -> Response:
        """Stop a reply. One that has ended does not change."""
        return Response(async_to_sync(runner.stop)(self.conversation, message_id))
