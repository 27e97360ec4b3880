from typing import Annotated, Any

from django.utils.translation import gettext_lazy as _
from pydantic import Field

from agents.design.parts import Filled, Label, Language, Line, Part


class Step(Part):
    """One message from the visitor, and what its reply must come to."""

    say: Annotated[Filled, Label(_("The visitor says"), _("“Confirm” confirms an action."))]
    text: Annotated[tuple[Line, ...], Label(_("The reply contains"))] = ()
    not_text: Annotated[tuple[Line, ...], Label(_("The reply does not contain"), rare=True)] = ()
    places: Annotated[
        tuple[Line, ...], Label(_("Places shown"), _("Names or ids."), rare=True)
    ] = ()
    cards: Annotated[tuple[Line, ...], Label(_("Cards shown"), _("Their keys."), rare=True)] = ()
    tools: Annotated[tuple[Line, ...], Label(_("Tools called"), rare=True)] = ()
    variables: Annotated[dict[str, Any], Label(_("Variables afterwards"), rare=True)] = {}
    scene: Annotated[Line, Label(_("Scene afterwards"), _("A dash means none."), rare=True)] = ""


class ConversationTest(Part):
    name: Annotated[Filled, Label(_("Name"))]
    language: Annotated[Language, Label(_("The visitor's language"), refers_to="language")] = ""
    variables: Annotated[dict[str, Any], Label(_("Variables at the start"))] = {}
    steps: Annotated[
        tuple[Step, ...], Field(max_length=50), Label(_("Steps"), adds=_("Add a step"))
    ] = ()
