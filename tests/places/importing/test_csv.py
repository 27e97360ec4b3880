import unicodedata

import pytest
from django.utils import timezone

from places.hours import usual_hours
from places.importing import ImportFileError, import_file
from places.models import Category, Place

CLEAN = "Tên,Địa chỉ,Vĩ độ,Kinh độ,SĐT\nPhở Hòa,260 Pasteur,10.7895,106.6889,0280000001\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", ";").replace(".", ","),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Danh sách quán, tháng 1\n\n" + CLEAN.replace("\n", "\n,,,,\n\n"),
        CLEAN + CLEAN.partition("\n")[0],
        CLEAN + "Tổng cộng,,,,\n",
        CLEAN + "Tổng cộng: 1 quán,,,,\n",
        CLEAN.replace("SĐT\n", "SĐT\n(1),(2),(3),(4),(5)\n"),
        CLEAN.replace("Vĩ độ,Kinh độ,SĐT\n", "Tọa độ,,SĐT\n,,Vĩ độ,Kinh độ,\n"),
        CLEAN.replace("Tên,Địa chỉ", "Tên / Name,Địa chỉ/Address"),
        CLEAN.replace("Tên,Địa chỉ", " TÊN , dia_chi"),
        CLEAN.replace(",028", ",'028"),
        CLEAN.replace("10.7895", "10°47′22.2″N"),
        unicodedata.normalize("NFD", CLEAN),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(load, text):
    load(text)
    fields = Place.objects.values_list("name", "address", "latitude", "longitude", "phone")
    assert list(fields) == [("Phở Hòa", "260 Pasteur", 10.7895, 106.6889, "0280000001")]


@pytest.mark.parametrize(
    ("column", "cell", "field", "value"),
    [
        ("rating", "4,5", "rating", 4.5),
        ("rating", "9/10", "rating", 4.5),
        ("reviews", "1.234", "rating_count", 1234),
        ("reviews", "12.0", "rating_count", 12),
        ("Giá", "₫₫", "price_level", 2),
        ("Giá", "Bình dân", "price_level", 1),
        ("Giá", "30.000đ", "attributes", {"Giá": "30.000đ"}),
        ("Quận", "Ba Đình", "district", "Ba Đình"),
        ("website", "example.com/menu", "website", "https://example.com/menu"),
        ("Tọa độ", "21,03; 105,85", "longitude", 105.85),
        ("Tên tiếng Anh", "Pho", "names", {"en": "Pho"}),
        ("Giờ mở cửa", "sáng sớm", "opening_hours", "sáng sớm"),
        ("Chỗ đậu xe", "có", "attributes", {"Chỗ đậu xe": "có"}),
        ("location", "12 Hàng Bạc", "address", "12 Hàng Bạc"),
        ("location", "21.03, 105.85", "latitude", 21.03),
        ("WKT", "POINT (105.85 21.03)", "latitude", 21.03),
        ("WKT", "POINT Z (105.85 21.03 0)", "latitude", 21.03),
        ("WKT", "POLYGON ((105 21, 106 21, 106 22, 105 21))", "longitude", 105.5),
        ("area", "north", "district", "north"),
        ("area", "120 m2", "attributes", {"area": "120 m2"}),
        ("SĐT", "905123456", "phone", "0905123456"),
        ("STT", "1", "attributes", {}),
        ("address", "N/A", "address", ""),
        ("address", "a\0b", "address", "ab"),
    ],
)
def test_cells_are_read_as_people_type_them(load, column, cell, field, value):
    load(f'Quán,{column}\nPhở,"{cell}"\n')
    assert getattr(Place.objects.get(name="Phở"), field) == value


@pytest.mark.parametrize(
    ("columns", "cells", "reason"),
    [
        ("lat,lon", "105.8,21.0", "swapped"),
        ("lat,lon", "21.0,", "only one of"),
        ("phone", "9.05E+08", "rounded"),
        ("rating", "8.7", "from 0 to 5"),
        ("website", "javascript:alert(1)", "not a web address"),
        ("city", "x" * 101, "longer than 100"),
    ],
)
def test_a_bad_value_is_left_out_and_named(load, columns, cells, reason):
    report = load(f"name,{columns}\nPhở,{cells}\n")
    [note] = report.left_out
    assert report.created == 1
    assert str(note.where).startswith(f"Row 2, {columns.partition(',')[0]}")
    assert reason in str(note.reason)


def test_skipped_rows_are_listed_with_reasons(load):
    report = load("name,address\nA,1\n,2\nA,1\nB,3,Quận 1\n")
    assert list(report.lines())[:3] == [
        "1 created, 0 updated, 0 unchanged, 3 skipped.",
        "Skipped (1), no name: Row 3",
        "Skipped (1), repeats an earlier one: Row 4",
    ]
    assert "more cells than columns" in str(report.skipped[2].reason)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("name\nCafé\n".encode("cp1252"), {}, "--encoding"),
        ("name\nA\n".encode("utf-16"), {}, "--encoding"),
        ("name\nA\n", {"encoding": "klingon"}, "no encoding"),
        ("Nimi;Osoite\nA;B\n", {}, "The columns are: Nimi, Osoite"),
        ("name\nA\n", {"columns": [("phone", "Puh")]}, "no column “Puh”"),
        ("name\nA\n", {"columns": [("fone", "name")]}, "no field “fone”"),
        ('name,city\nA,B\n"C,D\nE,F\n', {}, "Row 3 cannot be read"),
        ("name\n", {}, "no places"),
        ("", {}, "empty"),
    ],
)
def test_an_unreadable_file_is_refused_with_the_cause(load, text, options, message):
    with pytest.raises(ImportFileError, match=message):
        load(text, **options)
    assert not Place.objects.exists()


def test_mapped_columns_and_another_encoding_are_read(load):
    load("Nimi;name\nCafé;x\n".encode("cp1252"), columns=[("name", "nimi")], encoding="cp1252")
    assert list(Place.objects.values_list("name", "attributes")) == [("Café", {"name": "x"})]


def test_categories_are_built_in_where_known_and_as_typed_otherwise(load):
    load("name,category\nA,Coffee Shop\nB,quan ca phe\nC,Chợ\nD,Chó; Phở; Phố\n")
    assert Place.objects.filter(categories="cafe").count() == 2
    assert Place.objects.get(name="C").main_category.key == "marketplace"
    assert {c.name_vi for c in Place.objects.get(name="D").categories.all()} == {
        "Chó",
        "Phở",
        "Phố",
    }
    assert Category.objects.count() == 5


@pytest.mark.parametrize(
    ("columns", "cells", "hours"),
    [
        ("Giờ mở cửa", "7h-22h", "7h-22h"),
        ("Giờ mở cửa,Giờ đóng cửa", "7h,22h30", "07:00-22:30"),
        ("Open,Close", "9:00,5:00", "9:00-5:00"),
        ("days,hours", "T7-CN,cả ngày", "T7-CN cả ngày"),
        ("Giờ mở cửa,Ngày nghỉ", "8h-17h,Thứ 2", "8h-17h; nghỉ Thứ 2"),
        ("Giờ mở cửa,Ngày nghỉ", "8h-17h,Không", "8h-17h"),
        ("hours,Closed on", "08:00-17:00,Mondays", "08:00-17:00; Mondays off"),
        ("Open,Close", "7:00:00,22:00:00", "07:00-22:00"),
        ("Ngày mở cửa,Opening time,Closing time", "T2-T6,8,17", "T2-T6 08:00-17:00"),
    ],
)
def test_columns_of_hours_are_joined(load, columns, cells, hours):
    report = load(f"name,{columns}\nPhở,{cells}\n")
    assert Place.objects.values_list("opening_hours", "attributes").get() == (hours, {})
    assert not report.doubts


@pytest.mark.parametrize(
    ("hours", "day"), [("8h-17h", "Nghỉ thứ Hai"), ("08:00-17:00", "Mon, Tue")]
)
def test_a_place_is_closed_on_its_day_off(load, hours, day):
    load(f'name,hours,Ngày nghỉ\nPhở,{hours},"{day}"\n')
    week = usual_hours(Place.objects.get().opening_hours, "", timezone.now())
    assert (len(week[0]), len(week[2])) == (0, 1)


def test_the_heading_of_a_section_is_not_a_place(load):
    [note] = load("STT,Tên,Địa chỉ\nI,Quận Hải Châu,\n1,Hoa Sen,\n").skipped
    assert (str(note.where), Place.objects.get().name) == ("Row 2", "Hoa Sen")


def test_unreadable_hours_are_pointed_out(load):
    [note] = load("name,hours\nPhở,tùy hứng\n").doubts
    assert str(note.where) == "Row 2, hours “tùy hứng”"


def test_a_number_outside_vietnam_gets_no_leading_zero(load):
    load("name,phone,lat,lon\nKavárna,777123456,50.08,14.42\n")
    assert Place.objects.get().phone == "777123456"


def test_columns_can_be_left_out_or_kept_as_attributes(load):
    chosen = [("ignore", "owner"), ("ignore", "rent"), ("attribute", "type")]
    load("name,owner,rent,type\nA,B,9,new\n", columns=chosen, category="cafe")
    place = Place.objects.get()
    assert (place.attributes, place.main_category.key) == ({"type": "new"}, "cafe")


def test_too_many_rows_are_refused(load, monkeypatch):
    monkeypatch.setattr("places.importing.records.MAX_ROWS", 2)
    with pytest.raises(ImportFileError, match="more than 2 rows"):
        load("name\nA\nB\nC\n")


def test_too_large_a_file_is_refused_unread(tmp_path):
    with (path := tmp_path / "a.csv").open("wb") as file:
        file.truncate(251 * 2**20)
    with pytest.raises(ImportFileError, match="larger than 250 MB"):
        import_file(path)


def test_a_house_number_is_kept_when_the_street_is_in_the_address(load):
    load('Tên,Số nhà,Địa chỉ\nA,12,"Lê Lợi, Q1"\nB,12,Số 12 Lê Lợi\nC,12,"Vincom, 12 Lê Lợi"\n')
    assert list(Place.objects.order_by("name").values_list("address", flat=True)) == [
        "12 Lê Lợi, Q1",
        "Số 12 Lê Lợi",
        "Vincom, 12 Lê Lợi",
    ]
