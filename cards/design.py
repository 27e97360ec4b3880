from dataclasses import dataclass, field
from typing import Any

from cards.fields import Field

PLACE_CARD = "place"  # the key of the card that a place tag becomes


@dataclass(frozen=True, slots=True)
class Design:
    """A card apart from where it is kept: a draft, a version, or what an editor has just typed."""

    fields: tuple[Field, ...] = ()
    tabs: dict[str, str] = field(default_factory=dict)  # Liquid, by tab
    sample: dict[str, Any] = field(default_factory=dict)
    description: str = ""
