import pytest

from places.categories import CategoryFinder
from places.models import Place

LAKE = (21.0288, 105.8525)
SAIGON = (10.7757, 106.6990)


def north_of(point, metres):
    return point[0] + metres / 111_195, point[1]


@pytest.fixture
def add(db):
    """Creates a place. Each stands 300 m from the last unless told where."""

    def add(name, category="", at=None, **fields):
        latitude, longitude = at or north_of(LAKE, 300 * Place.objects.count())
        place = Place.objects.create(name=name, latitude=latitude, longitude=longitude, **fields)
        if category:
            finder = CategoryFinder()
            key = finder.key_for(category)
            finder.save_new()
            place.categories.add(key)
        return place

    return add
