"""An agent's pages for trying its draft: the playground, and the run of its tests."""

from typing import Any

from csp.constants import SELF
from csp.decorators import csp_replace, csp_update
from django import forms
from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_POST

from agents import database, publishing
from agents.admin import AgentAdmin, Link, url_of
from agents.admin.editor.pages import page_of, pointer, sections
from agents.design import InvalidDesignError
from agents.model_choice import is_rule_based
from agents.models import Agent
from agents.releases import load_release
from chat import erasing
from chat.admin.transcripts import transcript_context
from chat.errors import RefusedError
from chat.models import Conversation
from chat.runs.runner import runner
from chat.transcripts.pages import traces_of
from chat.transcripts.standing import Standing
from chat.trials.forms import SaveTestForm, StartForm
from chat.trials.recording import as_test
from chat.trials.starting import is_stale, start_trial
from chat.trials.testing import run_tests
from chat.views import page_context

_TRACED_REPLIES = 25

admin.site.unregister(Agent)


@admin.register(Agent)
class PlaygroundAdmin(AgentAdmin):
    """A trial spends tokens and calls tools that read, so it is for those who edit the draft."""

    def get_urls(self) -> list[URLPattern]:
        with_frame: Any = csp_update({"frame-src": [SELF]})
        in_frame: Any = csp_replace({"frame-ancestors": [SELF]})
        trial = "<int:pk>/trials/<slug:conversation_id>/"
        return [
            self.route("<int:pk>/playground/", with_frame(self.playground_view), "playground"),
            self.route(
                "<int:pk>/playground/chat/<int:release_id>/",
                in_frame(xframe_options_sameorigin(self.chat_view)),
                "playground_chat",
            ),
            self.route("<int:pk>/trials/", require_POST(self.start_view), "trials"),
            self.route(trial, self.trial_view, "trial"),
            self.route(f"{trial}trace/", self.trace_view, "trace"),
            self.route(f"{trial}save/", require_POST(self.save_view), "save_test"),
            self.route("<int:pk>/run-tests/", self.tests_view, "run_tests"),
            *super().get_urls(),
        ]

    def links(self, request: HttpRequest, agent: Agent) -> list[Link]:
        own = [
            Link(_("Playground"), url_of("playground", agent)),
            Link(_("Run the tests"), url_of("run_tests", agent)),
        ]
        return [
            *(own if self.has_change_permission(request) else []),
            *super().links(request, agent),
        ]

    def playground_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        agent = self.agent(request, pk, "change")
        return self.page(
            request,
            agent,
            "admin/chat/playground.html",
            title=_("Playground"),
            shelf=_shelf(request, agent),
            start_form=StartForm(agent.draft, initial={"language": get_language()}),
            save_form=SaveTestForm(initial={"with_text": is_rule_based(agent.draft)}),
        )

    def chat_view(self, request: HttpRequest, pk: int, release_id: int) -> HttpResponse:
        """The visitors' page. The playground around it gives it its conversation."""
        agent = self.agent(request, pk, "change")
        trial = get_object_or_404(agent.releases, pk=release_id, number=None)
        context = page_context(load_release(trial.pk), request.LANGUAGE_CODE)
        context |= {"agent_slug": _shelf(request, agent), "speaks_first": False}
        return render(request, "admin/chat/playground_chat.html", context)

    def start_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        agent = self.agent(request, pk, "change")
        form = StartForm(agent.draft, request.POST)
        if not form.is_valid():
            return _refused(*_errors_of(form))
        try:
            trial = publishing.trial_of(agent)
            conversation, token = start_trial(
                trial, form.cleaned_data["language"], form.variables()
            )
        except InvalidDesignError as error:
            return _refused(*error.faults)
        except RefusedError as error:
            return _refused(error.message)
        if load_release(trial.pk).opens_with_scene:
            database.wait_for(runner.greet, conversation.pk)
        chat_url = url_of("playground_chat", agent, trial.pk)
        return JsonResponse({"id": conversation.pk, "token": token, "chat": chat_url}, status=201)

    def trace_view(self, request: HttpRequest, pk: int, conversation_id: str) -> HttpResponse:
        agent, conversation = self._trial(request, pk, conversation_id)
        release = load_release(conversation.release_id)
        latest = conversation.messages.replies().current().order_by("-position")
        replies = list(latest[:_TRACED_REPLIES])[::-1]
        context = {
            "original": agent,
            "conversation": conversation,
            "standing": Standing.of(release, conversation.state),
            "turns": list(zip(replies, traces_of(conversation, replies), strict=True)),
            "is_stale": is_stale(conversation.release, agent),
        }
        return render(request, "admin/chat/_live_trace.html", context)

    def trial_view(self, request: HttpRequest, pk: int, conversation_id: str) -> HttpResponse:
        agent, conversation = self._trial(request, pk, conversation_id)
        context = {"title": _("A chat with the draft"), "here": url_of("playground", agent)}
        context |= transcript_context(request, conversation)
        return self.page(request, agent, "admin/chat/trial.html", **context)

    @transaction.atomic
    def save_view(self, request: HttpRequest, pk: int, conversation_id: str) -> HttpResponse:
        agent, conversation = self._trial(request, pk, conversation_id)
        agent, form = agent.locked(), SaveTestForm(request.POST)
        if not form.is_valid():
            return _refused(*_errors_of(form))
        try:
            test = as_test(conversation, **form.cleaned_data)
            agent.save_draft(agent.draft.changed(tests=[*agent.draft.tests, test]))
        except InvalidDesignError as error:
            return _refused(*(fault.message for fault in error.faults))
        self.log_change(request, agent, _("Changed %s.") % test.name)
        done = _("The test is saved in the draft. Remove any expectation that need not hold.")
        self.message_user(request, done, messages.SUCCESS)
        return JsonResponse({"url": page_of(sections()["tests"], test).url(pk)}, status=201)

    def tests_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        agent = self.agent(request, pk, "change")
        design, faults = agent.draft, publishing.faults_in(agent.draft)
        is_run = request.method == "POST" and not faults
        results = (
            {r.name: r for r in run_tests(agent, request.POST.getlist("only"))} if is_run else {}
        )
        rows = [
            {
                "test": test,
                "url": page_of(sections()["tests"], test).url(pk),
                "result": (result := results.get(test.name)),
                "pointer": result and result.fault and pointer(pk, design, result.fault),
            }
            for test in design.tests
        ]
        failed = sum(bool(result.fault) for result in results.values())
        return self.page(
            request,
            agent,
            "admin/chat/run_tests.html",
            title=_("Run the tests"),
            faults=faults,
            rows=rows,
            failed=failed,
            passed=len(results) - failed,
        )

    def _trial(
        self, request: HttpRequest, pk: int, conversation_id: str
    ) -> tuple[Agent, Conversation]:
        agent = self.agent(request, pk, "change")
        trials = Conversation.objects.trials().filter(release__agent=agent)
        return agent, get_object_or_404(trials, pk=conversation_id)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Only real conversations protect an agent, so this is asked as if its trials were gone."""
        with transaction.atomic():
            _delete_trials(objs)
            found = super().get_deleted_objects(objs, request)
            transaction.set_rollback(True)
        return found

    def delete_model(self, request: HttpRequest, obj: Agent) -> None:
        _delete_trials([obj])
        super().delete_model(request, obj)


def _delete_trials(agents: list[Agent]) -> None:
    erasing.delete_conversations(Conversation.objects.trials().filter(release__agent__in=agents))


def _shelf(request: HttpRequest, agent: Agent) -> str:
    """Where the browser keeps the chat. It is no slug, so it can never start a real one."""
    return f"trial:{agent.pk}:{request.user.pk}"


def _errors_of(form: forms.Form) -> list[str]:
    return [f"{field.label}: {error}" for field in form for error in field.errors]


def _refused(*reasons: object) -> JsonResponse:
    return JsonResponse({"error": " ".join(map(str, reasons))}, status=400)
