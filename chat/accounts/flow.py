"""What is said in the chat while an account is linked. Blocking."""

import logging
import re

from django.urls import reverse
from django.utils.translation import gettext as _

from agents.scenes.interface import FlowStep
from cards.reply import literal
from chat.accounts import links
from chat.accounts.links import ERROR, LINKED, REJECTED
from chat.accounts.models import SignIn, SignInProvider
from chat.scenes.flows import Asking

logger = logging.getLogger(__name__)

_RESULTS = (LINKED, REJECTED, ERROR)
_CODE = re.compile(r"(?<![0-9])([0-9]{3})[ .-]?([0-9]{3})(?![0-9])")


def link_account(asking: Asking) -> FlowStep:
    if asking.release.is_trial:
        return _simulate(asking)
    conversation, agent_id = asking.conversation, asking.release.agent_id
    if links.links_of(agent_id, conversation.visitor_key).exists():
        return FlowStep(result=LINKED)
    if not (provider := SignInProvider.objects.filter(agent=agent_id).first()):
        logger.warning("The agent %s has no sign-in provider.", asking.release.agent_slug)
        return FlowStep(result=ERROR)
    if asking.text is None:
        return _invite(asking, provider)
    if code := _CODE.search(asking.text):
        return _check_code(asking, provider, "".join(code.groups()))
    if (agrees := asking.yes_or_no()) is False:
        SignIn.objects.filter(conversation=conversation).delete()
        return FlowStep(result=REJECTED)
    return _invite(asking, provider) if agrees else FlowStep()


def _invite(asking: Asking, provider: SignInProvider, preface: str = "") -> FlowStep:
    sign_in = links.open_sign_ins().filter(conversation=asking.conversation).first()
    if sign_in and sign_in.code:
        words = _("Type the six digits that you were shown after signing in.")
    else:
        if not sign_in or sign_in.has_returned:
            SignIn.objects.filter(conversation=asking.conversation).delete()
            sign_in = SignIn.objects.create(provider=provider, conversation=asking.conversation)
        label = literal(_("Sign in with %s") % provider.name)
        link = f"**[{label}]({reverse('chat:sign_in', args=[sign_in.state])})**"
        words = f"{link}\n\n" + _("To undo this at any time, write “unlink”.")
    return FlowStep(f"{preface}\n\n{words}", [_("No, thanks")])


def _check_code(asking: Asking, provider: SignInProvider, code: str) -> FlowStep:
    if result := links.redeem(asking.conversation.id, code):
        return FlowStep(result=result)
    return _invite(asking, provider, _("That code is wrong, or too old."))


def _simulate(asking: Asking) -> FlowStep:
    if asking.simulated.get("account_linking"):
        return FlowStep(result=LINKED)
    if asking.text is None:
        return FlowStep(_("This is a trial, so no one signs in. Choose a result."), _RESULTS)
    result = asking.text.strip().upper()
    if result not in _RESULTS:
        result = {True: LINKED, False: REJECTED, None: ""}[asking.yes_or_no()]
    if result == LINKED:
        asking.simulate("account_linking", LINKED)
    return FlowStep(result=result or None)
