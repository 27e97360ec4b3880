"""Card templates as YAML: one template in a file, or a list of them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import yaml
from django.core.exceptions import ValidationError
from django.db import transaction

from cards.design import Design
from cards.documents import TemplateDocumentSerializer, design_document
from cards.models import CardTemplate

MAX_FILE_BYTES = 5_000_000


class CardFileError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class CardEntry:
    key: str
    name: str
    design: Design


def read_cards(content: bytes) -> list[CardEntry]:
    if len(content) > MAX_FILE_BYTES:
        raise CardFileError("The file is larger than 5 MB.")
    try:
        documents = [doc for doc in yaml.safe_load_all(content) if doc is not None]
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


def described_errors(errors: Any, where: str) -> Iterator[str]:
    if isinstance(errors, dict):
        for key, inner in errors.items():
            yield from described_errors(
                inner, where if key == "non_field_errors" else f"{where}, {key}"
            )
    else:
        yield from (f"{where}: {error}" for error in errors)


@transaction.atomic
def import_cards(entries: Iterable[CardEntry], *, publish: bool) -> list[str]:
    """Store every card or none. Returns a line about each."""
    report = []
    for entry in entries:
        template = CardTemplate.objects.filter(key=entry.key).first() or CardTemplate(key=entry.key)
        outcome = "updated" if template.pk else "created"
        if template.pk and (template.name, template.design) == (entry.name, entry.design):
            outcome = "unchanged"
        else:
            template.name = entry.name
            template.take_design(entry.design)
            template.save()
        if publish and template.has_unpublished_changes():
            try:
                outcome += f", published as version {template.publish(note='Imported.').number}"
            except ValidationError as error:
                raise CardFileError(
                    "\n".join(f"{entry.key}: {m}" for m in error.messages)
                ) from None
        report.append(f"{entry.key}: {outcome}")
    return report


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)


_Dumper.add_representer(str, _Dumper.represent_str)


def export_cards(templates: Iterable[CardTemplate]) -> str:
    documents = [{"key": t.key, "name": t.name, **design_document(t)} for t in templates]
    return yaml.dump(documents, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=100)
