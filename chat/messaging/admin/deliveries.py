"""The messages that did not reach a platform, with the reason and a way to try again."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _

from chat.messaging import outbox
from chat.messaging.models import Delivery


@admin.register(Delivery)
class DeliveryAdmin(admin.ModelAdmin):
    list_display_links = None
    list_filter = ["contact__channel"]
    list_select_related = ["contact__channel", "message"]
    ordering = ["-pk"]
    actions = ["send_again", "dismiss"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Delivery]:
        listed = (Delivery.Status.WAITING, *Delivery.NEEDS_STAFF)
        return super().get_queryset(request).filter(status__in=listed).exclude(reason="")

    def get_list_display(self, request: HttpRequest) -> Any:
        may_read = request.user.has_perm("chat.view_conversation")
        return [
            "created_at",
            "linked_recipient" if may_read else "recipient",
            "text",
            "status",
            "why",
        ]

    def get_urls(self) -> list[Any]:
        return [url for url in super().get_urls() if url.name == "chat_delivery_changelist"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return super().changelist_view(request, {"title": _("Unsent messages")})

    @admin.display(description=_("person"))
    def recipient(self, delivery: Delivery) -> str:
        return format_html("{}<br>{}", delivery.contact, delivery.contact.channel)

    @admin.display(description=_("person"))
    def linked_recipient(self, delivery: Delivery) -> str:
        url = reverse("admin:chat_conversation_change", args=[delivery.message.conversation_id])
        return format_html('<a href="{}">{}</a>', url, self.recipient(delivery))

    @admin.display(description=_("message"))
    def text(self, delivery: Delivery) -> str:
        return Truncator(delivery.part.text).chars(160)

    @admin.display(description=_("reason"))
    def why(self, delivery: Delivery) -> str:
        reason = delivery.get_reason_display()
        return format_html('{}<br><span class="quiet">{}</span>', reason, delivery.shown_detail)

    @admin.action(description=_("Send again"), permissions=["change"])
    def send_again(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        count = outbox.send_again(chosen)
        self.message_user(request, _("Put back in line: %d.") % count)

    @admin.action(description=_("Dismiss without sending"), permissions=["change"])
    def dismiss(self, request: HttpRequest, chosen: QuerySet[Delivery]) -> None:
        count = chosen.update(status=Delivery.Status.DISMISSED)
        self.message_user(request, _("Dismissed: %d.") % count)
