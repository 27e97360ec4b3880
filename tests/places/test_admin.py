import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from places.importing import import_file
from places.models import Place
from places.sample import load_sample

PLACES = "/admin/places/place/"


def png():
    file = io.BytesIO()
    Image.new("RGB", (2, 2)).save(file, "PNG")
    return file.getvalue()


def edit(client, place, **changes):
    """Submits the form as a browser would."""
    url = f"{PLACES}{place.pk}/change/"
    values = {field.name: field.value() for field in client.get(url).context["adminform"].form}
    data = {
        name: value.replace("\n", "\r\n") if isinstance(value, str) else value
        for name, value in values.items()
        if value
    }
    response = client.post(url, data | changes)
    place.refresh_from_db()
    return response.context["adminform"].form.errors if response.status_code == 200 else {}


@pytest.fixture
def place(db):
    return Place.objects.create(name="Phở Hòa")


def test_staff_add_a_place_with_plain_lines(admin_client):
    form = {
        "name": "A",
        "names": "EN: Lake",
        "attributes": "diet:vegan: yes\r\n\r\nParking:free",
        "website": "example.com",
    }
    admin_client.post(f"{PLACES}add/", form)
    assert Place.objects.values_list("names", "attributes", "website").get() == (
        {"en": "Lake"},
        {"diet:vegan": "yes", "Parking": "free"},
        "https://example.com",
    )


@pytest.mark.parametrize(
    ("field", "value", "error_on"),
    [
        ("opening_hours", "whenever", "opening_hours"),
        ("attributes", "no colon", "attributes"),
        ("names", "English: Lake", "names"),
        ("latitude", "21", "__all__"),
        ("rating", "9", "rating"),
        ("photo_url", "javascript:x", "photo_url"),
        ("time_zone", "Hanoi", "time_zone"),
    ],
)
def test_a_mistake_is_pointed_out(admin_client, place, field, value, error_on):
    assert list(edit(admin_client, place, **{field: value})) == [error_on]


@pytest.mark.parametrize(
    ("name", "content", "accepted"),
    [
        ("a.png", png(), True),
        ("a.html", png(), False),
        ("a.png", b"<script>alert(1)</script>", False),
        ("a.svg", b'<svg xmlns="http://www.w3.org/2000/svg"/>', False),
    ],
    ids=["picture", "picture-as-page", "page-as-picture", "svg"],
)
def test_only_raster_pictures_can_be_uploaded(admin_client, place, name, content, accepted):
    edit(admin_client, place, photo=SimpleUploadedFile(name, content))
    assert bool(place.photo) == accepted


def test_saving_an_imported_place_untouched_edits_nothing(admin_client, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text('name,hours,about,Note: menu,type\nA,7h sáng,"a\nb","c: d\n\ne",cafe\n')
    import_file(file)
    place = Place.objects.get()
    assert edit(admin_client, place) == {}
    assert place.edited_fields == {}
    assert import_file(file).unchanged == 1


def test_an_import_keeps_what_staff_edited(admin_client, tmp_path):
    file = tmp_path / "a.csv"
    file.write_text("name,address,rating\nA,North,3\n")
    import_file(file)
    edit(admin_client, Place.objects.get(), name="B", address="South")
    file.write_text("name,address,rating\nA,North,4\n")
    import_file(file)
    assert Place.objects.values_list("name", "address", "rating").get() == ("B", "South", 4)


def test_an_import_adds_to_a_place_entered_by_hand(admin_client, tmp_path):
    admin_client.post(f"{PLACES}add/", {"name": "A", "address": "North", "phone": "111"})
    (tmp_path / "a.csv").write_text("name,address,phone,rating\nA,North,222,4\n")
    import_file(tmp_path / "a.csv")
    assert Place.objects.values_list("phone", "rating").get() == ("111", 4)


def test_places_are_hidden_and_published_in_bulk(admin_client, place):
    for action, shown in [("unpublish", 0), ("publish", 1)]:
        admin_client.post(PLACES, {"action": action, "_selected_action": [place.pk]})
        assert len(admin_client.get("/api/places/?q=pho").json()["results"]) == shown


def test_admin_search_ignores_accents(admin_client):
    load_sample()
    assert "Chợ Đồng Xuân" in admin_client.get(PLACES, {"q": "dong xuan"}).text
    categories = admin_client.get("/admin/places/category/", {"q": "bao tang"})
    assert [category.key for category in categories.context["cl"].result_list] == ["museum"]
