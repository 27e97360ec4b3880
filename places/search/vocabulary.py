"""Every phrase that search understands, from its data files and from this catalog."""

import threading
import time
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from django.db.models import Count, QuerySet

from places.categories import built_in_categories
from places.datafiles import read_data
from places.models import Area, Category, Place, SearchState
from places.search import learned, lexicon, survey
from places.search.areas import Region, load_regions
from places.search.lexicon import SERVING
from places.search.measures import Measures
from places.search.needs import Need, Role
from places.search.terms import category_term
from places.search.words import Phrase, Phrases, fold, phrase_of, words_of

# A part in the sentence, named as in wording.yaml; a weekday from 0; an area; or a need.
Meaning = str | int | Region | Need

RECENT = 2  # seconds, for callers that can live with a catalog that old


@dataclass(frozen=True, eq=False, slots=True)
class Vocabulary:
    stamp: str
    phrases: Phrases[Meaning]
    long_words: list[str]  # keys that a typo can be corrected to
    categories: list[tuple[Category, int]]  # those in use and their sizes, largest first
    groups: dict[str, str]  # of each category term
    regions: list[Region]
    attributes: list[survey.Attribute]
    measures: Measures
    centre: Region | Need | None  # an area or a value that the catalog itself calls the centre
    district_terms: frozenset[str]
    generic_words: frozenset[str]  # keys of the words that name a category

    @property
    def busiest_regions(self) -> list[Region]:
        """Those that places' addresses name, the commonest first."""
        return sorted((r for r in self.regions if r.place_count), key=lambda r: -r.place_count)

    def serves(self, categories: set[str]) -> bool:
        """Whether any of these category terms is a place for food or drink."""
        return any(self.groups.get(term) in SERVING for term in categories)

    def widened(self, need: Need) -> Need:
        """To every category of its group; whatever serves food or drink counts as one group."""
        groups = {self.groups[term] for term in need.categories}
        groups |= SERVING if groups & SERVING else set()
        terms = frozenset(term for term, group in self.groups.items() if group in groups)
        return replace(need, categories=terms)

    def stand_in_for(self, need: Need) -> Need | None:
        """People say "hotel" of any place to stay."""
        for key, phrase in read_data("search/topics")["stand_ins"].items():
            if need.role is Role.CATEGORY and category_term(key) in need.categories:
                return next(
                    m for m in self.phrases.meanings(words_of(phrase)) if isinstance(m, Need)
                )
        return None


_cached: Vocabulary | None = None
_checked_at = float("-inf")
_learning = threading.Lock()  # or after a change, every search under way would learn it too


def current(max_age: float = 0) -> Vocabulary:
    """Costs one small query, or none if that was last made under `max_age` seconds ago."""
    global _cached, _checked_at
    vocabulary, now = _cached, time.monotonic()
    if vocabulary is None or now - _checked_at >= max_age:
        stamp = SearchState.current_stamp()
        with _learning:
            if _cached is None or _cached.stamp != stamp:
                _cached = _build(stamp)
            vocabulary, _checked_at = _cached, now
    return vocabulary


def expire() -> None:
    global _checked_at
    _checked_at = float("-inf")


def _build(stamp: str) -> Vocabulary:
    stored = Category.objects.in_bulk()
    # Knowing an unused category turns "a cinema" into "none here", not into Cinema Café.
    categories = [*stored.values(), *(c for c in built_in_categories() if c.key not in stored)]
    sizes = _category_sizes()
    regions = load_regions()
    places = survey.sample(Place.objects.published())
    attributes = survey.attributes_in(places)
    groups = {category_term(category.key): category.group for category in categories}
    by_category = lexicon.category_needs(categories)

    topics = list(lexicon.topics(categories, groups, frozenset(map(category_term, stored))))
    areas = [(phrase, region) for region in regions if region.circle for phrase in region.phrases]
    features = learned.feature_needs(attributes, [phrase for phrase, _ in (*areas, *topics)])
    in_use = Counter({category_term(key): size for key, size in sizes.items()})
    addressed = Counter({p: region.place_count for region in regions for p in region.phrases})

    def is_meant(phrase: Phrase, category: Need) -> bool:
        """Among gyms with a "sauna" column, a sauna is that column and not a kind of place.

        Nor does one place that is filed under its town's name make the town a kind of place.
        """
        size = sum(in_use[term] for term in category.categories)
        return size >= max(addressed[phrase], phrase in features)

    by_key = [(phrase_of(key), by_category[key]) for key in stored]
    parts = list(lexicon.parts_of_speech())
    own: list[tuple[Phrase, Region | Need]] = [
        *((a, r) for r in regions if not r.circle for p in r.phrases for a in learned.alike(p)),
        *features.items(),
    ]
    own_names = {*features, *(phrase_of(category.name_en) for category in stored.values())}
    central = {phrase for phrase, part in parts if part == "centre"}

    phrases: Phrases[Meaning] = Phrases()
    # In order of precedence. Addresses and attributes can hold anything, so they come last.
    known: list[tuple[Phrase, Meaning]] = [
        *areas,
        *((p, learned.with_features(need, p, features)) for p, need in topics),
        *(entry for entry in lexicon.category_phrases(categories, by_category) if is_meant(*entry)),
        *parts,
        *(entry for entry in by_key if is_meant(*entry)),
        *own,
        *((phrase_of(attribute.name), "filler") for attribute in attributes),
    ]
    for phrase, meaning in known:
        phrases.add(phrase, meaning)
        is_own = isinstance(meaning, Need) and phrase in own_names
        if len(phrase) > 1 and (is_own or isinstance(meaning, Region)):
            phrases.add(("".join(map(fold, phrase)),), meaning)  # Danang
    taken = {fold(word) for phrase, _meaning in known for word in phrase}
    if town := survey.home_town(places, lambda word: fold(word) in taken):
        phrases.add((town,), "home")
    return Vocabulary(
        stamp=stamp,
        phrases=phrases,
        long_words=[key for key in phrases.single_keys() if len(key) >= 5],
        categories=[(stored[key], size) for key, size in sizes.most_common() if key in stored],
        groups=groups,
        regions=regions,
        attributes=attributes,
        measures=learned.measures(attributes),
        centre=next((meaning for phrase, meaning in own if phrase in central), None),
        district_terms=frozenset().union(
            *(r.terms for r in regions if r.kind == Area.Kind.DISTRICT and r.circle)
        ),
        generic_words=frozenset(
            fold(word)
            for category in stored.values()
            for phrase in lexicon.names_of(category, with_synonyms=category.group in SERVING)
            for word in phrase
        ),
    )


def _category_sizes() -> Counter[str]:
    """Of published places. Counting all and then the hidden ones spares a join for each place."""

    def sizes(links: QuerySet[Any]) -> Counter[str]:
        return Counter(
            dict(links.values_list("category").annotate(size=Count("*")).order_by("category"))
        )

    links = Place.categories.through.objects.all()
    hidden = Place._base_manager.filter(published=False)
    return sizes(links) - sizes(links.filter(place__in=hidden))
