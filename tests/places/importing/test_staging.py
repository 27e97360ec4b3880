"""An import of several batches, watched and interrupted between its transactions."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from places.importing import Progress, import_file
from places.models import Category, Place, SearchEntry
from places.search import matching

KILLED_WHILE_WRITING = """
import os, pathlib
from places.importing import Progress, import_file
class Fatal(Progress):
    def update(self, step, done=0, total=0):
        if step == "Publishing":
            os._exit(9)
import_file(pathlib.Path({path!r}), progress=Fatal())
"""


class Meanwhile(Progress):
    def __init__(self, step, action):
        self.step, self.action = step, action

    def update(self, step, done=0, total=0):
        if step == self.step:
            self.action()


def interrupt():
    raise KeyboardInterrupt


def found(words):
    return matching(Place.objects.all(), words).count()


@pytest.fixture
def catalog(tmp_path, monkeypatch):
    monkeypatch.setattr("places.importing.progress.BATCH_SIZE", 2)
    monkeypatch.setattr("places.importing.writer.BATCH_SIZE", 2)
    monkeypatch.setattr("places.importing.writer._STAGED_A_TURN", 2)
    monkeypatch.setattr("places.importing.writer._SECONDS_BETWEEN_TURNS", 0)

    def catalog(street="Bamboo", count=5):
        rows = "".join(f"{n},Shop {n},{n} {street},Kites\n" for n in range(count))
        (path := tmp_path / "places.csv").write_text(f"id,name,address,category\n{rows}")
        return path

    return catalog


def test_nothing_shows_until_the_last_batch_is_in(db, catalog):
    seen = []

    def look():
        counts = (rows.count() for rows in (Place._base_manager, Place.objects, Category.objects))
        seen.append((*counts, found("bamboo")))

    import_file(catalog(), progress=Meanwhile("Publishing", look))
    look()
    assert seen == [(5, 0, 0, 0), (5, 5, 1, 5)]


def test_an_interrupted_import_takes_its_rows_away(db, catalog):
    with pytest.raises(KeyboardInterrupt):
        import_file(catalog(), progress=Meanwhile("Publishing", interrupt))
    assert [model._base_manager.count() for model in (Place, Category, SearchEntry)] == [0, 0, 0]


def test_search_follows_a_large_update(db, catalog):
    import_file(catalog())
    assert import_file(catalog("Lotus")).updated == 5
    assert (found("bamboo"), found("lotus")) == (0, 5)


def test_the_next_import_finishes_an_interrupted_update_of_search(db, catalog):
    import_file(catalog())
    report = import_file(catalog("Lotus"), progress=Meanwhile("Updating search", interrupt))
    assert "search has not caught up" in str(report.remarks[0])
    assert import_file(catalog("Lotus")).unchanged == 5
    assert found("lotus") == 5


def test_what_staff_do_during_an_import_stands(db, catalog):
    def edit():
        Place.objects.filter(name="Shop 0").update(address="Own", edited_fields={"address": ""})
        Place.objects.filter(name="Shop 1").delete()

    import_file(catalog())
    report = import_file(catalog("Lotus"), progress=Meanwhile("Publishing", edit))
    assert (report.updated, len(report.skipped)) == (3, 2)
    assert Place.objects.get(name="Shop 0").address == "Own"


def test_a_killed_import_shows_nothing_and_the_next_clears_up(installation, catalog):
    path, count = catalog(), "SELECT count(*) FROM places_place"
    [(before,)] = installation.sql(count)
    killed = installation.run("shell", "--command", KILLED_WHILE_WRITING.format(path=str(path)))
    assert killed.returncode == 9
    assert installation.sql(count) == [(before + 5,)]
    assert "Shop" not in installation.manage("export_places")

    assert installation.manage("import_places", path).startswith("5 created")
    assert installation.sql(count) == [(before + 5,)]


def test_two_imports_at_once_create_each_place_once(installation, catalog):
    path = catalog(count=1000)
    with ThreadPoolExecutor() as pool:
        outputs = pool.map(installation.manage, ["import_places"] * 2, [path] * 2)
    assert sorted(output.partition(",")[0] for output in outputs) == ["0 created", "1000 created"]
