"""Gives a webhook's author the key that checks Placard's signature."""

from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from agents.scenes.signing import public_key
from chat.transports.rest.base import ChatView
from chat.transports.schema import chat_call


class WebhookKeySerializer(serializers.Serializer):
    public_key = serializers.CharField(help_text="Ed25519: whpk_, and then base64.")


class WebhookKeyView(ChatView):
    @chat_call("get_webhook_key", {200: WebhookKeySerializer}, auth=None)
    def get(self, request: Request) -> Response:
        """The public key for the signature on a scene's calls to a webhook."""
        return Response({"public_key": public_key()})
