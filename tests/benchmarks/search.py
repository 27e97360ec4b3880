"""Search against `icontains`, and against itself in a catalog a tenth the size."""

import statistics
import time
from collections import defaultdict

from tests.benchmarks import servers
from tests.benchmarks.results import Result

COLUMNS = ("name", "other_names", "address", "district", "city", "description", "attributes")
PAGE = 10


def add_options(parser):
    parser.add_argument("--places", type=int, default=100_000)
    parser.add_argument("--seed", type=int, default=2027, help="picks the questions")
    parser.add_argument("--each", type=int, default=8, help="questions of each kind")


def run(options):
    with servers.own_database():
        yield from compare(options.places, options.seed, options.each)


def compare(size, seed, each):
    from tests.benchmarks.search_catalog import Catalog

    catalog = Catalog()
    catalog.grow_to(size // 10)
    questions = list(catalog.questions(seed, each))
    small = timed(by_search, questions)
    catalog.grow_to(size)
    large, plain = timed(by_search, questions), timed(by_icontains, questions)

    print(f"{'mean ms':20}{size // 10:>10,}{size:>10,}{'icontains':>11}{'faster':>8}{'growth':>8}")
    means = {kind: [statistics.mean(ms[kind]) for ms in (small, large, plain)] for kind in large}
    for kind, (a, b, c) in means.items():
        print(f"{kind:20}{a:10.1f}{b:10.1f}{c:11.1f}{c / b:8.1f}{b / a:8.1f}")
    print(f"Slowest search: {max(large['all']):.0f} ms.")
    a, b, c = means["all"]
    yield Result(f"Search in {size:,} places: times as fast as icontains", c / b, at_least=10)
    yield Result(f"Search in {size:,} places / in {size // 10:,}", b / a, 3)


def timed(find, questions):
    """Milliseconds by kind of question. The better of two passes, since machines are shared."""
    passes = [[_milliseconds(find, question) for question in questions] for _ in range(2)]
    best = list(map(min, *passes))
    times = defaultdict(list)
    for question, taken in zip(questions, best, strict=True):
        times[question.kind].append(taken)
    return {**times, "all": best}


def by_search(question):
    from places.search import search

    return search(question.text, limit=PAGE).places


def by_icontains(question):
    """Each word in any of the text that search reads, and a page of the best rated.

    It is spared what it could not do: it gets only the words that matter, rightly spelled.
    """
    from django.db.models import F, Q

    from places.models import Category, Place

    places = Place.objects.published()
    for word in question.words.split():
        kinds = Category.objects.filter(Q(name_vi__icontains=word) | Q(name_en__icontains=word))
        links = Place.categories.through.objects.filter(category__in=kinds)
        in_text = Q(*((f"{column}__icontains", word) for column in COLUMNS), _connector=Q.OR)
        places = places.filter(in_text | Q(pk__in=links.values("place")))
    best = places.order_by(F("rating").desc(nulls_last=True))
    return list(best.prefetch_related("categories")[:PAGE])


def _milliseconds(find, question):
    start = time.perf_counter()
    find(question)
    return (time.perf_counter() - start) * 1000
