import pytest

from agents.understanding import FreeText, Patterns, Synonyms
from tests.agents.understanding.support import EN, VI, heard

SEATS = {"outside": ["ngoài trời", "terrace"], "inside": ["trong nhà"], "dark": ["tối"]}


def taken(kind, text):
    return heard(text, VI, "slot", slots={"slot": kind}).get("slot")


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, "cho mình ngồi NGOAI TROI nhé", "outside"),
        ({}, "không phải ngoài trời, trong nhà", "inside"),
        ({}, "ngoài trời hay trong nhà cũng được", "outside?"),
        ({}, "tôi", None),
        ({}, "terace", None),
        ({"fuzzy": True}, "terace", "outside?"),
        ({"accepts_unknown": True}, "sân thượng", "sân thượng?"),
        ({"exclusions": ["terrace house"]}, "terrace house", None),
    ],
)
def test_synonyms(options, text, expected):
    assert taken(Synonyms(SEATS, **options), text) == expected


def test_a_checked_synonym_becomes_its_key():
    assert Synonyms(SEATS).check("terrace", EN) == "outside"
    with pytest.raises(ValueError, match="not one of the choices"):
        Synonyms(SEATS).check("roof", EN)


def test_a_pattern_takes_whole_words_that_are_not_excluded():
    code = Patterns([r"[A-Z]{2}\d{3}"], exclusions=["XX000"])
    assert [taken(code, text) for text in ("mã AB123 nhé", "AB1234", "XX000")] == [
        "AB123",
        None,
        None,
    ]


@pytest.mark.parametrize("pattern", ["[a", "a)(b"])
def test_a_faulty_pattern_is_refused(pattern):
    with pytest.raises(ValueError, match="not a regular expression"):
        Patterns([pattern])


def test_a_pattern_that_would_never_end_is_skipped(caplog):
    assert taken(Patterns([r"(a|aa)+\1b"]), "a" * 200 + " b") is None
    assert "took too long" in caplog.text


def test_free_text_is_kept_as_typed_up_to_its_limit():
    assert taken(FreeText(), ' <place id="p1" /> ') == '<place id="p1" />'
    assert taken(FreeText(), "a" * 4001) is None
