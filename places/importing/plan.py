"""Works out what an import changes, then writes it in one transaction."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from django.db import transaction

from places.categories import CategoryFinder
from places.importing.matching import Fields, match
from places.importing.records import Record
from places.models.catalog import SAMPLE, Place
from places.signals import places_changed

BATCH_SIZE = 500

T = TypeVar("T")
Membership = Place.categories.through


class Plan:
    """Reading and comparing hold no lock; only `apply` does."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.new: list[Place] = []
        self.changed: list[Place] = []
        self._changed_fields: set[str] = set()
        self._categories: dict[str, set[str]] = {}  # of the places whose categories change
        self._finder = CategoryFinder()
        self._stored_categories: dict[str, set[str]] = defaultdict(set)
        for place_id, key in Membership.objects.values_list("place_id", "category_id").iterator():
            self._stored_categories[place_id].add(key)

        stored = list(Place.objects.exclude(source=SAMPLE).order_by("pk").values())
        matches = match([record.fields for record in records], stored)
        for position, record in enumerate(records):
            if position in matches:
                self._update(matches[position], record)
            else:
                self._create(record)

    @transaction.atomic
    def apply(self) -> None:
        self._finder.save_new()
        for batch in _batches(self.new):
            Place.objects.bulk_create(batch)
        for batch in _batches(self.changed if self._changed_fields else []):
            # An upsert, because bulk_update builds a CASE for each field and is far slower.
            Place.objects.bulk_create(
                batch,
                update_conflicts=True,
                unique_fields=["id"],
                update_fields=self._changed_fields,
            )
        for ids in _batches([pk for pk in self._categories if pk in self._stored_categories]):
            Membership.objects.filter(place_id__in=ids).delete()
        for ids in _batches(list(self._categories)):
            Membership.objects.bulk_create(
                Membership(place_id=pk, category_id=key)
                for pk in ids
                for key in self._categories[pk]
            )
        if self.new or self.changed:
            places_changed.send(Place, ids=[place.pk for place in self.new + self.changed])

    def _create(self, record: Record) -> None:
        place = Place(**record.fields)
        place.fill_time_zone()
        self.new.append(place)
        self._categories[place.pk] = set(map(self._finder.key_for, record.categories or []))

    def _update(self, stored: Fields, record: Record) -> None:
        changes: dict[str, Any] = {
            field: value
            for field, value in record.fields.items()
            if value != stored[field] and field not in stored["edited_fields"]
        }
        if not changes.get("time_zone"):
            changes.pop("time_zone", None)
            has_moved = "latitude" in changes or "longitude" in changes
            if has_moved and "time_zone" not in stored["edited_fields"]:
                changes["time_zone"] = record.fields.get("time_zone", "")
        if record.categories is not None and "categories" not in stored["edited_fields"]:
            keys = set(map(self._finder.key_for, record.categories))
            if keys != self._stored_categories.get(stored["id"], set()):
                self._categories[stored["id"]] = keys
        if changes or stored["id"] in self._categories:
            place = Place(**{**stored, **changes})
            place.fill_time_zone()
            self.changed.append(place)
            self._changed_fields.update(changes)


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + BATCH_SIZE] for start in range(0, len(items), BATCH_SIZE))
