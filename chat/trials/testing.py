"""Runs an agent's conversation tests against its draft. Blocking, and not in a transaction."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.utils import translation
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents import publishing
from agents.design import AgentDesign, Fault
from agents.design.tests import ConversationTest, Step
from agents.models import Agent, Release
from chat import erasing
from chat.actions.cards import label_of
from chat.errors import RefusedError
from chat.models import Conversation
from chat.sitting import Sitting, sit
from chat.states import Status
from chat.trials.expectations import plain, unmet
from chat.trials.observing import observe
from chat.trials.starting import start_trial


@dataclass(frozen=True, slots=True)
class Result:
    name: str
    fault: Fault | None = None  # a test ends at the first step that goes wrong
    conversation_id: str = ""  # kept only if it failed


def run_tests(agent: Agent, names: Collection[str] = ()) -> Iterator[Result]:
    """Those named, or all. Raises `InvalidDesignError` if the draft cannot run."""
    trial = publishing.trial_of(agent)
    for index, test in enumerate(trial.design.tests):
        if not names or test.name in names:
            yield _run(trial, test, ("tests", index))


def faults_in_tests(agent: Agent, **_signal: Any) -> list[Fault]:
    return [result.fault for result in run_tests(agent) if result.fault]


def _run(trial: Release, test: ConversationTest, path: tuple[str, int]) -> Result:
    if not test.steps:
        return Result(test.name, Fault((*path, "steps"), _("This test has no steps.")))
    try:
        conversation, _token = start_trial(trial, test.language, test.variables)
    except RefusedError as error:
        return Result(test.name, Fault((*path, "variables"), str(error.message)))
    with sit(conversation) as sitting:
        tester = _Tester(sitting, trial.design)
        for number, step in enumerate(test.steps):
            if problems := tester.play(step):
                after = _("After “%s”:") % Truncator(step.say).chars(60)
                fault = Fault((*path, "steps", number), " ".join([after, *problems]))
                return Result(test.name, fault, conversation.pk)
    erasing.delete_conversations(Conversation.objects.filter(pk=conversation.pk))
    return Result(test.name)


class _Tester:
    """The visitor of one test."""

    def __init__(self, sitting: Sitting, design: AgentDesign) -> None:
        self._sitting = sitting
        self._design = design
        self._actions: dict[str, dict[str, Any]] = {}  # by id, as last seen
        sitting.listen()

    def play(self, step: Step) -> list[str]:
        """What went wrong."""
        try:
            replies = self._sitting.send(**self._button(step.say) or {"text": step.say})
        except RefusedError as error:
            return [_("The message was refused: %s") % error.message]
        if broken := [reply for reply in replies if reply.status != Status.COMPLETED]:
            return [_("The reply failed: %s") % (r.error_detail or r.status) for r in broken]
        conversation = self._sitting.conversation
        conversation.refresh_from_db(fields=["state"])
        seen = observe(conversation, replies, conversation.state)
        self._actions |= {action["id"]: action for action in seen.actions}
        return list(unmet(step, seen, self._design))

    def _button(self, words: str) -> dict[str, str] | None:
        """A press of the latest button on an action's card that has these words on it."""
        for action in reversed(self._actions.values()):
            for choice in action["choices"]:
                if plain(words) in _labels(choice["decision"]):
                    return {"action": action["id"], "decision": choice["decision"]}
        return None


def _labels(decision: str) -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            label = label_of(decision)
        yield plain(label)
