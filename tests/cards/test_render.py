import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from cards import rendering
from cards.fields import Field
from cards.filters import FILTERS, NEED_AN_ARGUMENT
from cards.models import CardProblem, CardVersion
from cards.rendering import render
from cards.tabs import TABS
from places.models import Place

FALLBACK = "This information is not available right now."
PLAN_OUTPUTS = {
    "zalo": "Gói V90 — 90.000đ/tháng\n\n📊 Dung lượng: 30GB\n🎁 Ưu đãi: Gọi nội mạng miễn phí\n\n"
    "👉 Đăng ký: https://vm.viettel.vn/dk/v90",
    "fb": "*Gói V90 — 90.000đ/tháng*\n\n• Dung lượng: 30GB\n• Ưu đãi: Gọi nội mạng miễn phí\n\n"
    "Đăng ký ngay: https://vm.viettel.vn/dk/v90",
    "text": "Gói V90 — 90.000đ/tháng\n- Dung lượng: 30GB\n- Ưu đãi: Gọi nội mạng miễn phí\n\n"
    "Đăng ký: https://vm.viettel.vn/dk/v90",
    "web": '<div class="vds-card">\n  <img src="https://cdn.example.com/v90.png" alt="Gói V90">\n'
    "  <h3>Gói V90 — 90.000đ/tháng</h3>\n  <ul>\n    <li><b>Dung lượng:</b> 30GB</li>\n"
    "    <li><b>Ưu đãi:</b> Gọi nội mạng miễn phí</li>\n  </ul>\n"
    '  <a href="https://vm.viettel.vn/dk/v90" class="btn">Đăng ký</a>\n</div>',
}


@pytest.fixture
def plan_data(db, shared_data):
    examples = shared_data.parent / "examples"
    call_command("import_cards", examples / "goi_cuoc_data.yaml", publish=True, stdout=StringIO())
    return json.loads((examples / "goi_cuoc_data.json").read_bytes())


@pytest.mark.parametrize("tab", TABS)
def test_one_template_gives_each_channel_its_markup(plan_data, tab):
    hosts = ["cdn.example.com", "vm.viettel.vn"]
    assert render("goi_cuoc_data", tab, plan_data, hosts) == PLAN_OUTPUTS[tab]


@pytest.mark.parametrize("tab", TABS)
def test_optional_lines_vanish_with_their_labels(plan_data, tab):
    output = render("goi_cuoc_data", tab, plan_data | {"uu_dai": ""})  # and no host is allowed
    assert "30GB" in output
    assert not re.search(r"Ưu đãi|Đăng ký|None|[{}]|https|\n\n\n", output)


@pytest.mark.parametrize("tab", TABS)
def test_a_bare_place_has_no_placeholders_and_its_name_reads_as_typed(db, tab):
    place = Place.objects.create(name='Ốc "Cô Ba" & Con {2} {{ x }}', address="1 Lê Lợi\nQuận 1")
    output = render("place", tab, {"place": place.pk})
    assert (place.name.replace("&", "&amp;") if tab == "web" else place.name) in output
    assert not re.search(r"None|nil|/5\b|Call|Closed", output)


def test_a_place_card_may_use_its_own_urls_and_no_others(publish):
    publish("{{ p.website }} {{ p.name }} https://own.example/other", p="place")
    place = Place.objects.create(name="A www.other.example", website="https://own.example/a_(b)")
    assert render("demo", "text", {"p": place.pk}) == "https://own.example/a_(b) A"


def test_an_unpublished_place_or_a_made_up_one_is_not_drawn(db):
    hidden = Place.objects.create(name="Hidden", published=False)
    for place in (hidden.pk, {"name": "Made up"}):
        assert render("place", "text", {"place": place}) == FALLBACK


@pytest.mark.parametrize(
    ("field", "value", "vi", "en"),
    [
        (Field("x", "number"), 1234567.5, "1.234.567,5", "1,234,567.5"),
        (Field("x", "number"), "0", "0", "0"),
        (Field("x", "money"), 90000, "90.000\xa0₫", "₫90,000"),
        (Field("x", "money", currency="USD"), "4.5", "4,50\xa0US$", "$4.50"),
        (Field("x", "text"), "007 <b>&", "007 <b>&", "007 <b>&"),
        (Field("x", "boolean"), "no", "false", "false"),
    ],
)
def test_values_are_written_for_the_language(publish, field, value, vi, en):
    publish("{{ x }}", x=field)
    assert [render("demo", "text", {"x": value}, language=code) for code in ("vi", "en")] == [
        vi,
        en,
    ]


def test_money_compares_and_calculates_as_a_number(publish):
    source = (
        "{% if x > 1000 and x == 90000 %}{{ x | times: 2 | money }} "
        "{{ x | append: '!' }}{% endif %}"
    )
    publish({"text": source, "web": source}, x="money")
    for tab in ("text", "web"):
        assert render("demo", tab, {"x": 90000}, language="en") == "₫180,000 ₫90,000!"


def test_lists_hold_values_or_rows(publish):
    publish(
        "{% for row in rows %}\n- {{ row.name }}: {{ row.n }}\n{% endfor %}\n"
        "{{ tags | join: ', ' }}",
        rows="list",
        tags="list",
    )
    data = {"rows": [{"name": "a", "n": 1000}, {"name": "b"}], "tags": ["x", 2]}
    assert render("demo", "text", data) == "- a: 1,000\n- b: \nx, 2"


@pytest.mark.parametrize(
    ("kind", "value"),
    [
        ("text", None),
        ("text", " "),
        ("text", {"a": 1}),
        ("text", "x" * 2001),
        ("number", "90.000"),
        ("number", True),
        ("number", float("nan")),
        ("money", "90k"),
        ("boolean", "maybe"),
        ("url", "javascript:go()"),
        ("image", "https://other.example/a.png"),
        ("list", "a"),
        ("list", [[1]]),
        ("list", [1] * 51),
    ],
)
def test_a_bad_required_value_gives_the_fallback_and_a_record(publish, kind, value):
    publish("{{ x }}", x=Field("x", kind, required=True))
    assert [render("demo", "text", {"x": value}) for _ in range(2)] == [FALLBACK] * 2
    problem = CardProblem.objects.get()
    assert (problem.card_key, problem.count, problem.reason[:11]) == ("demo", 2, "The field x")


def test_a_bad_optional_value_is_left_out_and_recorded(publish):
    publish("A{% if x %} {{ x }}{% endif %}", x="number")
    assert render("demo", "text", {"x": "many"}) == "A"
    assert CardProblem.objects.count() == 1


@pytest.mark.parametrize(("key", "version"), [("nosuch", None), ("place", 9), ("\0 ?", None)])
def test_an_unknown_card_gives_the_same_fallback(db, key, version):
    assert render(key, "zalo", {}, version=version) == FALLBACK
    assert render(key, version=version) == f'<div class="card-text">{FALLBACK}</div>'
    assert CardProblem.objects.get().count == 2


def test_a_missing_tab_degrades_to_text(publish):
    publish("{{ x }}\nhttps://a.example/b", x="text")
    data = {"x": "<b>&"}
    assert render("demo", "zalo", data, ["a.example"]) == "<b>&\nhttps://a.example/b"
    assert render("demo", "web", data, ["a.example"]) == (
        '<div class="card-text">&lt;b&gt;&amp;<br>'
        '<a href="https://a.example/b">https://a.example/b</a></div>'
    )


def test_a_cached_card_makes_no_query_and_a_publish_is_seen(publish, django_assert_num_queries):
    publish("one")
    assert render("demo", "text") == "one"
    with django_assert_num_queries(0):
        render("demo", "text")
    publish("two")
    assert (render("demo", "text"), render("demo", "text", version=1)) == ("two", "one")


def test_a_publish_by_another_process_is_seen_once_the_cache_is_stale(publish, monkeypatch):
    template = publish("one").template
    render("demo", "text")
    CardVersion.objects.bulk_create(
        [CardVersion(template=template, number=2, tabs={"text": "two"})]
    )
    monkeypatch.setattr(rendering, "FRESH_SECONDS", 0)
    assert render("demo", "text") == "two"


@pytest.mark.parametrize("tab", ["text", "web"])
def test_a_value_printed_whole_reads_as_words(publish, tab):
    source = "{{ tags | join: ', ' }}; {% for row in rows %}{{ row }}{% endfor %}; {{ shop }}"
    publish({"text": source, "web": source}, tags="list", rows="list", shop="place")
    rows = [{"name": "<Phở>", "price": 65000, "note": None}]
    shop = Place(name="Phở Hòa", latitude=10, longitude=106)
    shop.save()
    output = render("demo", tab, {"tags": ["a", None, "", "b"], "rows": rows, "shop": shop.pk})
    name = "&lt;Phở&gt;" if tab == "web" else "<Phở>"
    assert output == f"a, b; {name} · 65,000; Phở Hòa"


@pytest.mark.parametrize(
    ("price", "printed"),
    [(65000, "₫65,000"), ("65000", "₫65,000"), ("65.000", "65.000"), ("65k", "65k"), (None, "")],
)
def test_a_price_that_is_no_number_is_never_made_one(publish, price, printed):
    publish("{% for row in rows %}{{ row.price | money }}{% endfor %}", rows="list")
    assert render("demo", "text", {"rows": [{"price": price}]}) == printed


def test_arithmetic_on_words_gives_the_fallback_and_no_false_total(publish):
    publish("{{ price | times: 2 }}", price="text")
    assert render("demo", "text", {"price": "65000"}) == "130000"
    assert render("demo", "text", {"price": "65.000"}) == FALLBACK


def test_odd_arguments_still_give_a_string(publish):
    publish({"web": "<p>a</p>", "text": "a"})
    assert render("demo", None, None, None) == "<p>a</p>"
    assert render("demo", "text", {}, ["ở..a"]) == "a"
    assert render(None, "text") == render("demo", "text", version="latest") == FALLBACK


@pytest.mark.parametrize("tab", ["text", "web"])
@pytest.mark.parametrize("name", sorted(FILTERS - {"size"}))
def test_no_filter_makes_something_of_a_missing_value(publish, name, tab):
    arguments = {"slice": ": 1"}.get(name, ": x") if name in NEED_AN_ARGUMENT else ""
    source = f"<p>[{{{{ x | {name}{arguments} }}}}]</p>"
    publish({"text": source, "web": source}, x="text")
    assert render("demo", tab) == "<p>[]</p>"


@pytest.mark.parametrize(
    ("sum_", "printed"),
    [
        ("price | times: count", ""),
        ("count | times: price", ""),
        ("count | minus: price", ""),
        ("price | divided_by: count", ""),
        ("price | minus: count", "₫900"),
        ("count | plus: price", "₫900"),
    ],
)
def test_a_missing_number_makes_no_false_price(publish, sum_, printed):
    publish(f"{{{{ {sum_} | money }}}}", price="money", count="number")
    assert render("demo", "text", {"price": 900}) == printed


def test_rows_that_lack_a_part_sort_last_and_are_not_printed(publish):
    publish(
        "{{ rows | sort: 'n' | map: 'id' | join }}; {{ rows | map: 'n' | join: '|' }}", rows="list"
    )
    rows = [{"id": "a"}, {"id": "b", "n": "Free"}, {"id": "c", "n": 10}, {"id": "d", "n": None}]
    assert render("demo", "text", {"rows": [*rows, {"id": "e", "n": 9}]}) == "e c b a d; Free|10|9"


@pytest.mark.parametrize("rating", [4.1, 4.2, "4.7"])
def test_a_decimal_equals_the_same_decimal_in_a_condition(publish, rating):
    condition = f"x == {rating} and x >= {rating} and x <= {rating}"
    publish(f"{{% if {condition} %}}{{{{ x }}}}{{% endif %}}", x="number")
    assert render("demo", "text", {"x": rating}) == str(rating)


def test_a_line_with_only_a_missing_value_vanishes(publish):
    publish("A\n{{ note }}\n{% if note %}!{% endif %} {{ note }}\nB\n\nC", note="text")
    assert render("demo", "text") == "A\nB\n\nC"
    assert render("demo", "text", {"note": "n"}) == "A\nn\n! n\nB\n\nC"
