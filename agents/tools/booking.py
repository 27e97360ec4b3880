"""The built-in booking: a request for a table, which staff accept or decline."""

from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from babel.dates import format_date
from django.utils.translation import gettext as _

from agents.design.tools import BookingTool
from agents.llm.interface import ToolSpec
from agents.tools.base import (
    Tool,
    ToolContext,
    ToolError,
    ToolResult,
    check_permission,
    checked_argument,
    object_schema,
    value_schema,
)
from agents.tools.effects import Effect
from agents.tools.http import ASKS_FIRST
from agents.tools.places import place_by_id
from agents.understanding import BUILT_IN, Context
from agents.values import ValueType
from places import hours
from places.hours.zones import local_time
from places.models import Place
from places.search import Scope

MAX_NAME_LENGTH = 100
MAX_NOTE_LENGTH = 500
_DESCRIPTION = "Ask a place in the catalog for a table. Its staff accept or decline later."
_PARAMETERS: dict[str, tuple[ValueType, str]] = {
    "place_id": ("string", "The place's id, from a tool result."),
    "date": ("string", "YYYY-MM-DD."),
    "time": ("string", "HH:MM, on the place's 24-hour clock."),
    "party_size": ("integer", "How many people."),
    "name": ("string", "The name to book under, as the visitor gave it."),
    "phone": ("string", "The visitor's phone number."),
    "note": ("string", "Any wishes that the visitor stated."),
}
_REQUIRED = [name for name in _PARAMETERS if name != "note"]


def booking_tool(design: BookingTool, scope: Scope) -> Tool:
    properties = {name: value_schema(*facts) for name, facts in _PARAMETERS.items()}
    description = f"{design.description or _DESCRIPTION}\n{ASKS_FIRST}"
    spec = ToolSpec(design.name, description, object_schema(properties, _REQUIRED))
    return Tool(spec, partial(_prepare, design, scope), partial(_check, design, scope))


def in_words(moment: datetime, language: str) -> str:
    return f"{moment:%H:%M}, {format_date(moment, 'full', language)}"


def _check(
    design: BookingTool, scope: Scope, arguments: dict[str, Any], context: ToolContext
) -> ToolResult:
    given = _given(design, arguments)
    if given["place_id"] and given["date"]:
        _start(design, place_by_id(given["place_id"], scope), given["date"], given["time"], context)
    return ToolResult({})


def _given(design: BookingTool, arguments: dict[str, Any]) -> dict[str, Any]:
    given = {
        name: checked_argument(name, arguments.get(name), kind)
        for name, (kind, _description) in _PARAMETERS.items()
    }
    given |= {name: " ".join((given[name] or "").split()) for name in ("name", "note")}
    for name, limit in (("name", MAX_NAME_LENGTH), ("note", MAX_NOTE_LENGTH)):
        if len(given[name]) > limit:
            raise ToolError(_("That is too long. The limit is %d characters.") % limit, name)
    if given["party_size"] is not None and not 1 <= given["party_size"] <= design.largest_party:
        why = _("A booking here is for 1 to %d people.") % design.largest_party
        raise ToolError(why, "party_size")
    return given


def _prepare(
    design: BookingTool, scope: Scope, arguments: dict[str, Any], context: ToolContext
) -> ToolResult:
    check_permission(design.allowed_when, context)
    given = _given(design, arguments)
    if missing := [name for name in _REQUIRED if given[name] in (None, "")]:
        raise ToolError(f"Ask the visitor for: {', '.join(missing)}.", missing[0])
    try:
        phone = BUILT_IN["phone"].check(given["phone"], Context(context.now, context.language))
    except ValueError as error:
        raise ToolError(str(error), "phone") from None

    place = place_by_id(given["place_id"], scope)
    starts_at = _start(design, place, given["date"], given["time"], context)
    rows = [
        (_("Place"), ", ".join(filter(None, [place.name_in(context.language), place.address]))),
        (_("When"), in_words(starts_at, context.language)),
        (_("People"), str(given["party_size"])),
        (_("Booked for"), given["name"]),
        (_("Phone"), phone),
        *([(_("Note"), given["note"])] if given["note"] else []),
    ]
    request = {name: given[name] for name in ("party_size", "name", "note")}
    request |= {"place_id": place.pk, "phone": phone, "starts_at": starts_at.isoformat()}
    return ToolResult({}, effect=Effect(design.name, _("Book a table"), rows, given, request))


def _start(
    design: BookingTool, place: Place, day: str, clock: str | None, context: ToolContext
) -> datetime:
    """With no `clock`, only a day on which no time would do is refused."""
    now = local_time(place.time_zone, context.now)
    try:
        start = datetime.combine(
            date.fromisoformat(day), time.fromisoformat((clock or "00:00").zfill(5)), now.tzinfo
        ).replace(second=0, microsecond=0)
    except ValueError:
        raise ToolError("Write the date as YYYY-MM-DD and the time as HH:MM.") from None
    if start.date() < now.date() or (clock and start <= now):
        raise ToolError(_("That time has passed."), "date" if start.date() < now.date() else "time")
    if start.date() > now.date() + timedelta(days=design.days_ahead):
        raise ToolError(_("Bookings open %d days ahead.") % design.days_ahead, "date")

    _check_hours(place, max(start, now), context.language, is_any_time=not clock)
    return start


def _check_hours(place: Place, start: datetime, language: str, *, is_any_time: bool) -> None:
    """Unknown hours are no reason to refuse: staff will see the request."""
    status, opens_at = hours.opening_state(place.opening_hours, place.time_zone, start)
    if status != "closed":
        return
    periods = hours.week_hours(place.opening_hours, place.time_zone, start)[start.date()]
    opens_later = any(period.end > start.replace(tzinfo=None) for period in periods)
    if is_any_time and opens_later:
        return
    why = _("%s is closed then.") % place.name_in(language)
    if periods and not (opens_later or is_any_time):
        why += " " + _("That day it closes at %s.") % f"{periods[-1].end:%H:%M}"
    if opens_at:
        why += " " + _("It next opens at %s.") % in_words(opens_at, language)
    raise ToolError(why, "time" if periods and not is_any_time else "date")
