"""Compares a step of a test with what was seen."""

import json
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.design import AgentDesign
from agents.design.tests import Step
from agents.values import as_text, as_type
from chat.trials.observing import Seen

NO_SCENE = "-"
_DASHES = (NO_SCENE, "–", "—")
_QUOTED_CHARACTERS = 300


def unmet(step: Step, seen: Seen, design: AgentDesign) -> Iterator[str]:
    """A sentence for each expectation that the reply falls short of."""
    yield from _text(step, seen)
    known = {plain(name) for name in (*seen.places, *seen.places.values())}
    if places := [place for place in step.places if plain(place) not in known]:
        wording = _("These places were not shown: %(missing)s. Shown: %(found)s.")
        yield _missing(wording, places, seen.places.values(), {})
    if cards := [key for key in step.cards if key not in seen.cards]:
        wording = _("These cards were not shown: %(missing)s. Shown: %(found)s.")
        yield _missing(wording, cards, seen.cards, seen.card_problems)
    if tools := [name for name in step.tools if name not in seen.tools]:
        wording = _("These tools did not run: %(missing)s. Ran: %(found)s.")
        yield _missing(wording, tools, seen.tools, seen.tool_errors)
    yield from _variables(step, seen, design)
    if step.scene and seen.after.scene != ("" if step.scene in _DASHES else step.scene):
        scenes = {"expected": step.scene, "found": seen.after.scene or _("none")}
        yield _("The scene should be %(expected)s, but is %(found)s.") % scenes


def plain(text: str) -> str:
    """Letter case and spacing do not count. Accents do."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _text(step: Step, seen: Seen) -> Iterator[str]:
    text = plain(seen.text)
    absent = [part for part in step.text if plain(part) not in text]
    present = [part for part in step.not_text if part and plain(part) in text]
    for part in absent:
        yield _("The reply does not contain “%s”.") % part
    for part in present:
        yield _("The reply should not contain “%s”.") % part
    if absent or present:
        yield _("It was: “%s”") % Truncator(" ".join(seen.text.split())).chars(_QUOTED_CHARACTERS)


def _missing(
    wording: str, missing: list[str], found: Collection[str], reasons: Mapping[str, str]
) -> str:
    explained = (f"{name} ({reasons[name]})" if name in reasons else name for name in missing)
    return wording % {"missing": ", ".join(explained), "found": ", ".join(found) or _("none")}


def _variables(step: Step, seen: Seen, design: AgentDesign) -> Iterator[str]:
    values = seen.after.session | seen.after.slots | seen.after.variables
    for name, expected in step.variables.items():
        found = values.get(name)
        if declared := design.variables_by_name.get(name):
            with suppress(ValueError):
                expected = as_type(declared.type, expected)
        if name not in values and expected is not None:
            yield _("No variable or filled slot is named %s.") % name
        elif not _is_same(expected, found):
            facts = {"name": name, "expected": _written(expected), "found": _written(found)}
            yield _("%(name)s should be %(expected)s, but is %(found)s.") % facts


def _is_same(expected: Any, found: Any) -> bool:
    if isinstance(expected, dict | list):
        return bool(expected == found)
    return as_text(expected) == as_text(found)  # so 4 is "4", and 1 is not true


def _written(value: Any) -> str:
    return Truncator(json.dumps(value, ensure_ascii=False)).chars(_QUOTED_CHARACTERS)
