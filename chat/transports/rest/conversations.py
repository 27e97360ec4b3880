from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from agents import database
from agents.builtin import DEFAULT_AGENT
from agents.models import Agent
from agents.prepared import Prepared
from agents.releases import as_published
from cards.documents import StrictSerializer
from chat import limits
from chat.errors import Refusal, RefusedError
from chat.models import Conversation
from chat.models.conversations import WEB, hashed
from chat.opening import Opening, open_conversation, variables_of
from chat.runs.runner import runner
from chat.runs.upkeep import upkeep
from chat.transports import schema
from chat.transports.http import address_of, bearer_token
from chat.transports.rest.base import ChatView
from chat.transports.schema import chat_call

_SHORTEST_VISITOR_TOKEN = 16


class OverridesSerializer(StrictSerializer):
    first_message = serializers.CharField(required=False, allow_blank=True, max_length=2000)
    language = serializers.ChoiceField(settings.LANGUAGES, required=False)


class NewConversationSerializer(serializers.Serializer):
    agent = serializers.SlugField(default=DEFAULT_AGENT, max_length=60)
    language = serializers.ChoiceField(
        settings.LANGUAGES, required=False, help_text="The visitor's, until they have written."
    )
    visitor = serializers.CharField(
        required=False,
        max_length=150,
        help_text="A random token that the browser keeps. With an API key, your id for the person.",
    )
    time_zone = serializers.CharField(
        default="", allow_blank=True, max_length=64, help_text="The visitor's, for daily updates."
    )
    variables = serializers.DictField(required=False)
    overrides = OverridesSerializer(required=False)
    speaks_first = serializers.BooleanField(
        default=True, help_text="False if you are about to send the visitor's first message."
    )


class ConversationsView(ChatView):
    @chat_call(
        "start_conversation",
        {201: schema.ConversationSerializer},
        auth=None,
        request=NewConversationSerializer,
    )
    def post(self, request: Request) -> Response:
        """Start a conversation. Its token is given only here."""
        form = NewConversationSerializer(data=request.data)
        form.is_valid(raise_exception=True)
        wanted, is_trusted = form.validated_data, self.has_api_key(request)
        if not is_trusted:
            limits.spend("address_conversations", address_of(request))
        agent = _live_agent.first(wanted["agent"])
        if agent is None:
            raise RefusedError(Refusal.NOT_FOUND, _("There is no such assistant."))
        opening = Opening(
            wanted.get("language", request.LANGUAGE_CODE),
            visitor=_visitor(wanted.get("visitor", ""), is_trusted=is_trusted),
            variables=wanted.get("variables", {}),
            overrides=wanted.get("overrides", {}),
            is_trusted=is_trusted,
            speaks_first=wanted["speaks_first"],
            time_zone=wanted["time_zone"],
        )
        conversation, token = database.write_in_turn(open_conversation, agent, opening)
        if opening.speaks_first and as_published(conversation.release_id).opens_with_scene:
            database.wait_for(self.greet, conversation)
        facts = {"id": conversation.id, "agent": agent.slug, "language": conversation.language}
        return Response(facts | {"token": token}, status.HTTP_201_CREATED)

    async def greet(self, conversation: Conversation) -> None:
        upkeep.start()
        await runner.greet(conversation.id)


@Prepared
def _live_agent(slug: str) -> QuerySet[Agent]:
    return Agent.objects.filter(slug=slug, live_release__isnull=False).defer("document")


def _visitor(given: str, *, is_trusted: bool) -> str:
    if not given:
        return ""
    if is_trusted:
        return f"api:{given}"
    if len(given) < _SHORTEST_VISITOR_TOKEN:
        why = f"visitor must be a random token of at least {_SHORTEST_VISITOR_TOKEN} characters."
        raise RefusedError(Refusal.VALIDATION, why)
    return f"{WEB}:{hashed(given)[:24]}"


class ConversationView(ChatView):
    @chat_call("get_conversation", {200: schema.ConversationFactsSerializer}, auth="ApiKey")
    def get(self, request: Request, conversation_id: str) -> Response:
        """A conversation's variables, without the secret ones."""
        if not self.has_api_key(request):
            raise RefusedError(Refusal.FORBIDDEN)
        conversation = Conversation.objects.filter(pk=conversation_id).first()
        if conversation is None:
            raise RefusedError(Refusal.NOT_FOUND, _("There is no such conversation."))
        release = as_published(conversation.release_id)
        facts = {
            name: getattr(conversation, name) for name in ("id", "channel", "visitor", "language")
        }
        variables = variables_of(conversation, release, conversation.state).own()
        return Response(facts | {"agent": release.current_slug(), "variables": variables})

    @chat_call("delete_conversation", {204: None})
    def delete(self, request: Request, conversation_id: str) -> Response:
        """Delete the conversation for good. Its bookings stay."""
        conversation = Conversation.objects.opened_by(conversation_id, bearer_token(request))
        database.wait_for(runner.erase, conversation)
        return Response(status=status.HTTP_204_NO_CONTENT)
