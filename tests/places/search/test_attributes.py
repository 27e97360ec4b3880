"""Search on a catalog whose columns and values it has never met."""

import pytest
from django.core.management import call_command

from places.search import catalog_outline, filter_choices, search

CAMPS = """\
name,type,district,terrain,has_showers,Pets allowed,pitches,Hạng sao,Nightly fee,Bãi đỗ xe
Fern Hollow,campsite,North,woodland,yes,no,40,3,12 euros,có
Gull Point,campsite,South,sand dunes,yes,yes,120,4,25 euros,không
Otter Bend,campsite,North,riverside,no,yes,15,2,7.50 euros,có
Heron Reach,campsite,West,riverside,yes,no,60,5,30 euros,có
Larch Top,treehouse,South,woodland,no,no,4,4,90 euros,không
Wrenfield,paddleboarding,West,riverside,,,,,,
"""


@pytest.fixture(autouse=True)
def _camps(db, tmp_path):
    (tmp_path / "camps.csv").write_text(CAMPS)
    call_command("import_places", tmp_path / "camps.csv", verbosity=0)


def names(text="", **filters):
    return {place.name.split()[0] for place in search(text, **filters).places}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a riverside campsite", "Otter Heron"),
        ("Could you possibly find us a campsite among sand dunes?", "Gull"),
        ("campsite in the northern part of the region", "Fern Otter"),
        ("campsite ở phía nam", "Gull"),
        ("campsite with showers that allows pets", "Gull"),
        ("dog friendly campsite in the north", "Otter"),
        ("a campsite without showers", "Otter"),
        ("a campsite that doesn't have any showers", "Otter"),
        ("campsite in the north, it doesn't need to have showers", "Fern Otter"),
        ("a campsite, but not riverside or woodland", "Gull"),
        ("campsite có bãi đỗ xe ở phía tây", "Heron"),
        ("campsite with 40 pitches", "Fern"),
        ("campsite with more than 40 pitches", "Gull Heron"),
        ("campsite with 60 pitches or more", "Gull Heron"),
        ("a four-star campsite", "Gull"),
        ("4+ star campsite", "Gull Heron"),
        ("campsite từ 4 sao trở lên", "Gull Heron"),
        ("2 or 3 stars", "Fern Otter"),
        ("campsite under 10 euros", "Otter"),
        ("campsite with a nightly fee of 7.50", "Otter"),
        ("a tree house in the woodland", "Larch"),
        ("where can we go padleboarding?", "Wrenfield"),
        ("riversdie campsite in the west", "Heron"),
        ("My aunt raved about a campsite called Larch Top, ever heard of it?", "Larch"),
        ("we drove past wrenfield yesterday", "Wrenfield"),
    ],
)
def test_a_sentence_is_read_with_the_catalogs_own_words(text, expected):
    assert names(text) == set(expected.split())


@pytest.mark.parametrize(
    "text",
    [
        "a treehouse with showers",
        "a woodland campsite in the west",
        "a campsite in the west, ideally woodland",
        "a 1 star campsite",
        "a desert campsite",
        "a campsite in the east",
    ],
)
def test_nothing_is_offered_that_is_known_not_to_fit(text):
    assert names(text) == set()


def test_filters_take_what_the_choices_list():
    choices = filter_choices("en")
    assert choices.areas == ["North", "South", "West"]
    assert choices.attributes["terrain"] == ["riverside", "woodland", "sand dunes"]
    assert names(area="North", attributes={"terrain": "riverside"}) == {"Otter"}
    assert names(attributes={"has_showers": "no", "pets allowed": "no"}) == {"Larch"}
    assert names(area="Atlantis") == names(attributes={"terrain": "?"}) == set()


def test_an_area_filter_holds_whatever_the_text_says():
    assert names("campsite in the south", area="North") == set()


def test_the_outline_gives_attributes_in_brief():
    outline = catalog_outline()["Attributes"]
    assert {"terrain (riverside/woodland/sand dunes)", "pitches (4-120)"} <= set(outline)
