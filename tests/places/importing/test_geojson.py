import pytest

from places.importing import ImportFileError
from places.models import Place

POINT = {"type": "Point", "coordinates": [105.85, 21.03]}


def test_openstreetmap_tags_become_fields_and_noise_is_dropped(load_features):
    tags = {
        "name": "Chùa Một",
        "name:en": "One Pagoda",
        "alt_name": "Chùa Nhất;Nhất Tự",
        "amenity": "place_of_worship",
        "tourism": "attraction",
        "addr:housenumber": "9",
        "addr:street": "Hàng Bạc",
        "addr:city": "hn",
        "@city": "Hà Nội",
        "contact:phone": "+84 1;+84 2",
        "wheelchair": "yes",
        "type": "multipolygon",
        **dict.fromkeys(["wikidata", "brand:wikidata", "source", "check_date", "@snapshot"], "x"),
    }
    load_features({"id": "node/1", "properties": tags, "geometry": POINT})
    place = Place.objects.get()
    assert (place.names, place.other_names) == ({"en": "One Pagoda"}, "Chùa Nhất\nNhất Tự")
    assert (place.full_address, place.phone) == ("9 Hàng Bạc, Hà Nội", "+84 1; +84 2")
    assert place.main_category.key == "pagoda"
    assert place.attributes == {"wheelchair": "yes"}
    assert place.attribution == "© OpenStreetMap contributors"
    assert place.time_zone in ("Asia/Bangkok", "Asia/Ho_Chi_Minh")


@pytest.mark.parametrize(
    "properties",
    [
        {"@id": "way/7", "name": "B"},
        {"id": "way/7", "name": "B"},
        {"type": "way", "id": 7, "tags": {"name": "B"}},
    ],
)
def test_an_openstreetmap_id_is_one_place_in_every_file(load_features, properties):
    load_features({"id": "way/7", "properties": {"name": "A"}})
    before = Place.objects.get().pk
    load_features({"properties": properties}, name="other.geojson")
    assert list(Place.objects.values_list("pk", "name")) == [(before, "B")]


@pytest.mark.parametrize(
    "geometry",
    [
        {"type": "Point", "coordinates": [11, 22, 300]},
        {"type": "LineString", "coordinates": [[10, 20], [12, 24]]},
        {"type": "MultiPolygon", "coordinates": [[[[10, 20], [12, 20], [12, 24], [10, 20]]]]},
        {"type": "GeometryCollection", "geometries": [{"type": "Point", "coordinates": [11, 22]}]},
    ],
)
def test_a_shape_counts_as_its_centre(load_features, geometry):
    load_features({"properties": {"name": "A"}, "geometry": geometry})
    assert Place.objects.values_list("latitude", "longitude").get() == (22, 11)


def test_ordinary_properties_get_no_openstreetmap_credit(load_features):
    load_features({"properties": {"Name": "A", "type": "cafe", "wifi": True, "menu": ["a", "b"]}})
    place = Place.objects.get()
    assert (place.attribution, place.main_category.key) == ("", "cafe")
    assert place.attributes == {"wifi": "yes", "menu": "a;b"}


def test_a_broken_geometry_skips_only_its_feature(load_features):
    broken = {"properties": {"name": "B"}, "geometry": {"coordinates": [1, None]}}
    report = load_features({"properties": {"name": "A"}}, broken)
    assert (report.created, str(report.skipped[0].where)) == (1, "Feature 2")


def test_projected_coordinates_are_refused(load_features):
    with pytest.raises(ImportFileError, match="WGS 84"):
        load_features({"properties": {"name": "A"}}, crs={"properties": {"name": "EPSG:3857"}})
