from tests.benchmarks.pages import Reader
from tests.benchmarks.rows import Site


def test_no_admin_or_api_page_makes_more_queries_for_more_rows(db):
    site = Site()
    reader = Reader(site)

    def queries_at(size):
        site.grow_to(size)
        return {path: cost.queries for path, cost in reader.costs().items()}

    few = queries_at(2)
    assert {"/admin/chat/booking/", "/api/agents/sample/releases/"} <= few.keys()
    assert queries_at(6) == few
