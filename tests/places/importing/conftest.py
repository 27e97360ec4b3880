import json

import pytest

from places.importing import Options, import_file


@pytest.fixture
def load(db, tmp_path):
    def load(text, name="places.csv", **options):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return import_file(path, Options(**options))

    return load


@pytest.fixture
def load_features(load):
    def load_features(*features, name="places.geojson", **members):
        features = [{"type": "Feature", "geometry": None, **feature} for feature in features]
        return load(
            json.dumps({"type": "FeatureCollection", "features": features, **members}), name
        )

    return load_features
