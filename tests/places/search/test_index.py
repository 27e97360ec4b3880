import random

import pytest
from anyascii import anyascii
from django.core.management import call_command
from django.urls import reverse

from places.models import Area, Category, Place, SearchEntry
from places.search import matching, search
from places.search.upkeep import announce_changes, prepare_entry, prepare_search, write_entries
from places.signals import places_changed


def test_a_renamed_place_is_found_by_its_new_name_only(add):
    place = add("Sương")
    place.name = "Nắng"
    place.save()
    assert (search("sương").places, search("nắng").places) == ([], [place])


def test_a_deleted_place_leaves_the_index(add):
    add("Sương").delete()
    assert not matching(Place.objects.all(), "sương").exists()
    assert not SearchEntry.objects.exists()


def test_categories_are_followed_from_both_sides(add):
    place = add("Sương", "museum")
    museums = Category.objects.get()
    museums.places.clear()
    assert search("museum").places == []
    museums.places.add(place)
    assert search("museum").places == [place]
    museums.delete()
    assert search("museum").places == []


def test_bulk_writes_are_indexed_when_announced(db):
    places = Place.objects.bulk_create([Place(name="Sương")])
    places_changed.send(Place, ids=[places[0].pk])
    assert search("suong").places == places


def test_migrate_indexes_what_is_missing_and_restores_no_deleted_area(db):
    places = Place.objects.bulk_create([Place(name="Sương")])
    Area.objects.get(name_en="Hue").delete()
    prepare_search()
    assert search("suong").places == places
    assert not Area.objects.filter(name_en="Hue").exists()


@pytest.mark.parametrize("text", ["suong", "Sươ", "bảo tàng", "hang gai suong", "saigon"])
def test_only_staff_find_unpublished_places(add, text):
    place = add("Sương", "museum", address="1 Hàng Gai", city="TP. Hồ Chí Minh", published=False)
    add("Nắng", "cafe")
    assert list(matching(Place.objects.all(), text)) == [place]
    assert place not in search(text).places


def test_staff_find_an_area_by_any_name_without_accents(admin_client):
    response = admin_client.get(reverse("admin:places_area_changelist"), {"q": "bo ho"})
    assert [area.name_vi for area in response.context["cl"].result_list] == ["Hồ Gươm"]


def test_entries_can_be_prepared_before_their_places_exist(db, django_assert_num_queries):
    place = Place(name="Sương", published=False)
    with django_assert_num_queries(0):
        prepared = [prepare_entry(vars(place), [])]
    Place.objects.bulk_create([place])
    write_entries(prepared)
    assert search("suong").places == []
    Place.objects.update(published=True)
    announce_changes()
    assert search("suong").places == [place]


def test_real_names_are_found_without_their_accents(db, shared_data):
    """Any branch of a chain is a right answer to its bare name, which tells none of them apart."""
    call_command("import_places", shared_data / "places" / "vietnam.geojson", verbosity=0)
    names = Place.objects.order_by("source_id").values_list("name", flat=True)
    typed = [anyascii(name).lower() for name in random.Random(1).sample(list(names), 300)]
    found = sum(
        name in [anyascii(place.name).lower() for place in search(name, limit=3).places]
        for name in typed
    )
    assert found / len(typed) >= 0.97
