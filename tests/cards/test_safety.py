from html import unescape

import pytest

from cards.allowlist import Allowlist
from cards.checks import faults_of
from cards.design import Design
from cards.fields import Field
from cards.models import CardProblem
from cards.rendering import render

HOSTS = ["Good.example", "*.cdn.example", "phở.example"]
ADMITTED = [
    "https://good.example/a?b=c",
    "HTTPS://GOOD.EXAMPLE/a",
    "http://good.example:8080/a",
    "https://a.b.cdn.example/a",
    "https://xn--ph-rbt.example/a",
]
REFUSED = [
    "https://evil.example/good.example",
    "https://good.example.evil.example/a",
    "https://notgood.example/a",
    "https://good.example@evil.example/a",
    "https://good.example:x@evil.example/a",
    "https://evil.example\\@good.example/a",
    "https://cdn.example/a",
    "https://sub.good.example/a",
    "//evil.example/a",
    "HTTP://EVIL.EXAMPLE",
    "www.evil.example",
    "WWW.evil.example/a",
    "evil.example/a",
    "example.COM/a",
    "ftp://good.example/a",
]


@pytest.mark.parametrize("tab", ["web", "zalo", "fb", "text"])
def test_the_allowlist_holds_for_fields_text_and_the_template_itself(publish, tab):
    def sources(url):
        web = (
            f'<a href="{{{{ link }}}}">a</a> {{{{ note }}}} <a href="{url}">b</a><img src="{url}">'
        )
        return {"web": web, "text": f"{{{{ link }}}} {{{{ note }}}} ({url})"}

    for url in ADMITTED + REFUSED:
        publish(sources(url), link="url", note="text")
        output = unescape(render("demo", tab, {"link": url, "note": f"see {url}."}, HOSTS))
        if url in ADMITTED:
            assert output.count(url) == (4 if tab == "web" else 3), url
        else:
            assert "example" not in output.lower(), url


def test_words_that_look_a_little_like_addresses_stay():
    text = "Booking.com, TP.HCM/Hà Nội, 90.000đ/tháng, 4.5/5, a@b.example, 24/7, và/hoặc // note"
    assert Allowlist().strip_urls(text, pytest.fail) == text


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("https://good.example/a,https://evil.example/b", "https://good.example/a,"),
        ("[https://good.example/a](https://evil.example)", "[https://good.example/a]()"),
        (
            "https://good.example/?next=https://a.example",
            "https://good.example/?next=https://a.example",
        ),
        (
            "“https://good.example”, https://good.example…",
            "“https://good.example”, https://good.example…",
        ),
        ("https://good.example”@evil.example", ""),
    ],
)
def test_where_an_address_in_text_ends(text, kept):
    assert Allowlist.of(HOSTS).strip_urls(text, [].append) == kept


def test_an_address_is_also_taken_out_of_a_reply_button_and_staff_are_told(publish):
    web = '<button data-reply="{{ x }}" title="{{ x }}"><img alt="{{ x }}"></button>'
    publish({"web": web, "text": "a"}, x="text")
    assert "evil" not in render("demo", "web", {"x": "Open https://evil.example/a"})
    assert "not on the allowlist" in CardProblem.objects.get().reason


def test_a_call_button_takes_a_number_with_an_area_code(publish):
    publish({"web": '<a href="tel:{{ x }}">Call</a>', "text": "a"}, x="text")
    for number in ("(028) 0000 0000", "(+84) 28 0000 0000"):
        assert f'href="tel:{number}"' in render("demo", "web", {"x": number})


def test_our_own_pages_and_phone_numbers_need_no_entry():
    allowlist = Allowlist.of([], "https://guide.example")
    for url in ("/places/a/", "https://guide.example/places/a/", "tel:+84 24 0000 0000"):
        assert allowlist.admits(url)
    for url in (
        "/\\evil.example",
        "/\t/evil.example",
        "https://guide.example.evil.example/",
        "tel:*#06#",
    ):
        assert not allowlist.admits(url)


def test_data_stays_text(publish):
    publish({"web": "<p title=\"{{ x }}\" lang='{{ x }}'>{{ x }}</p>", "text": "{{ x }}"}, x="text")
    value = "\"' class=a><b>{{ 7 | times: 7 }}{% if %}"
    assert render("demo", "text", {"x": value}) == value
    html = render("demo", "web", {"x": value})
    assert unescape(html) == f'<p title="{value}" lang="{value}">{value}</p>'
    assert "<b>" not in html.partition('">')[2]


def test_what_is_unsafe_is_taken_out_of_the_web_tab(publish):
    web = (
        '<div data-place-id="p1" style="color:red" onclick="go()"><script>go()</script>'
        '<form><input></form><button data-reply="Đặt bàn">Đặt</button></div>'
    )
    publish({"web": web, "text": "a"})
    assert render("demo") == '<div><button data-reply="Đặt bàn">Đặt</button></div>'


@pytest.mark.parametrize(
    "source",
    [
        "{% for a in (1..200) %}{% for b in (1..200) %}x{% endfor %}{% endfor %}",
        "{% for a in (1..200) %}{{ x }}{% endfor %}",
        "{{ x | replace: 'a', x | replace: 'a', x | size }}",
        "{{ x | replace: '', x | size }}",
        "{{ x | split: '' | join: x | size }}",
        "{% assign y = x %}{% for a in (1..50) %}{% assign y = y | append: y %}{% endfor %}",
        "{% capture y %}{{ x }}{% endcapture %}"
        "{% for a in (1..50) %}{% capture y %}{{ y }}{{ y }}{% endcapture %}{% endfor %}",
        "{% assign n = 9 %}{% for a in (1..50) %}{% assign n = n | times: n %}{% endfor %}",
        "{{ '1e999999' | ceil }}",
        "{% for a in (1..200) %}{% assign y = x | upcase | downcase %}{% endfor %}",
        "{{ 1 | divided_by: 0 }}",
    ],
)
def test_no_template_runs_long_or_grows_large(publish, source):
    publish(source, x="text")
    assert "not available" in render("demo", "text", {"x": "a" * 2000})
    assert CardProblem.objects.get().reason.startswith("The text tab failed")


@pytest.mark.parametrize(
    ("tab", "source", "message"),
    [
        ("text", "{% if x %}\n{% endif %}\n{{ y }}", "Tab text, line 3: There is no field “y”."),
        ("zalo", "a\n{{ x | safe }}", "Tab zalo, line 2: There is no filter “safe”."),
        ("fb", "a\n\n{% include 'x' %}", "Tab fb, line 3: There is no tag “include”"),
        ("web", "a\r\n{% if x %}\r\nb", "Tab web, line 2: This “{% if … %}” needs a “{% endif %}”"),
        ("fb", "{% for a in x %}\n{% if a %}\n{% endfor %}", "Tab fb, line 2: This “{% if … %}”"),
        ("fb", "{% comment %}{{{% endcomment %}\n{% case x %}\n", "Tab fb, line 2: This “{% case"),
        ("fb", "{{ '}' }}\n{% endif %}", "Tab fb, line 2: “{% endif %}” has no “{% if … %}”"),
        ("fb", "a\n{{ x \nb {{ x }}", "Tab fb, line 2: This “{{” needs a “}}”"),
        ("fb", "{% if x }a{% endif %}", "Tab fb, line 1: This “{%” needs a “%}”"),
        ("fb", "{% if x == “a” %}{% endif %}", "Tab fb, line 1: Use straight quotes"),
        ("fb", "{% if x = 1 %}{% endif %}", "Tab fb, line 1: To compare two values"),
        ("fb", "{{ x | plus: -1 }}\n{{ x | plus }}", "Tab fb, line 2: The filter “plus” needs"),
        ("web", "{% assign y = x | append: -%}", "Tab web, line 1: The filter “append” needs"),
        ("fb", "{{ tên gói }}", "Tab fb, line 1: There is no field “tên gói”."),
        ("fb", "{% if x %}\n{% else if p %}{% endif %}", "Tab fb, line 2: Write “elsif”"),
        ("fb", "{% if x -%}\n{{ x + 1 }}{%- endif-%}", "Tab fb, line 2: This is not valid Liquid"),
        ("text", "{{ p.adress }}", "Tab text, line 1: A place has no “adress”."),
        (
            "text",
            "\n{% if (1..999999999) contains x %}{% endif %}",
            "Tab text, line 2: Write a range",
        ),
        ("text", "{% for a in (1..x) %}{% endfor %}", "Tab text, line 1: Write a range"),
        ("web", "<p>\n<a href={{ x }}>", "Tab web, line 2: Inside an HTML tag"),
        ("web", '<a title="a" {{ x }}>', "Tab web, line 1: Inside an HTML tag"),
        ("web", "<{{ x }}>", "Tab web, line 1: Inside an HTML tag"),
        ("text", " ", "Tab text: It is required"),
        ("web", "x" * 10_001, "Tab web: It is longer"),
    ],
    ids=lambda value: value[:30],
)
def test_faults_name_the_tab_and_line(tab, source, message):
    [fault] = faults_of(Design((Field("x"), Field("p", "place")), {"text": "a", tab: source}))
    assert str(fault).startswith(message)


def test_ordinary_templates_have_no_faults():
    source = (
        '{% assign n = tên | size %}{% case n %}\n{% when 1 %}\n<p class="a">1 < {{ tên }}...</p>\n'
        "{% else %}\n{% for i in (1..5) %}{{ forloop.index }}{% endfor %}\n{% endcase %}\n"
        '<a {% if tên %}href="{{ tên | default: "a" }}"{% endif %}>{{ language }}</a>'
    )
    assert faults_of(Design((Field("tên"),), {"text": source, "web": source})) == []


@pytest.mark.parametrize(
    "fields",
    [
        [Field("a b")],
        [Field("1a")],
        [Field("language")],
        [Field("a"), Field("a")],
        [Field("a", "money", currency="XYZ")],
    ],
)
def test_faults_of_fields(fields):
    [fault] = faults_of(Design(tuple(fields), {"text": "a"}))
    assert str(fault).startswith("Fields: ")
