from datetime import time, timedelta
from io import BytesIO

import pytest
from openpyxl import Workbook

from places.importing import ImportFileError
from places.models import Place


def workbook(formats=(), merged=(), **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for address, number_format in formats:
            sheet[address].number_format = number_format
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(file := BytesIO())
    return file.getvalue()


def test_typed_cells_are_read_as_they_are_shown(load):
    rows = [
        ["Danh sách quán"],
        [],
        [None, "Name", "Phone", "Lat", "Lon", "Opens", "Closes", "Wifi"],
        [None, 1946, 1223302010, 52.1 + 0.1, 0.12, time(7, 30), timedelta(hours=24), True],
    ]
    load(workbook([("C4", "00000 000000")], Places=rows), "places.xlsx")
    fields = Place.objects.values_list("name", "phone", "latitude", "opening_hours", "attributes")
    assert fields.get() == ("1946", "01223302010", 52.2, "07:30-24:00", {"Wifi": "yes"})


def test_a_cell_merged_downwards_holds_for_each_row(load):
    rows = [["Tên", "Quận"], ["A", "Ba Đình"], ["B"], ["C"]]
    load(workbook(merged=["B2:B3"], Places=rows), "places.xlsx")
    districts = Place.objects.order_by("name").values_list("district", flat=True)
    assert list(districts) == ["Ba Đình", "Ba Đình", ""]


def test_a_formula_that_was_never_calculated_is_text(load):
    report = load(workbook(Places=[["name"], ["=1+1"]]), "places.xlsx")
    assert Place.objects.get().name == "=1+1"
    assert "Formulas were read as text" in str(report.remarks[0])


SHEETS = {
    "Notes": [["Updated in May"]],
    "Huế": [["Tên", "Địa chỉ"], ["A", "1 Lê Lợi"]],
    "Vinh": [["Địa chỉ", "Tên"], ["2 Lê Lợi", "B"], ["3 Lê Lợi", None]],
}


def test_every_sheet_with_the_same_columns_is_read(load):
    report = load(workbook(**SHEETS), "places.xlsx")
    assert dict(Place.objects.values_list("name", "address")) == {"A": "1 Lê Lợi", "B": "2 Lê Lợi"}
    assert str(report.skipped[0].where) == "Vinh, Row 3"
    assert list(map(str, report.remarks)) == ["Sheets with other columns were not read: Notes."]


def test_one_sheet_can_be_chosen(load):
    load(workbook(**SHEETS), "places.xlsx", sheet="huế")
    assert Place.objects.get().name == "A"


def test_a_missing_sheet_is_refused_with_the_names_of_the_others(load):
    with pytest.raises(ImportFileError, match="Notes, Huế, Vinh"):
        load(workbook(**SHEETS), "places.xlsx", sheet="Hà Nội")


@pytest.mark.parametrize(
    "content", [b"", b"name\nA\n", workbook(**SHEETS)[:-300]], ids=["empty", "text", "cut"]
)
def test_a_damaged_workbook_is_refused(load, content):
    with pytest.raises(ImportFileError, match="cannot be read as a workbook"):
        load(content, "places.xlsx")


def test_a_small_workbook_that_unpacks_large_is_refused(load, monkeypatch):
    monkeypatch.setattr("places.importing.readers.workbook.MAX_UNPACKED_MEGABYTES", 1)
    content = workbook(Places=[["name"], *([f"{n}{' ' * 30_000}x"] for n in range(40))])
    assert len(content) < 20_000
    with pytest.raises(ImportFileError, match="Unpacked"):
        load(content, "places.xlsx")
