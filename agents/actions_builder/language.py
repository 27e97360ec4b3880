"""Intents, types and entity sets. Those of every language that is kept are merged."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from agents.actions_builder import shapes
from agents.actions_builder.names import Names
from agents.actions_builder.project import File
from agents.actions_builder.prompts import Prompts
from agents.design.scenes import FLOW_TYPES
from agents.scenes.wire import INTENT_NAMES
from agents.understanding import Patterns

SYSTEM_INTENTS = {theirs: ours for ours, theirs in INTENT_NAMES.items()}
_SYSTEM_TYPES = {
    "actions.type.Number": "number",
    "actions.type.Date": "date",
    "actions.type.Time": "time",
    "actions.type.DateTime": "datetime",
    "actions.type.FreeText": "text",
}


class Language:
    def __init__(self, prompts: Prompts) -> None:
        self._prompts, self._project = prompts, prompts.project
        project = self._project
        self._sets = project.read("custom/entitySets", shapes.EntitySet)
        self._types = project.read("custom/types", shapes.Type)
        self._intents = {
            name: [file for _language, file in files]
            for name, files in project.read("custom/intents", shapes.Intent).items()
            if name not in SYSTEM_INTENTS
            and (not name.startswith("actions.") or files[0][1].content.training_phrases)
        }
        reserved = {*_SYSTEM_TYPES.values(), *FLOW_TYPES}
        self._type_names = Names(project, "type", self._types, reserved)
        self.intent_names = Names(project, "intent", self._intents)
        self._from_sets: list[dict[str, Any]] = []

    def type_named(self, name: str) -> str | None:
        return _SYSTEM_TYPES.get(name) or self._type_names.get(name)

    def intents(self) -> list[dict[str, Any]]:
        return [self._intent(name, files) for name, files in self._intents.items()]

    def types(self) -> list[dict[str, Any]]:
        """After the intents and the prompts, which add to them."""
        own = [
            {"name": self._type_names[name], **self._type([file for _language, file in files])}
            for name, files in self._types.items()
        ]
        return [*own, *self._from_sets]

    def _intent(self, name: str, files: list[File[shapes.Intent]]) -> dict[str, Any]:
        where = files[0].path
        declared = {p.name: p for file in reversed(files) for p in file.content.parameters}
        names = Names(self._project, "parameter", declared)
        phrases = (phrase for file in files for phrase in file.content.training_phrases)
        renamed = (
            re.sub(r"(?<=\(\$)[\w.-]+", lambda found: names.get(found[0], found[0]), phrase)
            for phrase in phrases
        )
        return {
            "name": self.intent_names[name],
            "phrases": _distinct(renamed),
            "parameters": [
                {"name": names[own], "type": self._parameter_type(parameter, where)}
                for own, parameter in declared.items()
            ],
        }

    def _parameter_type(self, parameter: shapes.Parameter, where: str) -> str:
        if sets := [s.entity_set for s in parameter.entity_set_references.entity_set_references]:
            return self._type_of_sets(sets, where)
        if parameter.type.list:
            self._project.note(where, f"{parameter.name} takes one value, not a list.")
        if not (name := self.type_named(parameter.type.name)):
            self._project.note(where, f"the type of {parameter.name}. It takes any text.")
        return name or "text"

    def _type_of_sets(self, sets: list[str], where: str) -> str:
        key = "/".join(sets)  # no type's name has a slash
        if f"/{key}" not in self._type_names:
            for name in set(sets) - self._sets.keys():
                self._project.note(where, f"the entity set {name} is missing.")
            files = (file for name in sets for _language, file in self._sets.get(name, ()))
            values = _distinct(member.id for file in files for member in file.content.entities)
            name = self._type_names[f"/{key}"] = self._type_names.unused(key)
            self._from_sets.append({"name": name, "entries": [{"name": v} for v in values]})
        return self._type_names[f"/{key}"]

    def _type(self, files: list[File[shapes.Type]]) -> dict[str, Any]:
        first = files[0].content
        common = {"exclusions": _distinct(e for file in files for e in file.content.exclusions)}
        if first.free_text is not None:
            return {"kind": "text", **common}
        if first.regular_expression is not None:
            return {"kind": "patterns", "patterns": _distinct(self._patterns(files)), **common}
        synonyms: dict[str, list[str]] = {}
        for file in files:
            for key, entity in file.content.synonym.entities.items():
                # A tap on a list's item sends its title.
                titles = self._prompts.item_titles.get(key, ())
                synonyms.setdefault(key.strip(), []).extend([*entity.synonyms, *titles])
        return {
            "entries": [{"name": k, "synonyms": _distinct(s)} for k, s in synonyms.items() if k],
            "fuzzy": first.synonym.match_type == "FUZZY_MATCH",
            "accepts_unknown": first.synonym.accept_unknown_values,
            **common,
        }

    def _patterns(self, files: list[File[shapes.Type]]) -> Iterator[str]:
        for file in files:
            entities = (file.content.regular_expression or shapes.Entities()).entities
            for pattern in (p for entity in entities.values() for p in entity.regular_expressions):
                try:
                    Patterns([pattern])
                except ValueError as error:
                    self._project.note(file.path, f"the pattern {pattern}. {error}")
                else:
                    yield pattern


def _distinct(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
