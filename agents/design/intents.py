"""What a visitor may say: intents, and the types of the values in them."""

from typing import Annotated, Literal

from django.utils.translation import gettext_lazy as _
from pydantic import Field, field_validator

from agents.design.parts import UNIQUE_NAMES, Filled, Label, Line, Name, Part
from agents.understanding import Patterns

PLACE = "place"
# An agent's own type of the same name comes first.
BUILT_IN_TYPES = {
    "text": _("any text"),
    "name": _("a person's name"),
    "number": _("number"),
    "party_size": _("number of people"),
    "date": _("date"),
    "time": _("time"),
    "datetime": _("date and time"),
    "phone": _("phone number"),
    "email": _("email address"),
    "yes_no": _("yes or no"),
    PLACE: _("a place in the catalog"),
}


class Entry(Part):
    name: Annotated[Filled, Label(_("Value"))]
    synonyms: Annotated[
        tuple[Filled, ...],
        Field(max_length=200),
        Label(_("Synonyms"), _("In any language, one on each line.")),
    ] = ()


class TypeDesign(Part):
    name: Annotated[Name, Label(_("Name"))]
    kind: Annotated[
        Literal["synonyms", "patterns", "text"],
        Label(
            _("Recognised by"),
            choices={
                "synonyms": _("a list of values"),
                "patterns": _("patterns"),
                "text": _("any text"),
            },
        ),
    ] = "synonyms"
    entries: Annotated[
        tuple[Entry, ...],
        Field(max_length=10_000),
        UNIQUE_NAMES,
        Label(_("Values"), adds=_("Add a value")),
    ] = ()
    fuzzy: Annotated[bool, Label(_("Allow typos and another word order"))] = True
    accepts_unknown: Annotated[bool, Label(_("Accept values that are not listed"))] = False
    patterns: Annotated[
        tuple[Filled, ...],
        Field(max_length=20),
        Label(_("Patterns"), _("Regular expressions such as DH[0-9]{6}, one on each line.")),
    ] = ()
    exclusions: Annotated[
        tuple[Filled, ...],
        Field(max_length=1000),
        Label(_("Never these"), _("One on each line."), rare=True),
    ] = ()

    @field_validator("patterns")
    @classmethod
    def _compile(cls, patterns: tuple[str, ...]) -> tuple[str, ...]:
        Patterns(patterns)
        return patterns


class IntentParameter(Part):
    name: Annotated[Name, Label(_("Name"), _("It fills the slot of the same name."))]
    type: Annotated[Filled, Label(_("Type"), choices=BUILT_IN_TYPES, refers_to="type")]


class PlaceButton(Part):
    label: Annotated[Filled, Label(_("Label"))]
    label_vi: Annotated[
        Line, Label(_("Label in Vietnamese"), _("Leave empty if it is the same."))
    ] = ""
    categories: Annotated[
        tuple[Line, ...],
        Label(_("Only on these categories"), _("Leave empty for all."), refers_to="category"),
    ] = ()


class IntentDesign(Part):
    name: Annotated[Name, Label(_("Name"))]
    phrases: Annotated[
        tuple[Filled, ...],
        Field(max_length=2000),
        Label(
            _("Training phrases"),
            _("In any language, one on each line. Mark a parameter as ($date 'tomorrow')."),
        ),
    ] = ()
    parameters: Annotated[
        tuple[IntentParameter, ...],
        Field(max_length=20),
        UNIQUE_NAMES,
        Label(_("Parameters"), adds=_("Add a parameter")),
    ] = ()
    description: Annotated[
        Line, Label(_("Description"), _("Helps the model when the phrases leave a doubt."))
    ] = ""
    button: Annotated[
        PlaceButton | None,
        Label(
            _("Button on place cards"),
            _("It runs this global intent, with the card's place as its parameter."),
            rare=True,
        ),
    ] = None
