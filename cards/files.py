"""Card templates as YAML: one template in a file, or a list of them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import yaml
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext_lazy as _

from cards.aliases import MAX_VALUES, count_values
from cards.design import Design
from cards.documents import TemplateDocumentSerializer, described_errors, design_document
from cards.fields import is_plain_number
from cards.models import CardTemplate
from places.language import in_language

MAX_FILE_BYTES = 5_000_000


class CardFileError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class CardEntry:
    key: str
    name: str
    design: Design


class _Loader(yaml.SafeLoader):
    """Stock YAML keeps the last of a repeated key, and reads 19:30 as 1170 and 0123 as 83."""

    values = 0

    def construct_document(self, node: yaml.Node) -> Any:
        self.values += count_values(node)
        if self.values > MAX_VALUES:
            raise CardFileError("The file holds too many values.")
        try:
            return super().construct_document(node)
        except (KeyError, AttributeError):  # as in `!!bool maybe`
            raise yaml.YAMLError("A value is not what its !! tag says.") from None

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        seen = set()
        for key in (key for key, _value in node.value if isinstance(key, yaml.ScalarNode)):
            if key.value in seen:
                problem = f"“{key.value}” is given twice. Put a line of --- between two cards."
                raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
            seen.add(key.value)
        return super().construct_mapping(node, deep)

    def construct_number(self, node: yaml.ScalarNode) -> Any:
        if not is_plain_number(node.value) or re.match(r"-?0\d", node.value):
            return node.value
        return float(node.value) if "." in node.value else int(node.value)


_Loader.add_constructor("tag:yaml.org,2002:int", _Loader.construct_number)
_Loader.add_constructor("tag:yaml.org,2002:float", _Loader.construct_number)


def read_cards(content: bytes) -> list[CardEntry]:
    if len(content) > MAX_FILE_BYTES:
        raise CardFileError("The file is larger than 5 MB.")
    try:
        documents = [doc for doc in yaml.load_all(content, _Loader) if doc is not None]
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise CardFileError(f"This is not valid YAML: {error}") from None
    items = [item for doc in documents for item in (doc if isinstance(doc, list) else [doc])]
    entries = [_entry(item, number) for number, item in enumerate(items, 1)]
    if not entries:
        raise CardFileError("The file holds no card.")
    for key, count in Counter(entry.key for entry in entries).items():
        if count > 1:
            raise CardFileError(f"Two cards have the key {key}.")
    return entries


def _entry(item: Any, number: int) -> CardEntry:
    document = TemplateDocumentSerializer(data=item)
    if not document.is_valid():
        raise CardFileError("\n".join(described_errors(document.errors, f"Card {number}")))
    key = document.validated_data["key"]
    return CardEntry(key, document.validated_data.get("name", key), document.design())


@transaction.atomic
def import_cards(entries: Iterable[CardEntry], *, publish: bool) -> list[str]:
    """Store every card or none. Returns a line about each."""
    report, note = [], in_language(_("Imported."), settings.LANGUAGE_CODE)
    for entry in entries:
        template = CardTemplate.objects.filter(key=entry.key).first() or CardTemplate(key=entry.key)
        outcome = _store(entry, template)
        if publish and template.has_unpublished_changes():
            try:
                outcome += f", published as version {template.publish(note=note).number}"
            except ValidationError as error:
                faults = (f"{entry.key}: {message}" for message in error.messages)
                raise CardFileError("\n".join(faults)) from None
        report.append(f"{entry.key}: {outcome}")
    return report


def _store(entry: CardEntry, template: CardTemplate) -> str:
    if not template.pk:
        outcome = "created"
    elif (template.name, template.design) == (entry.name, entry.design):
        return "unchanged"
    elif template.design != entry.design and template.has_unpublished_changes():
        outcome = "updated, replacing a draft that was not published"
    else:
        outcome = "updated"
    template.name = entry.name
    template.take_design(entry.design)
    template.save()
    return outcome


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def represent_float(self, data: float) -> yaml.ScalarNode:
        node = super().represent_float(data)
        if re.fullmatch(r"-?\d+\.\d{3}", node.value):
            node.value += "0"  # 1.125 would be read back as text, since it may mean 1125
        return node


_Dumper.add_representer(str, _Dumper.represent_str)
_Dumper.add_representer(float, _Dumper.represent_float)


def export_cards(templates: Iterable[CardTemplate]) -> str:
    documents = [{"key": t.key, "name": t.name, **design_document(t)} for t in templates]
    return yaml.dump(documents, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
