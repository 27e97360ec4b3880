from typing import Any

from django.contrib import admin
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from agents.models import Agent, AgentDesign
from cards.builtin import provide_place_card


@admin.register(Agent)
class AgentAdmin(admin.ModelAdmin):
    list_display = ["name", "slug", "live_release", "streaming_share"]
    list_select_related = ["live_release"]
    prepopulated_fields = {"slug": ["name"]}
    fieldsets = [
        (
            None,
            {
                "fields": ["name", "slug", "prompt", "first_message", "starter_questions"],
                "description": _("Saving publishes a new release, which new conversations use."),
            },
        ),
        (_("Operation"), {"fields": ["streaming_share", "daily_token_budget"]}),
    ]

    def save_related(
        self, request: HttpRequest, form: ModelForm, *args: Any, **kwargs: Any
    ) -> None:
        super().save_related(request, form, *args, **kwargs)
        form.instance.cards.add(provide_place_card())
        if any(field.name in form.changed_data for field in AgentDesign._meta.fields):
            form.instance.publish()
