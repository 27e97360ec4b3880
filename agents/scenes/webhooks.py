"""A handler's call to a webhook, and what its response does."""

import json
from collections.abc import Callable, Mapping
from typing import Any

from django.utils.translation import gettext as _

from agents.design.handlers import SYSTEM_SCENES, Handler
from agents.placeholders import REFERENCE
from agents.scenes import wire
from agents.scenes.content import as_lines, choices_of, link_of, markdown_of, plain
from agents.scenes.hearing import checked
from agents.scenes.interface import CallWebhook, StepError, Steps
from agents.scenes.memory import Memory
from agents.scenes.prompts import PromptQueue
from agents.scenes.references import References

MAX_PROMPT_LENGTH = 50_000


def call_webhook(
    memory: Memory, queue: PromptQueue, handler: Handler, trace: list[dict[str, Any]]
) -> Steps[str]:
    """Returns the scene that the response leads to, if any."""
    design = memory.script.design
    webhook = design.webhook_for(handler.webhook)
    if not webhook:
        raise StepError(_("The webhook has been withdrawn."))
    if not webhook.url or (memory.is_trial and not webhook.in_trials):
        trace.append({"kind": "webhook", "handler": handler.webhook, "is_skipped": True})
        return ""
    trace.append({"kind": "webhook", "handler": handler.webhook})
    body = wire.request(memory, handler.webhook, handler.go_to)
    response = wire.response((yield CallWebhook(webhook, body)))
    target = response.scene.target
    if target and target not in SYSTEM_SCENES and not design.scene(target):
        raise StepError(_("There is no scene named %s.") % target[:100])

    saved = wire.saved_types(memory)
    session = {n: wire.inward(saved.get(n, ""), v) for n, v in response.session.params.items()}
    memory.write("session", session)
    memory.write("user", response.user.params)
    memory.write("home", response.home.params)
    displays = _override_types(memory, response.session.type_overrides)
    _queue(memory, queue, response.prompt, displays)
    for name, answer in response.scene.slots.items():
        if (yield from _is_refused(memory, name, answer)):
            memory.refuse(name)
            _queue(memory, queue, answer.prompt, displays)
    return target


def _is_refused(memory: Memory, name: str, answer: wire.WireSlot) -> Steps[bool]:
    """Takes a changed value too. Client libraries send back each slot as they got it."""
    slot = memory.scene and memory.scene.slot(name)
    if not slot or slot.is_flow:
        return False
    if answer.status == "INVALID":
        return name in memory.slots
    value = wire.inward(slot.type, answer.value)
    if value is not None and value != memory.slots.get(name):
        try:
            value = yield from checked(memory, memory.type_of(slot), value)
        except ValueError as error:
            raise StepError(f"{name}: {error}") from None
        if isinstance(value, list) != slot.is_list:
            raise StepError(_("The slot %s was given the wrong number of values.") % name)
        memory.put(name, value)
    return False


def _override_types(memory: Memory, overrides: list[wire.TypeOverride]) -> dict[str, Any]:
    displays: dict[str, Any] = {}
    for override in overrides:
        entries = [entry for entry in override.synonym.entries if entry.name]
        displays |= {entry.name: entry.display for entry in entries}
        if override.name in memory.script.types:
            memory.kept.setdefault("types", {})[override.name] = {
                "replaces": override.mode == "TYPE_REPLACE",
                "entries": {entry.name: _names_of(entry) for entry in entries},
            }
    return displays


def _names_of(entry: wire.Entry) -> list[str]:
    title = entry.display.get("title")  # which is what a tap on it sends
    return [*entry.synonyms, *([title] if isinstance(title, str) and title else [])]


def _queue(
    memory: Memory, queue: PromptQueue, prompt: wire.WirePrompt, displays: Mapping[str, Any]
) -> None:
    references = References(memory)
    # A webhook may repeat the visitor's words, and those must not read anything.
    heard = json.dumps([memory.intent.query, memory.slots, memory.session], ensure_ascii=False)

    def resolved(text: str, write: Callable[[str], str]) -> str:
        if len(text) > MAX_PROMPT_LENGTH:
            raise StepError(_("The webhook's prompt is too long."))
        return REFERENCE.sub(lambda found: found[0] if found[0] in heard else write(found[0]), text)

    def as_text(text: str) -> str:
        return as_lines(resolved(text, references.text))

    if prompt.override:
        queue.clear()
    queue.add(as_text(plain(prompt.first_simple)))
    markdown = prompt.content.get("markdown")
    if isinstance(markdown, str):
        queue.add_content(references.source(resolved(markdown, str)))
        queue.allow_places_in(markdown, memory)
    else:
        queue.add_content(markdown_of(prompt.content, displays, as_text))
    queue.add(as_text(plain(prompt.last_simple)))
    queue.add(link_of(prompt.link, as_text))
    queue.suggest(suggestion.title for suggestion in prompt.suggestions)
    queue.suggest(choices_of(prompt.content, displays))
