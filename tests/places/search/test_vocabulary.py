from places.models import Category
from places.search.lexicon import category_needs


def terms_held_for(count):
    groups = Category.Group.values
    categories = [
        Category(key=f"kind-{n}", name_en=f"Kind {n}", group=groups[n % len(groups)])
        for n in range(count)
    ]
    sets = {id(need.unlikely): need.unlikely for need in category_needs(categories).values()}
    return sum(map(len, sets.values()))


def test_what_is_held_grows_no_faster_than_the_categories():
    assert 0 < terms_held_for(1000) < 12 * terms_held_for(100)
