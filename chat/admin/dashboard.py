from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _

from chat.metrics.charts import charts
from chat.metrics.totals import Totals
from chat.models import Message, Tally
from chat.states import Status

_PERIODS = (7, 30, 90)


@admin.register(Tally)
class Dashboard(admin.ModelAdmin):
    """Charts in place of a list of rows."""

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.changelist_view)
        return [path("", view, name="chat_tally_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        period = next((p for p in _PERIODS if str(p) == request.GET.get("days")), _PERIODS[0])
        days = [timezone.localdate() - timedelta(days=n) for n in reversed(range(period))]
        daily = Totals.daily(days)
        context = {
            "title": _("Dashboard"),
            "periods": _PERIODS,
            "period": period,
            "days": days,
            "charts": [chart.drawn(days, daily) for chart in charts()],
            "failures": Message.objects.filter(status=Status.FAILED)
            .exclude(conversation__release__number=None)
            .order_by("-updated_at")
            .only("conversation", "position", "updated_at", "error_kind", "error_detail")[:10],
        }
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/chat/dashboard.html", context)
