import pytest
from django.core.management import CommandError, call_command

from places.models import Category, Place
from places.sample import load_sample
from places.signals import places_changed


def ids_by(field):
    return dict(Place.objects.values_list(field, "pk"))


@pytest.mark.parametrize(
    ("header", "before", "after"),
    [
        ("id,name,address", "1,A,1 Lê Lợi", "1,B,1 Lê Lợi"),
        ("id,name,address", "1,A,1 Lê Lợi", "1,A,2 Lê Lợi"),
        ("id,name,address", "1,A,1 Lê Lợi", "2,A,1 Lê Lợi"),
        ("id,name,lat,lon", "1,A,21,105", "1,A,10,106"),
        ("id,name", "1,A", "1,B"),
        ("name,address,phone", "A,1 Lê Lợi,111", "A,1 Lê Lợi,222"),
        ("name,address,phone", "A,1 Lê Lợi,111", "A,2 Lê Lợi,111"),
        ("name,address,phone", "A,1 Lê Lợi,111", "B,1 Lê Lợi,111"),
        ("name,category", "A,cafe", "A,bar"),
    ],
)
def test_an_edited_row_updates_its_place(load, header, before, after):
    load(f"{header}\n{before}\n")
    first = Place.objects.get().pk
    assert load(f"{header}\n{after}\n").updated == 1
    assert Place.objects.get().pk == first
    assert load(f"{header}\n{after}\n").unchanged == 1


def test_branches_keep_their_ids_when_rows_are_renumbered(load):
    load("id,name,address,phone\n1,Chain,North,1900\n2,Chain,South,1900\n")
    before = ids_by("address")
    load("id,name,address,phone\n1,Chain,East,1900\n2,Chain,North,1900\n3,Chain,South,1900\n")
    after = ids_by("address")
    assert after.pop("East") not in before.values()
    assert after == before


def test_a_new_branch_does_not_replace_one_that_left_the_file(load):
    load("name,address,phone\nChain,North,1900\nChain,South,1900\n")
    assert load("name,address,phone\nChain,North,1900\nChain,East,1900\n").created == 1


def test_two_files_may_share_a_row_id(load):
    load("id,name,address\n1,Chain,North\n", "hanoi/places.csv")
    assert load("id,name,address\n1,Chain,South\n", "hue/places.csv").created == 1


def test_a_reused_row_id_is_a_new_place(load):
    load("id,name,address\n1,A,North\n")
    assert load("id,name,address\n1,B,South\n").created == 1


def test_a_renamed_file_updates_the_same_places(load):
    load("name,address,phone\nA,North,111\n")
    load("name,address,phone\nA,North,222\n", "places (1).csv")
    assert Place.objects.get().phone == "222"


def test_a_file_that_was_only_renamed_counts_as_unchanged(load):
    load("id,name,address\n1,A,North\n")
    report = load("id,name,address\n1,A,North\n", "places (1).csv")
    assert (report.updated, report.unchanged) == (0, 1)
    assert load("id,name,address\n1,A,South\n", "places (1).csv").updated == 1


def test_a_place_renamed_in_a_renamed_file_keeps_its_id(load):
    load("id,name,address,phone\n1,A,North,111\n")
    assert load("id,name,address,phone\n1,B,North,111\n", "places-2.csv").updated == 1


def test_only_the_columns_in_the_file_are_touched(load):
    load("name,address,phone,website\nA,North,111,example.com\n")
    load("name,address,phone\nA,North,\n")
    assert Place.objects.values_list("phone", "website").get() == ("", "https://example.com")


def test_attributes_stay_unless_the_file_has_their_column(load):
    load("name,address,wifi,parking,pets\nA,North,yes,yes,yes\n")
    load("name,address,WIFI,parking\nA,North,no,\n")
    assert Place.objects.get().attributes == {"WIFI": "no", "pets": "yes"}


def test_a_field_that_staff_edited_is_kept_and_reported(load):
    load("name,address,phone\nA,North,111\n")
    Place.objects.update(phone="222", edited_fields={"phone": "111"})
    [note] = load("name,address,phone\nA,North,333\n").left_out
    assert (str(note.where), Place.objects.get().phone) == ("Row 2, phone", "222")


def test_a_moved_place_gets_its_new_time_zone(load):
    load("id,name,lat,lon\n1,A,10.77,106.7\n")
    load("id,name,lat,lon\n1,A,50.08,14.42\n")
    assert Place.objects.get().time_zone == "Europe/Prague"


def test_a_dry_run_reports_and_changes_nothing(load):
    assert load("name,category\nA,cafe\n", dry_run=True).created == 1
    assert (Place.objects.count(), Category.objects.count()) == (0, 0)


def test_a_failure_while_writing_changes_nothing(load):
    def fail(**kwargs):
        raise OSError("disk full")

    load("name\nA\n")
    places_changed.connect(fail)
    try:
        with pytest.raises(OSError, match="disk full"):
            load("name,category,phone\nA,cafe,111\nB,bar,222\n")
    finally:
        places_changed.disconnect(fail)
    assert list(Place.objects.values_list("name", "phone")) == [("A", "")]
    assert (Place._base_manager.count(), Category._base_manager.count()) == (1, 0)


def test_the_first_import_unpublishes_the_sample(load):
    count = load_sample()
    assert f"Sample places unpublished: {count}." in load("name\nA\n").lines()
    assert Place.objects.published().get().name == "A"


def test_the_command_prints_a_summary(db, tmp_path, capsys):
    (tmp_path / "a.csv").write_text("Nimi\nA\n")
    call_command("import_places", tmp_path / "a.csv", "--map=name=Nimi", "--attribution=The city")
    assert capsys.readouterr().out == "1 created, 0 updated, 0 unchanged, 0 skipped.\n"
    assert Place.objects.get().attribution == "The city"


def test_the_command_names_a_missing_file(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("import_places", tmp_path / "a.csv")
