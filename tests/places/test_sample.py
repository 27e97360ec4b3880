from django.contrib.staticfiles import finders

from places.hours import is_readable
from places.models import Category, Place
from places.sample import load_sample


def test_every_sample_place_is_valid_and_illustrated(db):
    assert load_sample() == Place.objects.count() > 50
    for place in Place.objects.all():
        place.clean_fields()
        assert not place.opening_hours or is_readable(place.opening_hours)
        assert not place.photo_url or finders.find(place.photo_url.removeprefix("/static/"))
        assert (place.rating is not None) == place.is_sample


def test_the_sample_stays_out_of_a_catalog_in_use(db):
    Place.objects.create(name="Mine")
    assert (load_sample(), Place.objects.count()) == (0, 1)


def test_every_category_group_has_an_icon():
    for group in Category.Group:
        assert finders.find(Category(group=group).icon.removeprefix("/static/"))
