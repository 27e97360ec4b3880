"""Static prompts, with their strings and images written in."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic.alias_generators import to_camel

from agents.actions_builder import shapes
from agents.actions_builder.project import Project
from agents.placeholders import REFERENCE
from agents.scenes.content import choices_of, link_of, markdown_of, plain
from agents.scenes.prompts import MAX_SUGGESTIONS
from cards.allowlist import host_of

MAX_WORDINGS = 25  # for each language and channel

# Speech is shown as text, so every channel has it.
_EVERYWHERE = {"SPEECH", "WEB_LINK", "UNSPECIFIED"}
_CAPABILITIES = {"": _EVERYWHERE, "web": {*_EVERYWHERE, "RICH_RESPONSE"}}
_CONTENT = {"card", "image", "table", "list", "collection", "collectionBrowse", "media"}
_RESOURCE = re.compile(r"\$resources\.(?:strings\.([\w-]+)\.|(\w+)\.)(\w+(?:-\w+)*)")
_INDEXED = re.compile(r"\$(?:intent|scene|session|user|home)(?:\.\w+|\[(?:\d+|'\w+'|\"\w+\")\])+")
# Less than `literal` escapes, since staff will edit these words and wrote their links on purpose.
_MARKUP = re.compile(r"[\\`*_\[\]<|~]|&(?=#?\w+;)|^[#>+=-]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")


class Prompts:
    def __init__(self, project: Project) -> None:
        self.project = project
        self.named = project.read("custom/prompts", shapes.StaticPrompt)
        self.bundles = project.read("resources/strings", shapes.Bundle)
        self.image_hosts: set[str] = set()
        self.item_titles: dict[str, list[str]] = defaultdict(list)  # of lists' items, by key

    def of(self, handler: shapes.EventHandler, where: str) -> list[dict[str, Any]]:
        """In the project's language, and in each other one where they differ from that."""
        own = list(self._in_language(handler, "", where))
        prompts = list(own)
        for language in sorted(self.project.translations):
            if (translated := list(self._in_language(handler, language, where))) != own:
                prompts += [prompt | {"language": language} for prompt in translated]
        return prompts

    def text(self, template: str, where: str) -> str:
        return _Wording(self, "", where).resolved(template)

    def _in_language(
        self, handler: shapes.EventHandler, language: str, where: str
    ) -> Iterator[dict[str, Any]]:
        prompt = handler.static_prompt
        if name := handler.static_prompt_name:
            if not (files := self.named.get(name)):
                self.project.note(where, f"the prompt {name} is missing.")
                return
            prompt = next((file for own, file in files if own == language), files[0][1]).content
        if not prompt.candidates:
            return
        chosen = {channel: _first_for(has, prompt) for channel, has in _CAPABILITIES.items()}
        for candidate in prompt.candidates:
            lacking = ", ".join(sorted(_needs(candidate) - _CAPABILITIES["web"]))
            if lacking and candidate not in chosen.values():
                self.project.note(where, f"a prompt for devices with {lacking}.")
        for channel, candidate in chosen.items():
            if not channel or candidate is not chosen[""]:
                for wording in self._wordings(candidate.prompt_response, language, where):
                    yield wording | {"channel": channel}

    def _wordings(
        self, response: shapes.PromptResponse, language: str, where: str
    ) -> list[dict[str, Any]]:
        wording, found = _Wording(self, language, where), []
        while wording.number < min(wording.count, MAX_WORDINGS):
            if (prompt := wording.of(response)) not in found:
                found.append(prompt)
            wording.number += 1
        if wording.count > MAX_WORDINGS:
            self.project.note(where, f"the wordings of a prompt after the first {MAX_WORDINGS}.")
        return [prompt for prompt in found if any(prompt.values())]


@dataclass
class _Wording:
    """Wherever there is a choice of variants or strings, it takes the one at its number."""

    prompts: Prompts
    language: str
    where: str
    number: int = 0
    count: int = 1  # the wordings that it takes to use every choice seen so far

    def of(self, response: shapes.PromptResponse) -> dict[str, Any]:
        content, link = self._filled(response.content), self._filled(response.link)
        self._take_stock(content)
        titles = [self.resolved(suggestion.title) for suggestion in response.suggestions]
        suggestions = list(dict.fromkeys(filter(None, [*titles, *choices_of(content)])))
        if len(suggestions) > MAX_SUGGESTIONS:
            self._note(f"the suggestions after the first {MAX_SUGGESTIONS}.")
        closing = [self._simple(response.last_simple), link_of(link, as_source)]
        return {
            "text": self._simple(response.first_simple),
            "content": markdown_of(content, write=as_source),
            "closing": "\n\n".join(filter(None, closing)),
            "suggestions": [_without_placeholders(s) for s in suggestions[:MAX_SUGGESTIONS]],
            "override": response.override,
        }

    def resolved(self, text: str) -> str:
        # Twice, since a string may name an image or another string.
        text = _RESOURCE.sub(self._resource, _RESOURCE.sub(self._resource, text))
        return _INDEXED.sub(lambda path: re.sub(r"\[\W?(\w+)\W?\]", r".\1", path[0]), text)

    def _simple(self, simple: shapes.Simple) -> str:
        templates = (variant.text or variant.speech for variant in simple.variants)
        choices = [words for template in templates for words in self._every_reading(template)]
        words = self._pick(choices) if choices else ""
        if "<audio" in words:
            self._note("the sounds in a prompt.")
        return as_source(plain({"text": words}))

    def _every_reading(self, template: str) -> list[str]:
        wording, readings = _Wording(self.prompts, self.language, self.where), []
        while wording.number < wording.count:
            readings.append(wording.resolved(template))
            wording.number += 1
        return readings

    def _pick(self, choices: list[str]) -> str:
        self.count = max(self.count, len(choices))
        return choices[self.number % len(choices)]

    def _filled(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {to_camel(key): self._filled(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._filled(item) for item in value]
        return self.resolved(value) if isinstance(value, str) else value

    def _resource(self, reference: re.Match[str]) -> str:
        bundle, kind, name = reference.groups()
        if kind == "images" and (url := self.prompts.project.picture(name, self.language)):
            return url
        files = self.prompts.bundles.get(bundle, [])
        for _own, file in sorted(files, key=lambda each: each[0] != self.language):
            if strings := (file.content.root or {}).get(name):
                return self._pick([strings] if isinstance(strings, str) else strings)
        self._note(f"{reference[0]}, which is missing or is no text or image.")
        return ""

    def _take_stock(self, content: dict[str, Any]) -> None:
        for kind in content.keys() - _CONTENT:
            self._note(f"content of the kind {kind}.")
        if "media" in content:
            self._note("the media player. Its tracks are links.")
        for name, part in _parts(content):
            if name == "image" and (url := str(part.get("url") or "")):
                if url.startswith("$"):
                    self._note(f"the image at {url}, whose host is not known.")
                self.prompts.image_hosts |= {host_of(url) or ""} - {""}
            elif name == "items":
                if part.get("image"):
                    self._note("the images of a list's items.")
                if part.get("key") and part.get("title"):
                    self.prompts.item_titles[str(part["key"])].append(str(part["title"]))

    def _note(self, what: str) -> None:
        self.prompts.project.note(self.where, what)


def as_source(text: str) -> str:
    """It shows as this text, and its references still work."""
    lines = [" ".join(line.split()) for line in _without_placeholders(text).splitlines()]
    return re.sub(r"(?<=.)\n(?=.)", "  \n", "\n".join(map(_escaped, lines)))


def _escaped(line: str) -> str:
    inside = {at for found in REFERENCE.finditer(line) for at in range(*found.span())}
    return _MARKUP.sub(lambda m: m[0] if m.start() in inside else f"&#{ord(m[0])};", line)


def _without_placeholders(text: str) -> str:
    """Double braces mean nothing in a project."""
    return re.sub(r"\{(?=\{)", "{ ", text)


def _needs(candidate: shapes.Candidate) -> set[str]:
    return set(candidate.selector.surface_capabilities.capabilities)


def _first_for(capabilities: set[str], prompt: shapes.StaticPrompt) -> shapes.Candidate:
    """If none suits, the last one's words are better than silence."""
    suitable = (each for each in prompt.candidates if _needs(each) <= capabilities)
    return next(suitable, prompt.candidates[-1])


def _parts(value: Any, name: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    if isinstance(value, dict):
        yield name, value
        for key, item in value.items():
            yield from _parts(item, key)
    elif isinstance(value, list):
        for item in value:
            yield from _parts(item, name)
