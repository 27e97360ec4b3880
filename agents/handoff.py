"""When a turn calls for a person, and what the visitor is promised."""

from dataclasses import dataclass

from django.utils import translation
from django.utils.translation import gettext as _

from agents import database
from agents.design.handoff import ESCALATE, HandoffDesign, Reason
from agents.llm.interface import Text
from agents.models import Agent
from agents.releases import LoadedRelease, load_release
from agents.turn import Turn
from agents.understanding.person import asks_for_person
from places.hours import opening_state


@dataclass(frozen=True, slots=True)
class Call:
    reason: Reason
    settings: HandoffDesign
    is_awaited: bool  # the visitor was asked to wait. If not, staff are only told.


def live_settings(release: LoadedRelease) -> HandoffDesign:
    """Who is at the desk is today's fact, whichever release a conversation began on. Blocking."""
    live_id = Agent.objects.values_list("live_release", flat=True).get(pk=release.agent_id)
    return (release if release.is_trial or not live_id else load_release(live_id)).design.handoff


@dataclass(slots=True)
class Escalation:
    turn: Turn
    is_resumed: bool = False  # it answers what staff did not, so it must not wait for them again
    call: Call | None = None  # once concluded, if staff are wanted

    async def takes_turn(self) -> bool:
        """Whether the visitor asks for a person so plainly that no model or scene is needed."""
        turn = self.turn
        is_typed = turn.cue.get("kind", "text") == "text" and not self.is_resumed
        if is_typed and asks_for_person(turn.question) and await self._is_offered():
            turn.toolbox.calls_staff = Reason.VISITOR
        return bool(turn.toolbox.calls_staff)

    async def conclude(self) -> str:
        """After the rest of the turn: the text that tells the visitor about staff."""
        turn = self.turn
        has_escalated = self._has_escalated()
        reason = turn.toolbox.calls_staff or (Reason.VARIABLE if has_escalated else None)
        if not reason or turn.is_with_staff:
            return ""
        call = await database.read(self._call, reason)
        turn.toolbox.trace.append({"kind": "handoff", "reason": reason, "waits": call.is_awaited})
        self.call = None if turn.release.is_trial else call
        with translation.override(turn.language):
            words = self._words(call)
        return "".join(e.text for e in turn.say(words) if isinstance(e, Text)) if words else ""

    async def _is_offered(self) -> bool:
        release = self.turn.release
        return (
            release.design.handoff.enabled or (await database.read(live_settings, release)).enabled
        )

    def _has_escalated(self) -> bool:
        """Only as it becomes true, or a visitor whom staff had missed would be kept waiting."""
        variables = self.turn.toolbox.context.variables
        if ESCALATE not in variables.declared:
            return False
        was_set, is_set = variables.state.get("escalated", False), variables.own()[ESCALATE] is True
        if is_set != was_set:
            variables.state["escalated"] = is_set
        return is_set and not was_set

    def _call(self, reason: Reason) -> Call:
        settings, now = live_settings(self.turn.release), self.turn.toolbox.context.now
        is_open = opening_state(settings.hours or "24/7", str(now.tzinfo), now).status == "open"
        return Call(reason, settings, settings.enabled and is_open and not self.is_resumed)

    def _words(self, call: Call) -> str:
        if not call.is_awaited:
            if call.reason == Reason.VARIABLE:
                return ""  # the visitor has had an answer, and asked for nobody
            return _("No member of staff is here right now, but I can go on helping you.")
        words = _(
            "I have asked a member of staff to join, and you can go on writing. "
            "If nobody comes within %d min, I will carry on."
        )
        words %= call.settings.wait_minutes
        simulated = _("(This is a trial, so nobody was called.)")
        return f"{words} {simulated}" if self.turn.release.is_trial else words
