"""The list of cards, the gallery, and the editor with its live preview."""

from dataclasses import asdict
from typing import Any

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.db.models import OuterRef, Prefetch, QuerySet, Subquery, Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import URLPattern, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from cards.admin.forms import DraftForm, PreviewForm
from cards.admin.lifecycle import LifecycleAdmin
from cards.admin.reference import editor_reference
from cards.builtin import GALLERY, gallery_design
from cards.design import PLACE_CARD
from cards.models import CardProblem, CardTemplate, CardVersion, StaleDraftError
from cards.preview import CHANNEL_NAMES, ChannelPreview, places_to_preview, preview
from places.language import active_language


@admin.register(CardTemplate)
class CardTemplateAdmin(LifecycleAdmin):
    form = DraftForm
    fields = [("name", "key"), "description"]
    list_display = ["name", "key", "state", "problems", "updated_at"]
    list_filter = ["is_archived"]
    ordering = ["is_archived", "name"]
    search_fields = ["name", "key"]
    actions = None

    def get_urls(self) -> list[URLPattern]:
        return [
            self.route("preview/", self.preview_view, "preview"),
            self.route("places/", self.places_view, "places"),
            *super().get_urls(),
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[CardTemplate]:
        problems = CardProblem.objects.filter(card_key=OuterRef("key")).values("card_key")
        total = Subquery(problems.annotate(total=Sum("count")).values("total"))
        latest = Prefetch("versions", CardVersion.objects.all()[:1], to_attr="latest_versions")
        return super().get_queryset(request).annotate(problem_count=total).prefetch_related(latest)

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["key"] if obj and obj.versions.exists() else []

    @admin.display(description=_("state"))
    def state(self, template: Any) -> str:
        if template.is_archived:
            return str(_("Archived"))
        if not (latest := next(iter(template.latest_versions), None)):
            return str(_("Draft, not published yet"))
        if latest.design == template.design:
            return _("Version %s is published") % latest.number
        return _("Version %s is published; the draft has changes") % latest.number

    @admin.display(description=_("problems"), ordering="problem_count")
    def problems(self, template: Any) -> str | None:
        if not template.problem_count:
            return None
        url = reverse("admin:cards_cardproblem_changelist", query={"card_key": template.key})
        return format_html('<a href="{}">{}</a>', url, template.problem_count)

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if request.POST or "start" in request.GET or not self.has_add_permission(request):
            return super().add_view(request, form_url, extra_context)
        language = active_language()
        gallery = [
            (key, title, preview(gallery_design(key, language), language).channels[0])
            for key, title in GALLERY.items()
        ]
        return self.page(request, "gallery", title=_("Start a new card"), gallery=gallery)

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        if (start := request.GET.get("start")) not in GALLERY:
            return {}
        design = gallery_design(start, active_language())
        return {"design": design, "description": design.description}

    def changeform_view(self, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(*args, **kwargs)
        except StaleDraftError:
            # Another save came between the form's check and ours. This time the form will see it.
            return super().changeform_view(*args, **kwargs)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        template = context["original"]
        context |= editor_reference(self.hosts()) | {
            "channels": [ChannelPreview(tab, str(name)) for tab, name in CHANNEL_NAMES.items()],
            "may_edit": not template or self.has_change_permission(request, template),
            "may_publish": self.has_publish_permission(request),
        }
        if template:
            context |= {
                "title": context["subtitle"],
                "subtitle": None,
                "state": self.state(template),
                "is_place_card": template.key == PLACE_CARD,
            }
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: CardTemplate, form: Any, change: bool) -> None:
        # A save that changes nothing must not put a colleague's open editor in conflict.
        if not change or set(form.changed_data) - {"read_revision"}:
            obj.save()

    def response_add(self, request: HttpRequest, obj: Any, *args: Any, **kw: Any) -> HttpResponse:
        return self.response_change(request, obj)

    def response_change(self, request: HttpRequest, obj: CardTemplate) -> HttpResponse:
        if "_publish" in request.POST:
            return redirect("admin:cards_cardtemplate_publish", obj.pk)
        self.message_user(request, _("The draft is saved. Visitors see it once it is published."))
        return redirect("admin:cards_cardtemplate_change", obj.pk)

    def preview_view(self, request: HttpRequest) -> HttpResponse:
        self._require_editor_page(request)
        form = PreviewForm(request.POST)
        if not form.is_valid():
            errors = [error for errors in form.errors.values() for error in errors]
            return JsonResponse({"faults": [{"text": error} for error in errors], "channels": []})
        shown = preview(**form.cleaned_data, hosts=self.hosts())
        faults = [asdict(fault) | {"text": str(fault)} for fault in shown.faults]
        return JsonResponse(asdict(shown) | {"faults": faults})

    def places_view(self, request: HttpRequest) -> HttpResponse:
        self._require_editor_page(request)
        places = [
            {"id": place.pk, "name": place.name, "address": place.full_address}
            for place in places_to_preview(request.GET.get("q", ""))
        ]
        return JsonResponse({"places": places})

    def _require_editor_page(self, request: HttpRequest) -> None:
        if not (self.has_view_permission(request) or self.has_add_permission(request)):
            raise PermissionDenied
