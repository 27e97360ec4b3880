"""Times `render()` of a cached card beside a Django template cleaned by bleach."""

import time
from statistics import median

from tests.benchmarks import servers
from tests.benchmarks.results import Result

HOSTS = ["cdn.example.com", "shop.example.com"]
WEB = """<div class="card">
  {% if photo %}<img src="{{ photo }}" alt="{{ name }}">{% endif %}
  <h3>{{ name }} — {{ price }}</h3>
  <ul>
    {% if size %}<li><b>Cỡ:</b> {{ size }}</li>{% endif %}
    {% if offer %}<li><b>Ưu đãi:</b> {{ offer }}</li>{% endif %}
  </ul>
  {% if link %}<a href="{{ link }}" class="btn">Đặt mua</a>{% endif %}
</div>"""
TYPES = {
    "name": "text",
    "price": "text",
    "size": "text",
    "offer": "text",
    "photo": "image",
    "link": "url",
}


def data(number):
    """Different every time, so that nothing can be remembered."""
    return {
        "name": f"Gói cà phê {number}",
        "price": f"{number}.000đ",
        "size": "500 g",
        "offer": "Giao hàng miễn phí",
        "photo": f"https://cdn.example.com/{number}.png",
        "link": f"https://shop.example.com/buy/{number}",
    }


def microseconds(draw, first, count=300):
    values = [data(number) for number in range(first, first + count)]
    start = time.process_time()
    for value in values:
        assert value["link"] in draw(value)
    return (time.process_time() - start) / count * 1e6


def measure():
    import bleach
    from django.db import connection
    from django.template import Context, Template
    from django.test.utils import CaptureQueriesContext

    from cards.design import Design
    from cards.fields import Field
    from cards.files import CardEntry, import_cards
    from cards.rendering import render

    design = Design(tuple(Field(*field) for field in TYPES.items()), {"web": WEB, "text": "-"})
    import_cards([CardEntry("product", "Product", design)], publish=True)
    template = Template(WEB)
    tags = {"a", "b", "div", "h3", "img", "li", "ul"}
    attributes = {"*": ["class"], "a": ["href"], "img": ["alt", "src"]}
    ways = [
        lambda values: render("product", "web", values, HOSTS),
        lambda values: bleach.clean(template.render(Context(values)), tags, attributes),
    ]
    rounds = [[microseconds(way, 1000 * number) for way in ways] for number in range(9)]
    ways[0](data(0))  # it looks for a newer version once a second
    with CaptureQueriesContext(connection) as queries:
        ways[0](data(0))
    return *(median(times) for times in zip(*rounds, strict=True)), len(queries)


def add_options(parser):
    pass


def run(options):
    with servers.own_database():
        ours, theirs, queries = measure()
    print(f"render(): {ours:.0f} µs; Django template and bleach: {theirs:.0f} µs")
    yield Result("render() of a cached card: queries", queries, 0)
    yield Result(
        "render() of a cached card: CPU / a Django template and bleach", ours / theirs, 0.2
    )
