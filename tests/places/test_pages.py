import pytest

from places.models import Place
from places.prose import render_prose
from places.views import PAGE_SIZE

pytestmark = pytest.mark.django_db


def test_the_place_page_shows_details_and_links_the_credit(client):
    place = Place.objects.create(
        name="Phở <Hòa>",
        phone="0900 000 001",
        opening_hours="18:00-02:00",
        attributes={"cuisine": "vietnamese;ice_cream"},
        attribution="© OpenStreetMap contributors",
    )
    page = client.get(place.get_absolute_url()).text
    assert "<h1>Phở &lt;Hòa&gt;</h1>" in page
    assert 'href="tel:0900000001"' in page
    assert page.count("18:00–02:00") == 7
    assert "Vietnamese, Ice cream" in page
    assert '<a href="https://www.openstreetmap.org/copyright">© OpenStreetMap' in page


@pytest.mark.parametrize("prefix", ["", "/api"])
def test_an_unpublished_place_is_nowhere_to_be_seen(client, prefix):
    place = Place.objects.create(name="Secret", published=False)
    assert client.get(f"{prefix}/places/{place.pk}/").status_code == 404
    assert "Secret" not in client.get(f"{prefix}/places/").text


def test_pages_of_a_search_cover_each_match_once(client):
    ids = [Place.objects.create(name=f"Lotus {n}").pk for n in range(PAGE_SIZE + 2)]
    Place.objects.create(name="Other")
    first, second = (client.get("/places/", {"q": "lotus", "page": n}) for n in (1, 2))
    shown = [place["id"] for page in (first, second) for place in page.context["places"]]
    assert sorted(shown) == sorted(ids)
    assert "?q=lotus&amp;page=2" in first.text
    assert 'rel="next"' not in second.text


@pytest.mark.parametrize(("query", "status"), [("page=x", 404), ("page=9", 404), ("q=%00", 400)])
def test_the_list_refuses_a_bad_query(client, query, status):
    assert client.get(f"/places/?{query}").status_code == status


def test_a_description_is_markdown_with_live_addresses():
    html = render_prose("# Menu\n\n**Good** at https://example.com/menu")
    assert "<h2>Menu</h2>" in html
    assert "<strong>Good</strong>" in html
    assert 'href="https://example.com/menu"' in html


def test_a_description_cannot_run_script():
    html = render_prose("<script>alert(1)</script> [x](javascript:alert(1))")
    assert "&lt;script&gt;" in html
    assert "href" not in html
