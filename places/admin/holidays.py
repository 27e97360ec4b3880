from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from places.models import Holiday


@admin.register(Holiday)
class HolidayAdmin(admin.ModelAdmin):
    list_display = ["name", "first_day", "last_day", "every_year"]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        note = _("These change only the places whose hours mention holidays, as “nghỉ lễ” does.")
        return super().changelist_view(request, {"subtitle": note, **(extra_context or {})})
