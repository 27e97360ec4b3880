"""Which stored place, if any, each record is.

Only our own id or an OpenStreetMap id is proof. Other files reuse and renumber their ids, and
branches of a chain share a name and often a phone, so every other rule needs two things to agree.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from places.models.catalog import IDENTIFYING_FIELDS, OPENSTREETMAP, SAMPLE

Fields = Mapping[str, Any]

NEEDED_FIELDS = ("id", "source", "source_id", "edited_fields", *IDENTIFYING_FIELDS)

# About 200 m. A corrected pin moves less; the next branch is farther.
NEARBY_DEGREES = 0.002


class _Clues(NamedTuple):
    source: str
    row_id: tuple[str, str] | None
    name: str
    address: str
    area: str
    point: tuple[float, float] | None
    phone: str

    @classmethod
    def of(cls, fields: Fields) -> "_Clues":
        source, source_id = sys.intern(fields["source"]), fields.get("source_id")
        has_point = fields.get("latitude") is not None
        return cls(
            source,
            (source, source_id) if source_id else None,
            fields["name"].casefold(),
            fields.get("address", "").casefold(),
            f"{fields.get('district', '')}/{fields.get('city', '')}".casefold(),
            (round(fields["latitude"], 5), round(fields["longitude"], 5)) if has_point else None,
            fields.get("phone", ""),
        )

    def is_far_from(self, other: "_Clues") -> bool:
        if self.point is None or other.point is None:
            return False
        return (
            max(abs(a - b) for a, b in zip(self.point, other.point, strict=True)) > NEARBY_DEGREES
        )


class _Rule(NamedTuple):
    key: Callable[[_Clues], Hashable]  # falsy when the rule does not apply
    may_move: bool = False
    must_be_alone: bool = False


# The surest first. Each rule sees only what the ones before it left unmatched.
_RULES = (
    _Rule(lambda c: c),
    _Rule(lambda c: (c.address or c.point) and (c.name, c.address, c.area, c.point)),
    _Rule(lambda c: c.point and (c.name, c.point)),
    _Rule(lambda c: c.address and (c.name, c.address, c.area)),
    _Rule(lambda c: c.row_id and (c.row_id, c.name), may_move=True),
    _Rule(lambda c: c.row_id and c.point and (c.row_id, c.point)),
    _Rule(lambda c: c.row_id and c.phone and (c.row_id, c.phone)),
    _Rule(lambda c: c.row_id and (c.address or not c.point) and (c.row_id, c.address)),
    # A list saved under a new name keeps its ids, but then they need more to go with them.
    _Rule(lambda c: c.row_id and c.address and c.phone and (c.row_id[1], c.address, c.phone)),
    # Without ids, one thing about a place may change, if nothing else could be meant.
    _Rule(lambda c: not c.row_id and (c.source, c.name), must_be_alone=True),
    _Rule(
        lambda c: not c.row_id and c.address and c.phone and (c.source, c.address, c.phone),
        must_be_alone=True,
    ),
)


def match(records: Sequence[Fields], stored: Iterable[Fields]) -> tuple[dict[int, str], set[str]]:
    """Maps positions in `records` to the ids of stored places. Also gives every stored id."""
    ids, by_osm_id, old = set(), {}, {}
    for place in stored:
        ids.add(place["id"])
        if place["source"] == OPENSTREETMAP:
            by_osm_id[place["source_id"]] = place["id"]
        elif place["source"] != SAMPLE:
            # Staff may have renamed or moved it since; the file still speaks of it as it was.
            old[place["id"]] = _Clues.of({**place, **place["edited_fields"]})
    matches, new = {}, {}
    for position, record in enumerate(records):
        if record.get("id") in ids:
            matches[position] = record["id"]
            old.pop(record["id"], None)
        elif record["source"] != OPENSTREETMAP:
            new[position] = record
        elif record["source_id"] in by_osm_id:
            matches[position] = by_osm_id[record["source_id"]]
    if old:
        matches |= _by_clues({at: _Clues.of(record) for at, record in new.items()}, old)
    return matches, ids


def _by_clues(new: dict[int, _Clues], old: dict[str, _Clues]) -> dict[int, str]:
    matches = {}
    everyone = list(new.values()), list(old.values())
    for rule in _RULES:
        if not new or not old:
            break
        candidates: dict[Hashable, list[str]] = defaultdict(list)
        shared = _shared_keys(rule, *everyone) if rule.must_be_alone else set()
        for place_id, clues in reversed(old.items()):
            if (key := rule.key(clues)) and key not in shared:
                candidates[key].append(place_id)
        for position, clues in list(new.items()):
            stack = candidates.get(rule.key(clues))
            if stack and (rule.may_move or not clues.is_far_from(old[stack[-1]])):
                matches[position] = stack.pop()
                del new[position], old[matches[position]]
    return matches


def _shared_keys(rule: _Rule, *sides: list[_Clues]) -> set[Hashable]:
    return {key for side in sides for key, n in Counter(map(rule.key, side)).items() if n > 1}
