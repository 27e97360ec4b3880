import csv
import json
from io import BytesIO, StringIO

import pytest
from django.core.management import CommandError, call_command
from openpyxl import load_workbook

from places.models import Category, Place
from places.sample import load_sample

FORMULA = '=HYPERLINK("https://example.com")'


@pytest.fixture
def export(db, capsysbinary):
    def export(*arguments):
        call_command("export_places", *arguments)
        return capsysbinary.readouterr().out

    return export


@pytest.fixture
def awkward_catalog(load):
    load_sample()
    load("id,name,category,phone,lat,lon\n7,Cà Phê,Chó; cafe,0905123456,-33.9,-70.6\n")
    Place.objects.filter(source="sample", name__startswith="C").update(published=True)
    Place.objects.create(name="Twin")
    Place.objects.create(name="Twin")
    Place.objects.create(
        name=FORMULA,
        names={"fr": "'=1"},
        phone="+84 90",
        description="- one\n- two",
        attributes={"type": "x", "price": "2", "@a": "-5", "=b": "c", "pets": "N/A", "n": "007"},
        published=False,
    )


def snapshot():
    categories = Place.objects.order_by("pk", "categories").values_list("categories__name_vi")
    return list(Place.objects.order_by("pk").values()), list(categories)


@pytest.mark.parametrize("kind", ["geojson", "csv", "xlsx"])
def test_an_export_comes_back_whole(awkward_catalog, export, load, kind):
    before, content = snapshot(), export("--format", kind)
    report = load(content, f"export.{kind}")
    assert (report.unchanged, snapshot()) == (Place.objects.count(), before)

    Place.objects.all().delete()
    Category.objects.all().delete()
    load(content, f"export.{kind}")
    assert snapshot() == before


def test_the_default_is_geojson(load, export):
    load("name,lat,lon\nA,21,105\n")
    [feature] = json.loads(export())["features"]
    assert (feature["properties"]["name"], feature["geometry"]["coordinates"]) == ("A", [105, 21])


def test_no_text_in_a_csv_file_starts_like_a_formula(awkward_catalog, export):
    rows = csv.reader(StringIO(export("--format=csv").decode()))
    risky = {cell for row in rows for cell in row if cell.startswith(tuple("=+-@"))}
    assert risky == {"-33.9", "-70.6"}


def test_a_workbook_holds_no_formula(awkward_catalog, export):
    sheet = load_workbook(BytesIO(export("--format=xlsx"))).active
    assert [cell.data_type for cell in sheet["B"] if cell.value == FORMULA] == ["s"]


def test_text_too_long_for_excel_is_not_cut_short(export):
    Place.objects.create(name="A", description="x" * 40_000)
    with pytest.raises(CommandError, match="too long for a cell"):
        export("--format=xlsx")


def test_an_edited_export_updates_and_adds_places(load, export):
    load("name,address\nA,North\n")
    place_id = Place.objects.get().pk
    header, row = export("--format=csv").decode().splitlines()
    renamed = row.replace(",A,", ",B,").replace("North", "South")
    report = load("\n".join([header, renamed, row, row.replace(place_id, "")]), "export.csv")
    assert (report.updated, report.created, len(report.skipped)) == (1, 1, 1)
    assert Place.objects.get(pk=place_id).name == "B"
