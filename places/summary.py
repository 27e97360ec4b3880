"""A place as visitors see it at one moment, in one language."""

from typing import Literal, TypedDict


class PlaceSummary(TypedDict):
    """What a card shows. Missing text is "", a missing number is None."""

    id: str
    name: str
    url: str  # the place's page, as a path
    category: str
    icon: str  # the category's illustration, as a path; always there
    photo: str
    address: str
    latitude: float | None
    longitude: float | None
    directions_url: str
    phone: str
    phone_url: str  # tel:
    website: str
    rating: float | None
    rating_count: int | None
    price: str  # "$" to "$$$$"
    status: Literal["open", "closed", "unknown"]
    status_text: str  # "Open", "Closed"
    status_detail: str  # "until 22:00", "opens Mon 07:00"; unreadable hours as typed
    is_sample: bool  # an invented business
    attribution: str
