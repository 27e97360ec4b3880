from typing import Any

from django.contrib import admin, messages
from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from agents.tools import Outcome
from chat.actions import ledger
from chat.admin.decisions import DecisionAdmin
from chat.models import Action

Status = Action.Status
_SENT = (Status.UNKNOWN, Status.SENDING, Status.DONE, Status.FAILED)


class StatusFilter(admin.SimpleListFilter):
    title = _("status")
    parameter_name = "status"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [(status.value, status.label) for status in _SENT]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Action]) -> QuerySet[Action]:
        return queryset.filter(status=self.value()) if self.value() in _SENT else queryset


@admin.register(Action)
class ActionAdmin(DecisionAdmin):
    """Those that were sent. Any whose outcome is unknown come first, for staff to settle."""

    page_template = "admin/chat/action.html"
    list_display = ["what", "status", "created_at", "detail", "id"]
    list_filter = [StatusFilter]
    search_fields = ["=id", "=tool"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return [Case(When(status=Status.UNKNOWN, then=0), default=1), "-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Action]:
        return super().get_queryset(request).filter(status__in=_SENT, is_simulated=False)

    @admin.display(description=_("Title"))
    def what(self, action: Action) -> str:
        return str(action)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return super().changelist_view(request, {"title": _("Actions that were sent")})

    def decide(self, request: HttpRequest, record: Action) -> None:
        status = request.POST.get("status", "")
        outcome = Outcome(status, _("Settled by %s.") % request.user)
        if status in (Status.DONE, Status.FAILED) and ledger.settle(
            record.pk, outcome, tell=True, only_from=Status.UNKNOWN
        ):
            self.log_change(request, record, str(Status(status).label))
            self.message_user(request, _("%s: the visitor is told in the chat.") % record)
        else:
            self.message_user(request, _("It had already been settled."), messages.WARNING)
