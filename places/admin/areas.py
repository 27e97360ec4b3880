from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from places.models import Area
from places.search.words import joined_key, phrase_of


@admin.register(Area)
class AreaAdmin(admin.ModelAdmin):
    fields = ["name_vi", "name_en", "synonyms", "kind", "latitude", "longitude", "radius"]
    list_display = ["name_vi", "name_en", "kind", "radius"]
    list_filter = ["kind"]
    search_fields = ["name_vi"]  # Shows the search box; `get_search_results` does the work.

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Area], search_term: str
    ) -> tuple[QuerySet[Area], bool]:
        typed = joined_key(phrase_of(search_term))
        found = [
            area.pk
            for area in queryset
            if any(typed in joined_key(phrase_of(name)) for name in area.names)
        ]
        return queryset.filter(pk__in=found), False
