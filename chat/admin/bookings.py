from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from agents.tools.booking import in_words
from chat.actions import bookings
from chat.admin.decisions import DecisionAdmin
from chat.models import Booking

Status = Booking.Status


class AnswerForm(forms.Form):
    status = forms.ChoiceField(choices=[(s, s) for s in (Status.ACCEPTED, Status.DECLINED)])
    message = forms.CharField(max_length=500, required=False)


class WhenFilter(admin.SimpleListFilter):
    title = _("time")
    parameter_name = "when"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("today", _("Today")), ("coming", _("Still to come"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Booking]) -> QuerySet[Booking]:
        if self.value() == "today":
            midnight = timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)
            return queryset.filter(starts_at__gte=midnight, starts_at__lt=midnight + timedelta(1))
        return queryset.filter(starts_at__gte=timezone.now()) if self.value() else queryset


@admin.register(Booking)
class BookingAdmin(DecisionAdmin):
    page_template = "admin/chat/booking.html"
    list_display = ["reference", "status", "when", "place_name", "party_size", "name", "phone"]
    list_filter = ["status", WhenFilter]
    search_fields = ["=reference", "name", "phone", "place_name"]
    ordering = ["-pk"]
    actions = ["accept"]

    @admin.display(description=_("time"), ordering="starts_at")
    def when(self, booking: Booking) -> str:
        return in_words(booking.local_start, get_language() or settings.LANGUAGE_CODE)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(
            request, {"title": _("Bookings"), "sends_email": bool(settings.EMAIL_URL)}
        )

    def page_context(self, record: Booking) -> dict[str, Any]:
        return {"when": self.when(record)}

    def decide(self, request: HttpRequest, record: Booking) -> None:
        form = AnswerForm(request.POST)
        if form.is_valid():
            self._answer(request, record, **form.cleaned_data)
        else:
            self.message_user(request, _("Keep the message under 500 characters."), messages.ERROR)

    @admin.action(description=_("Accept the selected bookings"), permissions=["change"])
    def accept(self, request: HttpRequest, queryset: QuerySet[Booking]) -> None:
        for booking in queryset.filter(status=Status.PENDING):
            self._answer(request, booking, Status.ACCEPTED, "")

    def _answer(self, request: HttpRequest, booking: Booking, status: str, message: str) -> None:
        user: Any = request.user
        if not bookings.answer(booking.pk, status, message, user):
            changed = _("%s was cancelled or answered meanwhile. Nothing was changed.")
            self.message_user(request, changed % booking, messages.WARNING)
            return
        self.log_change(request, booking, str(Status(status).label))
        if booking.action and booking.action.conversation_id:
            self.message_user(request, _("%s: the visitor is told in the chat.") % booking)
        else:
            call = _("%s: the visitor has deleted the chat, so please call them.")
            self.message_user(request, call % booking, messages.WARNING)
