from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from places.models import SearchMiss


@admin.register(SearchMiss)
class SearchMissAdmin(admin.ModelAdmin):
    list_display = ["text", "count", "last_at", "retry"]
    list_display_links = None
    list_filter = ["last_at"]
    ordering = ["-count", "-last_at"]
    search_fields = ["text"]

    @admin.display(description=_("result today"))
    def retry(self, miss: SearchMiss) -> str:
        url = reverse("places:list", query={"q": miss.text})
        return format_html('<a href="{}">{}</a>', url, _("Search again"))

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        headings = {
            "title": _("Searches that found nothing"),
            "subtitle": _(
                "Add the missing place, or add the visitor's word to a category or an area. "
                "Then delete the row."
            ),
        }
        return super().changelist_view(request, headings | (extra_context or {}))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: SearchMiss | None = None) -> bool:
        return False
