"""What happened behind a reply, in words for staff. All of it is text, for a template to escape."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.text import Truncator, capfirst
from django.utils.translation import gettext as _

from agents.design.handoff import Reason
from agents.prompt import system_prompt
from agents.releases import LoadedRelease
from chat.models import Message

Entry = Mapping[str, Any]
_SUMMARY_CHARACTERS = 200
_DETAIL_CHARACTERS = 60_000  # more than any prompt that staff can write


@dataclass(frozen=True, slots=True)
class Line:
    title: str
    summary: str = ""
    details: Sequence[tuple[str, str]] = ()  # headings and texts, folded away
    is_fault: bool = False


def lines_of(release: LoadedRelease, reply: Message, trace: Iterable[Entry]) -> list[Line]:
    lines = [_line(release, entry) for entry in trace]
    if reply.rejected_tags:
        ids = ", ".join(place_id or _("(broken tag)") for place_id in reply.rejected_tags)
        why = _("No tool gave this conversation such a place, or it is not published.")
        lines.append(Line(_("Rejected tags"), _short(ids), [(why, ids)], is_fault=True))
    if reply.error_kind:
        lines.append(Line(_("Failure"), f"{reply.error_kind}: {reply.error_detail}", is_fault=True))
    if reply.source and reply.has_ended:
        lines.append(Line(_("Reply as written"), details=[("", reply.source)]))
    return lines


def pairs(values: Mapping[str, Any]) -> str:
    return _short(", ".join(f"{name} = {written(value)}" for name, value in values.items()))


def written(value: Any, indent: int | None = None) -> str:
    return json.dumps(value, ensure_ascii=False, indent=indent)[:_DETAIL_CHARACTERS]


def _line(release: LoadedRelease, entry: Entry) -> Line:
    if entry.get("kind") == "prompt":
        values, situation = entry["values"], entry["situation"]
        prompt = system_prompt(release.design, release.cards_prompt, values, situation)
        return Line(_("Prompt"), pairs(values), [("", prompt)])
    return _KINDS.get(entry.get("kind", ""), _other)(entry)


def _tool(entry: Entry) -> Line:
    arguments, result = entry["arguments"], entry["result"]
    error = result.get("error")
    summary = f"{entry['name']}: {error}" if error else f"{entry['name']} {arguments}"
    details = [(_("Arguments"), str(arguments)), (_("Result"), written(result, 2))]
    return Line(_("Tool"), _short(summary), details, is_fault=bool(error))


def _variables(entry: Entry) -> Line:
    changes = entry["changes"].items()
    text = "\n".join(f"{name}: {written(old)} → {written(new)}" for name, (old, new) in changes)
    return Line(_("Variables"), _short(text), [("", text)] if _short(text) != text else ())


def _tokens(entry: Entry) -> Line:
    counts = {way: number_format(entry[way], force_grouping=True) for way in ("input", "output")}
    return Line(_("Tokens"), _("%(input)s read, %(output)s written") % counts)


def _backup(entry: Entry) -> Line:
    return Line(_("Backup model"), entry["reason"], is_fault=True)


def _intent(entry: Entry) -> Line:
    params = f" ({pairs(entry['params'])})" if entry["params"] else ""
    return Line(_("Matched intent"), entry["name"] + params)


def _transition(entry: Entry) -> Line:
    return Line(_("Goes to"), entry["to"])


def _scene(entry: Entry) -> Line:
    asked = entry["asked"] and _("asking for %s") % entry["asked"]
    parts = (entry["name"], pairs(entry["slots"]), asked)
    return Line(_("Scene"), " · ".join(filter(None, parts)))


def _condition(entry: Entry) -> Line:
    if "error" in entry:
        return Line(_("Condition"), f"{entry['when']}: {entry['error']}", is_fault=True)
    return Line(_("Condition met"), entry["when"])


def _webhook(entry: Entry) -> Line:
    if entry.get("is_skipped"):
        why = _("%s was not called: it has no URL, or is not to be called in trials.")
        return Line(_("Webhook"), why % entry["handler"])
    return Line(_("Webhook"), entry["handler"])


def _refused(entry: Entry) -> Line:
    return Line(_("Slot refused"), entry["slot"], is_fault=True)


def _reading(entry: Entry) -> Line:
    said = entry.get("error") or written(entry["result"])
    return Line(_("The model's reading"), _short(said), is_fault="error" in entry)


def _error(entry: Entry) -> Line:
    return Line(_("Failure"), entry["error"], is_fault=True)


def _handoff(entry: Entry) -> Line:
    return Line(_("Handoff"), str(Reason(entry["reason"]).label))


def _other(entry: Entry) -> Line:
    facts = {name: value for name, value in entry.items() if name != "kind"}
    title = capfirst(str(entry.get("kind") or next(iter(facts), "")).replace("_", " "))
    is_cut = pairs(facts).endswith("…")
    return Line(title, pairs(facts), [("", written(facts, 2))] if is_cut else (), "error" in facts)


def _short(text: str) -> str:
    return Truncator(text).chars(_SUMMARY_CHARACTERS, truncate="…")


_KINDS: dict[str, Callable[[Entry], Line]] = {
    "tool": _tool,
    "variables": _variables,
    "tokens": _tokens,
    "backup": _backup,
    "intent": _intent,
    "transition": _transition,
    "scene": _scene,
    "condition": _condition,
    "webhook": _webhook,
    "refused": _refused,
    "reading": _reading,
    "error": _error,
    "handoff": _handoff,
}
