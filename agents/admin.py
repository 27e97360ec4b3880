from itertools import groupby
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from agents.models import Agent, AgentDesign, Release
from cards.admin import CardTemplateAdmin, PublishForm
from cards.builtin import provide_place_card
from cards.design import PLACE_CARD
from cards.models import CardTemplate, CardVersion


class AgentForm(forms.ModelForm):
    cards = forms.ModelMultipleChoiceField(
        CardTemplate.objects.filter(is_archived=False, versions__number=1).exclude(key=PLACE_CARD),
        label=_("Cards"),
        help_text=_("The published cards that it may show. The place card is always included."),
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Or the place card, which is not offered, would count as a change on every save.
        self.initial["cards"] = [c for c in self.initial.get("cards", []) if c.key != PLACE_CARD]


@admin.register(Agent)
class AgentAdmin(admin.ModelAdmin):
    form = AgentForm
    list_display = ["name", "slug", "live_release", "streaming_share"]
    list_select_related = ["live_release"]
    prepopulated_fields = {"slug": ["name"]}
    fieldsets = [
        (
            None,
            {
                "fields": ["name", "slug", "prompt", "first_message", "starter_questions", "cards"],
                "description": _("Saving publishes a new release, which new conversations use."),
            },
        ),
        (_("Operation"), {"fields": ["streaming_share", "daily_token_budget"]}),
    ]

    def save_related(
        self, request: HttpRequest, form: forms.ModelForm, *args: Any, **kwargs: Any
    ) -> None:
        super().save_related(request, form, *args, **kwargs)
        form.instance.cards.add(provide_place_card())
        released = {"cards", *(field.name for field in AgentDesign._meta.fields)}
        if released.intersection(form.changed_data):
            form.instance.publish()


class PublishToAgentsForm(PublishForm):
    """Offers to put the new version of a card in the chat."""

    def __init__(self, template: CardTemplate, data: Any = None) -> None:
        super().__init__(template, data)
        if template.is_archived:
            return
        using, others = template.agents.all(), Agent.objects.exclude(cards=template)
        self._offer(
            "update",
            using,
            label=_("Republish the agents that use this card"),
            help_text=_("New conversations get this design. Those under way keep theirs."),
            initial=list(using),
        )
        self._offer(
            "add_to",
            others,
            label=_("Add the card to"),
            help_text=_("Visitors see a card only once an agent has it."),
        )

    def _offer(self, name: str, agents: QuerySet[Agent], **options: Any) -> None:
        if agents:
            self.fields[name] = forms.ModelMultipleChoiceField(
                agents, required=False, widget=forms.CheckboxSelectMultiple, **options
            )

    def put_to_use(self, version: CardVersion) -> str:
        agents = [*self.cleaned_data.get("update", []), *self.cleaned_data.get("add_to", [])]
        for agent in agents:
            if not version.releases.filter(pk=agent.live_release_id).exists():
                agent.use_card(version)
        if not agents:
            return str(_("No agent was changed."))
        return _("New conversations with %s use it.") % ", ".join(map(str, agents))


admin.site.unregister(CardTemplate)


@admin.register(CardTemplate)
class CardInAgentsAdmin(CardTemplateAdmin):
    """The card studio, told about agents."""

    publish_form = PublishToAgentsForm
    list_display = ["name", "key", "state", "in_chat", "problems", "updated_at"]

    @admin.display(description=_("in the chat of"))
    def in_chat(self, template: CardTemplate) -> str | None:
        live = Agent.objects.filter(live_release__card_versions__template=template)
        pairs = live.values_list("name", "live_release__card_versions__number")
        wording = _("%(agent)s (version %(number)s)")
        return ", ".join(wording % {"agent": name, "number": n} for name, n in pairs) or None

    def uses_of(self, template: CardTemplate) -> list[str]:
        releases = Release.objects.filter(card_versions__template=template).select_related("agent")
        return [
            _describe_use(agent, list(own))
            for agent, own in groupby(releases.order_by("agent", "number"), lambda r: r.agent)
        ]

    def withdraw(self, template: CardTemplate) -> None:
        for agent in Agent.objects.all():
            agent.drop_card(template)


def _describe_use(agent: Agent, releases: list[Release]) -> str:
    wording = ngettext(
        "The agent “%(agent)s”, in release %(numbers)s and the conversations held on it.",
        "The agent “%(agent)s”, in releases %(numbers)s and the conversations held on them.",
        len(releases),
    )
    numbers = (
        _("%s (live)") % release.number if release.pk == agent.live_release_id else release.number
        for release in releases
    )
    return wording % {"agent": agent, "numbers": ", ".join(map(str, numbers))}
