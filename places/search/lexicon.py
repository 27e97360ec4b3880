"""The phrases that the data files and the categories give to the vocabulary."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from places.categories import built_in_categories
from places.datafiles import read_data
from places.models import Category
from places.search.needs import Need, Role
from places.search.terms import category_term
from places.search.words import Phrase, joined_key, listed, phrase_of

SERVING = {Category.Group.FOOD, Category.Group.CAFE, Category.Group.NIGHTLIFE}  # food or drink
_SPECIFIC = 50  # the priority from which a category says more than its group does


def filler_phrases() -> list[str]:
    """Those that by themselves say nothing of which place is meant."""
    wording = read_data("search/wording")
    parts = ["filler", "within", "either", "with", "serving"]
    parts += ["late", "evening", "tomorrow", "until"]
    return listed(",".join([*map(wording.get, parts), *wording["weekdays"]]))


def parts_of_speech() -> Iterator[tuple[Phrase, str | int]]:
    wording = dict(read_data("search/wording"))
    for part, text in (*enumerate(wording.pop("weekdays")), *wording.items()):
        for phrase in _phrases(text):
            yield phrase, part


def topics(
    categories: list[Category], groups: dict[str, str], stored: frozenset[str]
) -> Iterator[tuple[Phrase, Need]]:
    def in_groups(names: Iterable[str]) -> frozenset[str]:
        return frozenset(term for term, group in groups.items() if group in names)

    data = read_data("search/topics")
    named = {phrase: category_term(c.key) for c in categories for phrase in names_of(c)}
    may_serve = in_groups({*SERVING, Category.Group.STAY})
    built_in = frozenset(category_term(category.key) for category in built_in_categories())
    dish = Need(
        Role.DISH, {}, unlikely=built_in - may_serve, doubtful=in_groups({Category.Group.CAFE})
    )
    entries = [
        *((line, dish) for line in data["dishes"]),
        *((line, Need(Role.WISH, {})) for line in data["wishes"]),
        *(
            (line, Need(Role.BROAD, {}, categories=in_groups(names.split()) & stored))
            for names, line in data["broad"].items()
        ),
    ]
    for line, need in entries:
        vi, en, others, signs = (part.strip() for part in [*line.split("|"), "", ""][:4])
        asking = listed(f"{vi}, {en}, {others}")
        need = replace(need, labels={"vi": vi, "en": en})
        if need.role is not Role.BROAD:
            shown = [phrase_of(text) for text in (*asking, *listed(signs)) if text[0] != "?"]
            own = {
                named[p] for p in map(phrase_of, asking) if p in named and need.role is Role.DISH
            }
            need = replace(
                need,
                phrases=tuple(dict.fromkeys(shown)),
                categories=frozenset(own),
                signs=frozenset(_phrases(signs)),
            )
        for text in asking:
            yield phrase_of(text), need


def category_phrases(
    categories: list[Category], by_category: dict[str, Need]
) -> Iterable[tuple[Phrase, Need]]:
    needs: dict[Phrase, Need] = {}
    own = [(category, by_category[category.key]) for category in categories]
    # A file's "nightmarket" is the night market, under all of that one's names.
    solid = {
        joined_key(name): need
        for category, need in own
        for name in names_of(category)
        if not name[1:]
    }
    for with_synonyms in (False, True):
        for category, need in own:
            for phrase in names_of(category, with_synonyms=with_synonyms):
                # A place may call itself by the synonym, though one word alone says too little.
                as_asked = replace(need, phrases=(*need.phrases, phrase)) if phrase[1:] else need
                first = needs.setdefault(phrase, as_asked)
                twins = [solid.get(joined_key(name)) for name in (phrase, *need.phrases)]
                terms = need.categories.union(*(twin.categories for twin in twins if twin))
                needs[phrase] = replace(first, categories=first.categories | terms)
    return needs.items()


def category_needs(categories: list[Category]) -> dict[str, Need]:
    """By key."""
    unlikely = {group: _unlikely_for(group, categories) for group in {c.group for c in categories}}
    return {
        category.key: Need(
            Role.CATEGORY,
            {"vi": category.name_vi, "en": category.name_en},
            phrases=tuple(names_of(category)),
            categories=frozenset([category_term(category.key)]),
            unlikely=unlikely[category.group],
        )
        for category in categories
    }


def _unlikely_for(group: str, categories: list[Category]) -> frozenset[str]:
    """Cafés are named after anything, and a supermarket called Market is still not one."""
    serves = group in SERVING

    def is_unlikely(other: Category) -> bool:
        is_sibling = other.group == group and other.priority >= _SPECIFIC
        return (other.group in SERVING) != serves or (is_sibling and not serves)

    return frozenset(category_term(other.key) for other in categories if is_unlikely(other))


def names_of(category: Category, *, with_synonyms: bool = False) -> list[Phrase]:
    texts = [category.name_vi, category.name_en]
    if with_synonyms:
        texts += category.synonyms.splitlines()
    return list(dict.fromkeys(_phrases(",".join(texts))))


@lru_cache(maxsize=4096)  # each change to the catalog has them all read again
def _phrases(text: str) -> tuple[Phrase, ...]:
    return tuple(filter(None, map(phrase_of, listed(text))))
