"""An agent as a YAML file, or as the folder of an Actions Builder project."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import transaction
from django.utils.translation import gettext as _

from agents.design import AgentDesign, InvalidDesignError
from agents.documents import MAX_FILE_BYTES, AgentFileError, read_document
from agents.models import Agent


@dataclass(frozen=True, slots=True)
class AgentFile:
    slug: str  # may be empty
    design: AgentDesign
    notes: Sequence[str] = ()  # what could not be carried over
    pictures: Mapping[str, ContentFile] = field(default_factory=dict)  # by their name in storage

    def store_pictures(self) -> None:
        for name, content in self.pictures.items():
            if not default_storage.exists(name):
                default_storage.save(name, content)

    def slug_or(self, given: str | None) -> str:
        if not (slug := given or self.slug):
            raise AgentFileError(_("The file has no slug, so one must be given."))
        try:
            return Agent._meta.get_field("slug").clean(slug, None)
        except ValidationError as error:
            raise AgentFileError(f"slug: {error.messages[0]}") from None


def read_path(path: Path) -> AgentFile:
    if path.is_dir():
        from agents.actions_builder import read_project  # which a server never needs

        project, design = read_project(path)
        return AgentFile(project.slug, design, list(project.notes), project.pictures)
    with path.open("rb") as file:
        return read_yaml(file.read(MAX_FILE_BYTES + 1))


def read_yaml(content: bytes) -> AgentFile:
    document = read_document(content)
    if not isinstance(document, dict):
        raise AgentFileError(_("The file holds no agent. It should begin with slug: and name:."))
    slug = document.pop("slug", None)
    try:
        return AgentFile("" if slug is None else str(slug), AgentDesign.read(document))
    except InvalidDesignError as error:
        raise AgentFileError(str(error)) from None


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        style = "|" if "\n" in data else "'" if data[:1].isdigit() else None
        if re.search("[\x85\u2028\u2029]", data):  # line breaks, to YAML
            style = '"'
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    def ignore_aliases(self, data: Any) -> bool:
        return True


_Dumper.add_representer(str, _Dumper.represent_str)


def write_yaml(agent: Agent) -> str:
    """The draft."""
    document = {"slug": agent.slug, **agent.draft.document()}
    if variables := document.get("variables"):
        document["variables"] = {variable.pop("name"): variable for variable in variables}
    return yaml.dump(document, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)


@transaction.atomic
def store(slug: str, design: AgentDesign) -> Agent:
    """Makes the design the draft of the agent with this slug, which may be new."""
    agent = Agent.objects.select_for_update().filter(slug=slug).first() or Agent(slug=slug)
    if not agent.pk or agent.draft != design:
        agent.save_draft(design)
    return agent
