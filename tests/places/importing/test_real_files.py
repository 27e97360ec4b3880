import pytest

from places.importing import import_file
from places.models import Place


@pytest.mark.parametrize(
    ("file", "count", "name", "point"),
    [
        ("imports/france_cinemas.semicolon.csv", 1022, "MAC MAHON", (48.8757, 2.2947)),
        ("imports/hanoi_attractions.overpass-turbo.geojson", 1218, "Chợ đêm", (21.0346, 105.8504)),
        ("imports/hanoi_food.overpass.json", 800, "Cà Phê Nola", (21.0341, 105.8536)),
        ("imports/hcmc_centre.osm", 303, "Adidas Originals", (10.7881, 106.6915)),
        ("imports/helsinki.osm.pbf", 1235, "AT Lastenturva", (60.1683, 24.9426)),
        ("imports/prague.osmtogeojson.geojson", 1349, "Admira", (50.1288, 14.4538)),
        ("imports/takamatsu_tourism.xlsx", 52, "高松市鬼ヶ島おにの館", (34.3895, 134.0523)),
        ("imports/yaizu_restaurants.csv", 68, "松乃寿司", (34.8647, 138.3209)),
        ("search/multiwoz_hotel_db.json", 33, "acorn guest house", (52.2157, 0.1335)),
    ],
)
def test_a_real_file_imports_once(db, shared_data, file, count, name, point):
    assert import_file(shared_data / file).created == count
    assert import_file(shared_data / file).unchanged == count
    assert Place.objects.exclude(latitude=None).count() == count
    place = Place.objects.filter(name=name).order_by("source_id").values("latitude", "longitude")
    assert pytest.approx(point, abs=1e-4) in [tuple(found.values()) for found in place]
