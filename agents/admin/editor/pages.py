"""How a design is cut into the editor's pages."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from typing import Any, Protocol, TypeVar

from django.http import QueryDict
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from agents.admin.editor.forms import PartForm
from agents.admin.editor.pickers import Pickers
from agents.admin.editor.settings import Kind, Setting, setting_of, settings_of
from agents.design import AgentDesign, Fault, InvalidDesignError
from agents.design.parts import Part, Path

P = TypeVar("P", bound=Part)

GENERAL = "general"
# Any other list of parts has a section of its own, and any other setting is a general one.
_GROUPED = {
    "model": (_("Model"), ("model", "backup_model")),
    "catalog": (_("Places and cards"), ("catalog", "cards", "allowlist")),
    "look": (_("Look"), ("look",)),
    "variables": (_("Variables"), ("variables", "open_overrides", "home_variable")),
}


class Page(Protocol):
    """A piece of a design that is edited, and checked for conflicts, as one."""

    def form(self, design: AgentDesign, data: QueryDict | None = None) -> PartForm: ...

    def content(self, design: AgentDesign) -> Any:
        """As plain data."""

    def within(self, design: AgentDesign, path: Path) -> Path | None:
        """A path in the design as one in this page's form, or None if it is elsewhere."""

    def applied(self, design: AgentDesign, values: dict[str, Any]) -> AgentDesign:
        """Raises `InvalidDesignError`, with paths in this page's form."""


def fingerprint(page: Page, design: AgentDesign) -> str:
    return hashlib.sha256(json.dumps(page.content(design), sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True, slots=True)
class Section:
    """An entry in the editor's menu: a page of settings, or a list of parts with a page each."""

    slug: str
    title: str | Promise
    settings: tuple[Setting, ...]

    @property
    def is_list(self) -> bool:
        return self.settings[0].is_paged

    @property
    def takes_variables(self) -> bool:
        return self.slug not in (*_GROUPED, "intents", "types", "tests", "handoff")

    def url(self, agent_id: int) -> str:
        if self.slug == GENERAL:
            return reverse("admin:agents_agent_change", args=[agent_id])
        return reverse("admin:agents_agent_section", args=[agent_id, self.slug])

    def parts(self, design: AgentDesign) -> tuple[Any, ...]:
        first = self.settings[0]
        return getattr(design, first.name) if first.kind is Kind.PARTS else ()

    def form(self, design: AgentDesign, data: QueryDict | None = None) -> PartForm:
        return PartForm(AgentDesign, design, Pickers(design), data, only=self.settings)

    def content(self, design: AgentDesign) -> Any:
        return design.model_dump(mode="json", include={setting.name for setting in self.settings})

    def within(self, design: AgentDesign, path: Path) -> Path | None:
        return path if section_of(path) is self else None

    def applied(self, design: AgentDesign, values: dict[str, Any]) -> AgentDesign:
        return design.changed(**{s.name: values.get(s.name, s.default) for s in self.settings})


@dataclass(frozen=True, slots=True)
class PartPage:
    """One tool, scene or the like. It is found by name, so that others may move meanwhile."""

    section: Section
    name: str | None  # None for a new one
    cls: type[Part]

    def url(self, agent_id: int, view: str = "part") -> str:
        args = [agent_id, self.section.slug]
        return reverse(f"admin:agents_agent_{view}", args=args, query={"name": self.name})

    def index(self, design: AgentDesign) -> int | None:
        names = [part.name for part in self.section.parts(design)]
        return names.index(self.name) if self.name in names else None

    def part(self, design: AgentDesign) -> Any:
        index = self.index(design)
        return None if index is None else self.section.parts(design)[index]

    def form(self, design: AgentDesign, data: QueryDict | None = None) -> PartForm:
        return PartForm(self.cls, self.part(design), Pickers(design), data)

    def content(self, design: AgentDesign) -> Any:
        return (part := self.part(design)) and part.document()

    def within(self, design: AgentDesign, path: Path) -> Path | None:
        return path[2:] if path[:2] == (self.section.slug, self.index(design)) else None

    def applied(self, design: AgentDesign, values: dict[str, Any]) -> AgentDesign:
        part: Any = self.cls.read(values)
        parts, index = self.section.parts(design), self.index(design)
        at = len(parts) if index is None else index
        try:
            design = design.changed(**{self.section.slug: (*parts[:at], part, *parts[at + 1 :])})
        except InvalidDesignError as error:  # its name is taken, or the list is full
            raise InvalidDesignError([Fault(("name",), f.message) for f in error.faults]) from None
        if index is None or part.name == parts[index].name:
            return design
        return _redirected(design, self.section.slug.removesuffix("s"), self.name, part.name)


def _redirected(part: P, kind: str, old: str | None, new: str) -> P:
    """With everything that referred to a renamed thing of that kind following it."""

    def follow(setting: Setting, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(follow(setting, item) for item in value)
        if isinstance(value, Part):
            return _redirected(value, kind, old, new)
        return new if setting.label.refers_to == kind and value == old else value

    values = {s.name: follow(s, getattr(part, s.name)) for s in settings_of(type(part))}
    return part.model_copy(update=values)


@cache
def sections() -> dict[str, Section]:
    grouped = {name: slug for slug, (_title, names) in _GROUPED.items() for name in names}
    titles = {GENERAL: _("General")} | {slug: title for slug, (title, _names) in _GROUPED.items()}
    members: dict[str, list[Setting]] = {slug: [] for slug in titles}
    for setting in settings_of(AgentDesign):
        slug = grouped.get(setting.name, setting.name if setting.classes else GENERAL)
        members.setdefault(slug, []).append(setting)
    return {
        slug: Section(slug, titles.get(slug, own[0].label.title), tuple(own))
        for slug, own in members.items()
    }


def section_of(path: Path) -> Section:
    own = (s for s in sections().values() if path[:1] in [(t.name,) for t in s.settings])
    return next(own, sections()[GENERAL])


def page_of(section: Section, part: Any) -> PartPage:
    return PartPage(section, part.name, type(part))


@dataclass(frozen=True, slots=True)
class Pointer:
    """A fault, with where it is in words and as a link."""

    where: str
    message: str
    url: str


def pointer(agent_id: int, design: AgentDesign, fault: Fault) -> Pointer:
    section, path = section_of(fault.path), fault.path
    url = section.url(agent_id)
    if section.is_list and path[1:]:
        url = page_of(section, section.parts(design)[int(path[1])]).url(agent_id)
        path = path[2:]
    anchor = "-".join(map(str, path))
    return Pointer(_in_words(design, fault.path), fault.message, f"{url}#at-{anchor}")


def _in_words(design: AgentDesign, path: Path) -> str:
    words: list[str] = []
    found: Any = design
    for step in path:
        if isinstance(step, int) and isinstance(found, tuple):
            found = found[step]
            words.append(getattr(found, "name", str(step + 1)))
        elif isinstance(found, Part) and (setting := setting_of(type(found), step)):
            found = getattr(found, setting.name)
            words.append(str(setting.label.title))
    return " › ".join(words)
