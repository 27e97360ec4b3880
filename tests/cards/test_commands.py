import unicodedata
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from cards.models import CardTemplate

pytestmark = pytest.mark.django_db

CARD = """\
key: dish
name: Món
fields:
  tên: {type: text, required: true}
  giá: {type: money, currency: USD}
  link: {type: url}
tabs:
  text: |
    {{ tên }}: {{ giá }}
    {{ link }}
sample: {tên: 2027-01-01}
"""


def run(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output, stderr=StringIO())
    return output.getvalue()


@pytest.fixture
def file(tmp_path):
    def write(text, name="cards.yaml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return tmp_path / name

    return write


def test_import_publishes_only_what_changed(file):
    assert run("import_cards", file(CARD)) == "dish: created\n"
    assert (
        run("import_cards", file(CARD), "--publish") == "dish: unchanged, published as version 1\n"
    )
    as_windows_saves_it = file(CARD.replace("\n", "\r\n"), encoding="utf-8-sig")
    assert run("import_cards", as_windows_saves_it, "--publish") == "dish: unchanged\n"


def test_export_round_trips(file):
    run("import_cards", file(CARD))
    exported = run("export_cards")
    assert run("import_cards", file(exported)) == "dish: unchanged\nplace: unchanged\n"
    assert [field.name for field in CardTemplate.objects.get(key="dish").design.fields] == [
        "tên",
        "giá",
        "link",
    ]


def test_a_sample_is_read_as_it_was_typed(file):
    sample = "{time: 19:30, phone: 0123, price: 90.000, count: 4, rating: 4.5, rate: 1.1250}"
    run("import_cards", file(f"key: dish\nsample: {sample}"))
    texts = {"time": "19:30", "phone": "0123", "price": "90.000"}
    numbers = {"count": 4, "rating": 4.5, "rate": 1.125}
    assert CardTemplate.objects.get(key="dish").sample == texts | numbers
    assert run("import_cards", file(run("export_cards", "dish"))) == "dish: unchanged\n"


def test_a_tab_may_be_typed_with_combining_accents(file):
    combining = CARD.replace("{{ tên }}", unicodedata.normalize("NFD", "{{ tên }}"))
    assert "published as version 1" in run("import_cards", file(combining), "--publish")


def test_import_says_when_it_replaces_unpublished_work(file):
    run("import_cards", file(CARD), "--publish")
    assert run("import_cards", file(CARD.replace("USD", "VND"))) == "dish: updated\n"
    assert "replacing a draft that was not published" in run("import_cards", file(CARD))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no card"),
        ("key: [", "not valid YAML"),
        ("key: !!bool maybe", "not valid YAML"),
        ("key: !!timestamp soon", "not valid YAML"),
        ("- 1", "Card 1: Invalid data"),
        (CARD.replace("tabs", "tab"), "Card 1, tab: Unknown key"),
        (CARD.replace("money", "cash"), "Card 1, fields, giá, type"),
        (f"{CARD}---\n{CARD}", "Two cards"),
        (CARD + CARD.replace("dish", "other"), r"“key” is given twice(.|\n)*line 12"),
        (f"{CARD}---\nkey: other\ntabs: {{text: '{{{{ x }}}}'}}", "other: Tab text, line 1"),
    ],
)
def test_a_bad_file_is_explained_and_changes_nothing(file, text, message):
    with pytest.raises(CommandError, match=message):
        run("import_cards", file(text), "--publish")
    assert CardTemplate.objects.count() == 1


def test_render_card(file):
    run("import_cards", file(CARD), "--publish")
    data = file('{"tên": "Phở", "giá": 3, "link": "https://a.example"}', "data.json")
    arguments = ["--type", "zalo", "--data", data]
    assert (
        run("render_card", "dish@1", *arguments, "--allow", "a.example")
        == "Phở: $3.00\nhttps://a.example\n"
    )
    assert run("render_card", "dish", *arguments) == "Phở: $3.00\n"
    for card, message in (
        ("dish@2", "No such card"),
        ("dish@x", "is a number"),
        ("place", "required"),
    ):
        with pytest.raises(CommandError, match=message):
            run("render_card", card, *arguments)
