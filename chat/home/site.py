from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from chat.home.sections import Entry, arrange
from chat.home.steps import steps_for
from chat.home.waiting import piles_for


class StaffSite(admin.AdminSite):
    site_header = site_title = "Placard"
    index_title = _("Home")
    index_template = "admin/home.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Entry]:
        apps = super().get_app_list(request, app_label)
        return apps if app_label else arrange(apps)

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        steps = steps_for(request)
        context = {
            "piles": piles_for(request),
            "steps": steps,
            "steps_done": sum(step.is_done for step in steps),
        }
        return super().index(request, context | (extra_context or {}))
