from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from places.admin.forms import PlaceForm
from places.categories import keys_containing
from places.language import active_language
from places.models.catalog import Category, Place, PlaceQuerySet
from places.search import matching
from places.summary import summarize


@admin.register(Place)
class PlaceAdmin(admin.ModelAdmin):
    form = PlaceForm
    fieldsets = [
        (None, {"fields": ["name", "categories", "description", "published"]}),
        (_("Location"), {"fields": ["address", "district", "city", "latitude", "longitude"]}),
        (_("Hours and contact"), {"fields": ["opening_hours", "status", "phone", "website"]}),
        (_("Photo"), {"fields": ["picture", "photo_url"]}),
        (_("Other names"), {"fields": ["names", "other_names"]}),
        (_("Details"), {"fields": ["price_level", "rating", "rating_count", "attributes"]}),
        (
            _("Source and time zone"),
            {
                "classes": ["collapse"],
                "description": _("A later import leaves alone every field that you change here."),
                "fields": ["attribution", "is_sample", "time_zone", "source", "source_id"],
            },
        ),
    ]
    readonly_fields = ["picture", "status", "source", "source_id"]
    autocomplete_fields = ["categories"]
    list_display = ["picture", "name", "category", "address", "city", "published"]
    list_display_links = ["name"]
    list_filter = ["published", "categories__group", "is_sample"]
    list_per_page = 50
    ordering = ["name", "id"]
    search_fields = ["name"]  # Shows the search box; `get_search_results` does the work.
    search_help_text = _("Name, address or category, with or without accents.")
    show_full_result_count = False
    actions = ["publish", "unpublish"]

    class Media:
        css = {"all": ["places/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Place]:
        return super().get_queryset(request).prefetch_related("categories")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Place], search_term: str
    ) -> tuple[QuerySet[Place], bool]:
        return matching(queryset, search_term) if search_term.strip() else queryset, False

    def get_view_on_site_url(self, obj: Place | None = None) -> str | None:
        return obj.get_absolute_url() if obj and obj.published else None

    @admin.display(description=_("picture"))
    def picture(self, place: Place) -> str:
        summary = summarize(place, active_language(), timezone.now())
        address = summary["photo"] or summary["icon"]
        return format_html('<img class="place-picture" src="{}" alt="" loading="lazy">', address)

    @admin.display(description=_("category"))
    def category(self, place: Place) -> Category | None:
        return place.main_category

    @admin.display(description=_("right now"))
    def status(self, place: Place) -> str:
        summary = summarize(place, active_language(), timezone.now())
        if summary["status"] == "unknown":
            return str(_("Unknown"))
        return " · ".join(filter(None, [summary["status_text"], summary["status_detail"]]))

    @admin.action(description=_("Publish selected places"), permissions=["change"])
    def publish(self, request: HttpRequest, queryset: PlaceQuerySet) -> None:
        count = queryset.set_published(True)
        message = ngettext("%d place was published.", "%d places were published.", count)
        self.message_user(request, message % count)

    @admin.action(description=_("Hide selected places from visitors"), permissions=["change"])
    def unpublish(self, request: HttpRequest, queryset: PlaceQuerySet) -> None:
        count = queryset.set_published(False)
        message = ngettext("%d place was hidden.", "%d places were hidden.", count)
        self.message_user(request, message % count)


@admin.register(Category)
class CategoryAdmin(admin.ModelAdmin):
    fields = ["name_vi", "name_en", "key", "synonyms", "group", "priority"]
    list_display = ["name_vi", "name_en", "group", "place_count"]
    list_filter = ["group"]
    ordering = ["key"]
    search_fields = ["name_vi"]  # Shows the search box; `get_search_results` does the work.

    def get_queryset(self, request: HttpRequest) -> QuerySet[Category]:
        return super().get_queryset(request).annotate(place_count=Count("places"))

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Category], search_term: str
    ) -> tuple[QuerySet[Category], bool]:
        return queryset.filter(pk__in=keys_containing(search_term)), False

    def get_readonly_fields(self, request: HttpRequest, obj: Category | None = None) -> list[str]:
        return ["key"] if obj else []

    def get_prepopulated_fields(
        self, request: HttpRequest, obj: Category | None = None
    ) -> dict[str, Any]:
        return {} if obj else {"key": ["name_en"]}

    @admin.display(description=_("places"), ordering="place_count")
    def place_count(self, category: Any) -> int:
        return category.place_count
