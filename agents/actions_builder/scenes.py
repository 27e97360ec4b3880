"""Scenes and global intents."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from agents.actions_builder import shapes
from agents.actions_builder.language import SYSTEM_INTENTS, Language
from agents.actions_builder.names import Names
from agents.actions_builder.prompts import Prompts, as_source
from agents.design.handlers import END, NO_INPUT, NO_MATCH, START
from agents.design.scene_checks import ROOTS
from agents.expressions import ExpressionError, parse
from agents.scenes.wire import END_NAMES

Document = dict[str, Any]

_FLOW_TYPES = {
    "actions.type.AccountLinking": "account_linking",
    "actions.type.Notifications": "notifications",
    "actions.type.DailyUpdates": "daily_updates",
}
_QUOTED_OR_DOLLAR = re.compile(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\$(?=\w)""")


class Scenes:
    def __init__(self, prompts: Prompts, language: Language) -> None:
        self._prompts, self._language, self._project = prompts, language, prompts.project
        self._files = self._project.read_own("custom/scenes", shapes.Scene)
        self._names = Names(self._project, "scene", self._files)
        actions = self._project.read_own("actions", shapes.Actions).values()
        self._actions = {name: a for file in actions for name, a in file.content.custom.items()}
        self.webhook_handlers: dict[str, None] = {}  # those that are called, in order

    def convert(self) -> Document:
        scenes = [self._scene(name, file.content, file.path) for name, file in self._files.items()]
        handlers = [
            handler
            for intent, file in self._project.read_own("custom/global", shapes.Event).items()
            for handler in self._on_intent(intent, file.content, file.path)
        ]
        start = next((handler for handler in handlers if handler["intent"] == START), None)
        if not start:
            self._project.note("custom/global", "there is no main intent, so nothing starts it.")
        elif not start["go_to"]:
            # Outside a scene, what matches no intent would be free chat.
            start["go_to"] = self._names.unused("Listening")
            scenes.append({"name": start["go_to"]})
        return {
            "scenes": [scene | {"side_questions": False} for scene in scenes],
            "handlers": handlers,
        }

    def _scene(self, name: str, scene: shapes.Scene, where: str) -> Document:
        names = Names(self._project, "slot", (slot.name for slot in scene.slots))
        slots = [{"name": names[slot.name], **self._slot(slot, where)} for slot in scene.slots]
        # Or the last visit's refusal would meet the conditions before the visitor is asked.
        resets = [
            {"variable": f"session.params.{slot['save_as']}", "expression": "null"}
            for slot in slots
            if slot["type"] in _FLOW_TYPES.values() and slot["save_as"].isidentifier()
        ]
        return {
            "name": self._names[name],
            "on_enter": self._handler(scene.on_enter, where) | {"updates": resets},
            "conditions": [
                {"when": condition, **self._event(event, where)}
                for event in scene.conditional_events
                if (condition := self._condition(event.condition, where))
            ],
            "slots": slots,
            "on_slot_filled": self._handler(scene.on_slot_updated, where),
            "handlers": [
                handler
                for event in scene.intent_events
                for handler in self._on_intent(event.intent, event, where)
            ],
        }

    def _slot(self, slot: shapes.Slot, where: str) -> Document:
        prompts, kind = slot.prompt_settings, slot.type.name
        misses = (
            *(prompts.no_match_prompt1, prompts.no_match_prompt2, prompts.no_match_final_prompt),
            *(prompts.no_input_prompt1, prompts.no_input_prompt2, prompts.no_input_final_prompt),
        )
        document: Document = {
            "type": _FLOW_TYPES.get(kind) or self._language.type_named(kind) or "text",
            "required": slot.required,
            "is_list": slot.type.list,
            "ask": self._handler(prompts.initial_prompt, where),
            "handlers": [
                {"intent": self._intent(intent), **self._handler(handler, where)}
                for intent, handler in zip((*NO_MATCH, *NO_INPUT), misses, strict=True)
                if handler
            ],
            "save_as": slot.commit_behavior.write_session_param.replace("$$", slot.name),
            "default_from": slot.default_value.session_param.replace("$$", slot.name),
            "default": slot.default_value.constant,
        }
        if kind in _FLOW_TYPES:
            return self._as_flow(document, slot.config, where)
        if self._language.type_named(kind):
            return document
        if kind.startswith("actions.type."):
            self._project.note(where, f"{kind}. The slot {slot.name} stays empty, as if refused.")
            return document | {"required": False}
        self._project.note(where, f"the type of {slot.name} is missing. It takes any text.")
        return document

    def _as_flow(self, slot: Document, config: Any, where: str) -> Document:
        sent = str(_within(config, "intent", "intentName") or "")
        if sent and sent not in self._language.intent_names:
            self._project.note(where, f"the intent {sent} is missing, so it cannot be sent.")
        title = self._actions.get(sent, shapes.Action()).engagement.title
        context = _within(config, "opt_context") or _within(config, "optContext") or title
        if (words := self._prompts.text(str(context), where)) and not slot["ask"]["say"]:
            slot["ask"]["say"] = [{"text": as_source(f"{words[0].upper()}{words[1:]}:")}]
        if slot["type"] == "account_linking":
            self._project.note(where, "Google's sign-in. Add a sign-in provider in the admin.")
        return slot | {"sends": self._language.intent_names.get(sent, "")}

    def _on_intent(self, name: str, event: shapes.Event, where: str) -> Iterator[Document]:
        if intent := SYSTEM_INTENTS.get(name) or self._language.intent_names.get(name):
            yield {"intent": self._intent(intent), **self._event(event, where)}
        elif name.startswith("actions."):
            self._project.note(where, f"the handler of {name}, which only the Assistant raises.")
        else:
            self._project.note(where, f"the handler of {name}, since that intent is missing.")

    def _intent(self, name: str) -> str:
        if name in NO_INPUT:
            self._project.note("no input", "its prompts play only in a scene that is given a wait.")
        return name

    def _event(self, event: shapes.Event, where: str) -> Document:
        name = event.transition_to_scene
        target = END if name in END_NAMES else self._names.get(name, "")
        if name and not target:
            self._project.note(where, f"the transition to {name}, since that scene is missing.")
        return self._handler(event.handler, where) | {"go_to": target}

    def _handler(self, handler: shapes.EventHandler, where: str) -> Document:
        if handler.webhook_handler:
            self.webhook_handlers[handler.webhook_handler] = None
        return {"webhook": handler.webhook_handler, "say": self._prompts.of(handler, where)}

    def _condition(self, written: str, where: str) -> str:
        """Empty if it cannot be carried over."""
        source = _QUOTED_OR_DOLLAR.sub(lambda found: found[1] or "", written) or "true"
        try:
            unknown = {path.parts[0] for path in parse(source).paths} - set(ROOTS)
            problem = unknown and f"Placard has no {', '.join(sorted(unknown))}."
        except ExpressionError as error:
            problem = str(error)
        if problem:
            self._project.note(where, f"the condition {written}, with its handler. {problem}")
        return "" if problem else source


def _within(value: Any, *keys: str) -> Any:
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value
