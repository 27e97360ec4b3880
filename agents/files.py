"""An agent as a YAML file."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from agents.design import AgentDesign, InvalidDesignError
from agents.models import Agent

MAX_FILE_BYTES = 2_000_000
_MAX_VALUES = 300_000  # aliases can make a small file a huge value
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,15}")
_DECIMAL = re.compile(r"-?[0-9]{1,20}\.[0-9]{1,20}(?P<exponent>e[-+][0-9]{1,2})?")


class AgentFileError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class AgentFile:
    slug: str  # may be empty
    design: AgentDesign
    notes: Sequence[str] = ()  # what could not be carried over

    def slug_or(self, given: str | None) -> str:
        if not (slug := given or self.slug):
            raise AgentFileError(_("The file has no slug, so one must be given."))
        try:
            return Agent._meta.get_field("slug").clean(slug, None)
        except ValidationError as error:
            raise AgentFileError(f"slug: {error.messages[0]}") from None


def read_path(path: Path) -> AgentFile:
    with path.open("rb") as file:
        return read_yaml(file.read(MAX_FILE_BYTES + 1))


def read_yaml(content: bytes) -> AgentFile:
    if len(content) > MAX_FILE_BYTES:
        raise AgentFileError(_("The file is larger than 2 MB."))
    try:
        root = yaml.compose(content, yaml.BaseLoader)
        document = root and _Reader().value(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        why = _("This is not valid YAML, at line %(line)d: %(problem)s.")
        raise AgentFileError(why % {"line": line, "problem": error.problem}) from None
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise AgentFileError(_("This is not valid YAML: %s") % error) from None
    if not isinstance(document, dict):
        raise AgentFileError(_("The file holds no agent. It should begin with slug: and name:."))
    slug = document.pop("slug", None)
    try:
        return AgentFile("" if slug is None else str(slug), AgentDesign.read(document))
    except InvalidDesignError as error:
        raise AgentFileError(str(error)) from None


class _Reader:
    """Guesses less than YAML does, so that 0912, no, 19:30 and 1e3 stay as they were typed."""

    def __init__(self) -> None:
        self.count = 0

    def value(self, node: yaml.Node) -> Any:
        self.count += 1
        if self.count > _MAX_VALUES:
            raise AgentFileError(_("The file holds too many values."))
        if isinstance(node, yaml.ScalarNode):
            return node.value if node.style else _bare(node.value)
        if isinstance(node, yaml.SequenceNode):
            return [self.value(item) for item in node.value]
        mapping = {}
        for key, item in node.value:
            line = {"line": key.start_mark.line + 1}
            if not isinstance(key, yaml.ScalarNode):
                why = _("Line %(line)d: put quotes around a value that starts with {{.")
                raise AgentFileError(why % line)
            if key.value in mapping:
                why = _("Line %(line)d: %(name)s is given twice.")
                raise AgentFileError(why % (line | {"name": key.value}))
            mapping[key.value] = self.value(item)
        return mapping


def _bare(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    if _INTEGER.fullmatch(text):
        return int(text)
    decimal = _DECIMAL.fullmatch(text)
    return float(text) if decimal and (decimal["exponent"] or str(float(text)) == text) else text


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
