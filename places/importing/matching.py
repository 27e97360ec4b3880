"""Which stored place, if any, each record is.

Only an OpenStreetMap id is proof. Other files reuse and renumber their ids, and branches of a
chain share a name and often a phone, so every other rule needs two things to agree.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from places.models.catalog import OPENSTREETMAP

Fields = Mapping[str, Any]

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
        source, source_id = fields["source"], fields.get("source_id")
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
    # Without ids, one thing about a place may change, if nothing else could be meant.
    _Rule(lambda c: not c.row_id and (c.source, c.name), must_be_alone=True),
    _Rule(
        lambda c: not c.row_id and c.address and c.phone and (c.source, c.address, c.phone),
        must_be_alone=True,
    ),
)


def match(records: Sequence[Fields], stored: Sequence[Fields]) -> dict[int, Fields]:
    """Maps positions in `records` to stored places, no place twice."""
    by_osm_id = {place["source_id"]: place for place in stored if place["source"] == OPENSTREETMAP}
    matches = {
        position: by_osm_id[record["source_id"]]
        for position, record in enumerate(records)
        if record["source"] == OPENSTREETMAP and record["source_id"] in by_osm_id
    }
    # Staff may have renamed or moved a place since; the file still speaks of it as it was.
    old = _clues([{**place, **place["edited_fields"]} for place in stored])
    new = _clues(records) if old else {}
    everyone = list(new.values()), list(old.values())
    for rule in _RULES:
        if not new or not old:
            break
        candidates: dict[Hashable, deque[int]] = defaultdict(deque)
        shared = _shared_keys(rule, *everyone) if rule.must_be_alone else set()
        for index, clues in old.items():
            if (key := rule.key(clues)) and key not in shared:
                candidates[key].append(index)
        for position, clues in list(new.items()):
            queue = candidates.get(rule.key(clues))
            if queue and (rule.may_move or not clues.is_far_from(old[queue[0]])):
                index = queue.popleft()
                matches[position] = stored[index]
                del new[position], old[index]
    return matches


def _clues(places: Sequence[Fields]) -> dict[int, _Clues]:
    return {
        n: _Clues.of(fields) for n, fields in enumerate(places) if fields["source"] != OPENSTREETMAP
    }


def _shared_keys(rule: _Rule, *sides: list[_Clues]) -> set[Hashable]:
    return {key for side in sides for key, n in Counter(map(rule.key, side)).items() if n > 1}
