"""What is said in the chat while a visitor agrees to notifications or daily updates. Blocking."""

from contextlib import suppress
from datetime import time
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from agents.scenes.interface import FlowStep
from agents.understanding import BUILT_IN, is_question
from cards.reply import literal
from chat.models.conversations import WEB
from chat.notifications import schedule
from chat.notifications.models import Subscription
from chat.notifications.subscriptions import Subscriber
from chat.scenes.flows import Asking

_USUAL_TIMES = ("07:00", "12:00", "18:00")


def how_to_stop() -> str:
    return _("To stop these messages, write “unsubscribe”.")


def agree_to_notifications(asking: Asking) -> FlowStep:
    def result(status: str) -> dict[str, Any]:
        visitor = asking.conversation.visitor_key
        return {"permissionStatus": status, "additionalUserData": {"updateUserId": visitor}}

    if _has_agreed(asking):
        return FlowStep(_offer_push(asking), result=result("ALREADY_GRANTED"))
    if asking.text is None:
        return FlowStep(_("May I send you notifications?"), [_("Yes"), _("No, thanks")])
    match asking.yes_or_no():
        case True:
            return FlowStep(_subscribe(asking), result=result("PERMISSION_GRANTED"))
        case False:
            return FlowStep(result={"permissionStatus": "PERMISSION_DENIED"})
    return FlowStep()


def agree_to_daily_updates(asking: Asking) -> FlowStep:
    """Naming a time is the consent. Doing it again changes the time."""
    if not asking.slot.sends:
        return FlowStep(result={"status": "CANCELLED"})
    question = _("May I send you an update every day? If so, tell me at what time.")
    choices = [*_USUAL_TIMES, _("No, thanks")]
    if asking.text is None:
        return FlowStep(question, choices)
    if at := _time_in(asking):
        zone = asking.variables.state.get("time_zone") or str(asking.context.now.tzinfo)
        due_at = schedule.next_after(timezone.now(), at, zone)
        facts = {"time": f"{at:%H:%M}", "zone": literal(zone.replace("_", " "))}
        words = _("Every day at %(time)s (%(zone)s).") % facts
        advice = _subscribe(asking, time=at, time_zone=zone, due_at=due_at)
        return FlowStep(f"{words} {advice}", result={"status": "OK", "time": facts["time"]})
    match asking.yes_or_no():
        case True:
            return FlowStep(_("At what time?"), choices)
        case False:
            return FlowStep(result={"status": "CANCELLED"})
    return FlowStep()


def _time_in(asking: Asking) -> time | None:
    text, kind = asking.text or "", BUILT_IN["time"]
    if is_question(text) or asking.yes_or_no() is False:
        return None
    with suppress(ValueError):
        return time.fromisoformat(str(kind.check(text.strip(), asking.context)))
    named = {str(found.value) for found in kind.find(text, asking.context, asked=True)}
    return time.fromisoformat(named.pop()) if len(named) == 1 else None


def _subscriber(asking: Asking) -> Subscriber:
    return Subscriber(asking.release.agent_id, asking.conversation.visitor_key)


def _has_agreed(asking: Asking) -> bool:
    kind, topic = asking.slot.type, asking.slot.sends
    if asking.release.is_trial:
        return topic in asking.simulated.get(kind, ())
    return _subscriber(asking).subscriptions.filter(kind=kind, topic=topic).exists()


def _subscribe(asking: Asking, **timing: Any) -> str:
    """Returns what the visitor should know."""
    if asking.release.is_trial:
        asking.simulate(asking.slot.type, asking.slot.sends)
        return _("This is a trial, so nothing will be sent.")
    Subscription.objects.update_or_create(
        agent_id=asking.release.agent_id,
        visitor=asking.conversation.visitor_key,
        kind=asking.slot.type,
        topic=asking.slot.sends,
        defaults=timing,
    )
    return f"{how_to_stop()}\n\n{_offer_push(asking)}"


def _offer_push(asking: Asking) -> str:
    if asking.conversation.channel != WEB or asking.release.is_trial:
        return ""
    label = _("Get them in this browser, even when the chat is closed")
    return f"**[{label}]({_subscriber(asking).link('notifications')})**"
