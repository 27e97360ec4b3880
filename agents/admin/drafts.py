"""The pages that edit a draft."""

from collections import Counter
from itertools import count
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from agents import publishing
from agents.admin.base import AgentPages, url_of
from agents.admin.comparison import compare
from agents.admin.editor.forms import PartForm
from agents.admin.editor.pages import (
    GENERAL,
    Page,
    PartPage,
    Section,
    fingerprint,
    page_of,
    pointer,
    sections,
)
from agents.admin.editor.settings import tag_of
from agents.admin.graph import draw
from agents.design import AgentDesign, InvalidDesignError
from agents.design.graph import unreachable
from agents.models import Agent
from agents.placeholders import SECRET
from agents.variables import SYSTEM_NAMES

_LONGEST_STEM = 56  # of a copy's name, leaving room for its number


class DraftAdmin(AgentPages):
    def get_urls(self) -> list[URLPattern]:
        section = "<int:pk>/draft/<slug:slug>/"
        return [
            self.route(section, self.section_view, "section"),
            self.route(f"{section}edit/", self.part_view, "part"),
            self.route(f"{section}remove/", self.remove_view, "remove"),
            self.route(f"{section}arrange/", require_POST(self.arrange_view), "arrange"),
            *super().get_urls(),
        ]

    def change_view(
        self, request: HttpRequest, object_id: str, *_a: Any, **_k: Any
    ) -> HttpResponse:
        return self.section_view(request, object_id, GENERAL)

    def section_view(self, request: HttpRequest, pk: int | str, slug: str) -> HttpResponse:
        agent, section = self.agent(request, pk, _needed(request)), _section(slug)
        if section.is_list:
            return self._list(request, agent, section)
        return self._edit(request, agent, section, section, str(section.title))

    def part_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        agent, section = self.agent(request, pk, _needed(request)), _section(slug, is_list=True)
        setting, name = section.settings[0], request.GET.get("name")
        part = next((part for part in section.parts(agent.draft) if part.name == name), None)
        if name is not None and part is None and request.method != "POST":
            self.message_user(request, _("“%s” is no longer in the draft.") % name, "warning")
            return redirect(section.url(pk))
        # A form that is sent back keeps its class, whatever has become of the stored part.
        tag = request.POST.get("type", tag_of(type(part)) if part else request.GET.get("type", ""))
        if not (cls := setting.classes.get(tag)):
            raise Http404
        kind = setting.label.choices.get(tag, "")
        title = name or str(kind or setting.label.adds or section.title)
        page = PartPage(section, name, cls)
        removal = part and page.url(pk, "remove")
        return self._edit(request, agent, section, page, title, kind=name and kind, removal=removal)

    def _edit(
        self,
        request: HttpRequest,
        agent: Agent,
        section: Section,
        page: Page,
        title: str,
        **context: Any,
    ) -> HttpResponse:
        is_sent = request.method == "POST"
        if is_sent:
            with transaction.atomic():
                agent = agent.locked()
                design = agent.draft
                form, read = page.form(design, request.POST), request.POST.get("read")
                edited = _edited(page, design, form)
                if edited and (edited == design or read == fingerprint(page, design)):
                    self._save(request, agent, edited, _("Changed %s.") % title)
                    return self._after_saving(request, agent, page, form)
            if edited:
                # Having seen the difference, they may save over it.
                read = fingerprint(page, design)
                context |= {"conflict": compare(design, edited)}
        else:
            design = agent.draft
            form, read = page.form(design), fingerprint(page, design)
        faults = publishing.faults_in(design)
        for fault in () if is_sent else faults:
            if (path := page.within(design, fault.path)) is not None:
                form.place(fault, path)
        return self.page(
            request,
            agent,
            "admin/agents/agent/edit.html",
            title=title,
            section=section,
            here=section.url(agent.pk),
            form=form,
            read=read,
            is_refused=is_sent,
            faults=faults,
            variables=_insertable(page, design),
            system_variables=sorted(SYSTEM_NAMES),
            **context,
        )

    def _save(self, request: HttpRequest, agent: Agent, design: AgentDesign, what: str) -> None:
        if design != agent.draft:
            agent.save_draft(design)
            self.log_change(request, agent, what)

    def _after_saving(
        self, request: HttpRequest, agent: Agent, page: Page, form: PartForm
    ) -> HttpResponse:
        if "_publish" in request.POST:
            return redirect(url_of("publish", agent))
        self.message_user(request, _("The draft is saved. Visitors see it once it is published."))
        if not isinstance(page, PartPage):
            return redirect(request.path)
        return redirect(page_of(page.section, page.cls.read(form.values())).url(agent.pk))

    def _list(self, request: HttpRequest, agent: Agent, section: Section) -> HttpResponse:
        design, setting = agent.draft, section.settings[0]
        faults = publishing.faults_in(design)
        counts = Counter(fault.path[:2] for fault in faults)
        graph, cut_off = None, []
        if section.slug == "scenes" and design.scenes:
            start, whole = request.GET.get("from", ""), "whole" in request.GET
            graph, cut_off = draw(agent.pk, design, start, whole=whole), unreachable(design)
        rows = [
            {
                "part": part,
                "url": page_of(section, part).url(agent.pk),
                "removal": page_of(section, part).url(agent.pk, "remove"),
                "kind": setting.label.choices.get(tag_of(type(part))),
                "faults": counts[section.slug, index],
                "is_unreachable": part.name in cut_off,
            }
            for index, part in enumerate(section.parts(design))
        ]
        label = setting.label
        return self.page(
            request,
            agent,
            "admin/agents/agent/parts.html",
            title=section.title,
            section=section,
            label=label,
            rows=rows,
            additions={t: label.choices.get(t) or label.adds or _("Add") for t in setting.classes},
            faults=faults,
            graph=graph,
        )

    @transaction.atomic
    def arrange_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        """Moves a part up or down its list, or copies it."""
        agent, section = self.agent(request, pk, "change").locked(), _section(slug, is_list=True)
        parts = list(section.parts(agent.draft))
        names = [part.name for part in parts]
        verb = next((verb for verb in ("up", "down", "copy") if verb in request.POST), "")
        if (name := request.POST.get(verb, "")) not in names:
            return redirect(section.url(pk))
        at = names.index(name)
        if verb == "copy":
            numbered = (f"{name[:_LONGEST_STEM]}_{number}" for number in count(2))
            to, free = at + 1, next(other for other in numbered if other not in names)
            parts.insert(to, parts[at].changed(name=free))
        else:
            to = max(at - 1, 0) if verb == "up" else min(at + 1, len(parts) - 1)
            parts.insert(to, parts.pop(at))
        try:
            changed = agent.draft.changed(**{slug: parts})
            self._save(request, agent, changed, _("Changed %s.") % section.title)
        except InvalidDesignError as error:
            self.message_user(request, error.faults[0].message, messages.ERROR)
        return redirect(f"{section.url(pk)}#part-{to}")

    @transaction.atomic
    def remove_view(self, request: HttpRequest, pk: int, slug: str) -> HttpResponse:
        agent, section = self.agent(request, pk, "change").locked(), _section(slug, is_list=True)
        design, name = agent.draft, request.GET.get("name")
        if not (part := next((p for p in section.parts(design) if p.name == name), None)):
            return redirect(section.url(pk))
        rest = design.changed(**{slug: [p for p in section.parts(design) if p is not part]})
        read = fingerprint(page_of(section, part), design)
        if request.POST.get("read") == read:
            self._save(request, agent, rest, done := _("Removed %s from the draft.") % name)
            self.message_user(request, done)
            return redirect(section.url(pk))
        faults = publishing.faults_in(design)
        known = {fault.message for fault in faults}
        return self.page(
            request,
            agent,
            "admin/agents/agent/remove.html",
            title=_("Remove “%s”") % name,
            section=section,
            here=section.url(pk),
            read=read,
            is_refused=request.method == "POST",
            faults=faults,
            differences=compare(design, rest),
            users=[
                pointer(pk, rest, f) for f in publishing.faults_in(rest) if f.message not in known
            ],
        )


def _needed(request: HttpRequest) -> str:
    return "change" if request.method == "POST" else "view"


def _section(slug: str, *, is_list: bool = False) -> Section:
    if not (section := sections().get(slug)) or (is_list and not section.is_list):
        raise Http404
    return section


def _insertable(page: Page, design: AgentDesign) -> list[str]:
    slots = getattr(page.part(design), "slots", ()) if isinstance(page, PartPage) else ()
    return [
        named.name for named in (*slots, *design.variables) if not named.name.startswith(SECRET)
    ]


def _edited(page: Page, design: AgentDesign, form: PartForm) -> AgentDesign | None:
    """The design with what was typed in it, or None once the faults stand at their fields."""
    try:
        edited = page.applied(design, form.values())
    except InvalidDesignError as error:
        for fault in error.faults:
            form.place(fault, fault.path)
        return None
    return None if form.has_faults() else edited
