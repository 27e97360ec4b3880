"""How far a visitor will go: "within 500 m of the lake", "cách chợ 1,5 km"."""

import re
from dataclasses import dataclass

from places.search.words import Word

_METRES = {"k": 1000, "c": 1000, "mi": 1609, "m": 1}  # by how the unit begins
_DISTANCE = re.compile(
    r"(?P<limit>(?:within|under|less than|up to|trong(?: v[oò]ng)?|(?:trong )?b[aá]n k[ií]nh"
    r"|d(?:ưới|uoi)|kh[oô]ng qu[aá]) )?"
    r"(?P<number>\d{1,4}(?:[.,]\d{1,3})?) ?"
    r"(?P<unit>km|kilomet(?:re|er)s?|c[aâ]y s[oố]|miles?|met(?:re|er)s?|m[eé]t|m)\b"
    r"(?P<away> away\b)?(?P<link>(?= (?:of|from)\b))?",
    re.IGNORECASE,
)
_THOUSANDS = re.compile(r"[.,](?=\d{3}$)")


@dataclass(frozen=True, slots=True)
class Distance:
    metres: int


def distance_at(text: str, words: list[Word], start: int) -> tuple[int, Distance] | None:
    """Where a distance that begins at `start` ends. The length of "a 50m pool" is none."""
    match = _DISTANCE.match(text, words[start].start)
    if not match:
        return None
    is_framed = any(match[part] is not None for part in ("limit", "away", "link"))
    if not (is_framed or any(word.key == "cach" for word in words[:start])):
        return None
    scale = next(n for unit, n in _METRES.items() if match["unit"].lower().startswith(unit))
    number = _THOUSANDS.sub("", match["number"]) if scale == 1 else match["number"]
    metres = round(float(number.replace(",", ".")) * scale)
    return sum(word.start < match.end() for word in words), Distance(metres)


def leads_to_origin(text: str, words: list[Word], at: int) -> bool:
    """Whether this is the word before whatever a distance is measured from."""
    word = words[at]
    if word.key == "cach":
        return word.typed.islower() and bool(_DISTANCE.search(text, word.end))
    return word.key in ("of", "from", "tu") and any(
        match.end() + 1 == word.start for match in _DISTANCE.finditer(text)
    )
