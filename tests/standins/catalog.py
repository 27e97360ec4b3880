"""Four places with fixed ids. A search for SEARCH's words finds p1, p2 and p3, and never p9."""

from tests.standins.model import CallTool

SEARCH = CallTool("search_places", {"query": "pasteur"})

_PLACES = [
    {
        "id": "p1",
        "name": "Phở Hòa",
        "phone": "028 0000 0001",
        "opening_hours": "24/7",
        "rating": 4.5,
    },
    {"id": "p2", "name": "Cà phê Đà Lạt", "opening_hours": "Mo-Su 07:00-22:00"},
    {"id": "p3", "name": "Bún Bò Huế"},
]


def create_places():
    from places.models import Place

    for number, fields in enumerate(_PLACES, 1):
        location = {"latitude": 10.78 + number / 100, "longitude": 106.69}
        Place.objects.create(address=f"{number} Pasteur", **location, **fields)
    Place.objects.create(id="p9", name="Ốc Cô Ba", address="9 Vĩnh Khánh")
