"""Finding places from what people type. docs/search.md describes the whole.

sentence → reading → query → finder → ranking → index ← entries
"""

from places.search.checks import check_features
from places.search.description import catalog_outline, describe
from places.search.filters import filter_choices
from places.search.lexicon import filler_phrases
from places.search.lookup import matching
from places.search.results import Results, asks_nothing, search
from places.search.scope import WHOLE_CATALOG, Scope
from places.search.sentence import MAX_CHARACTERS
from places.search.starters import starter_questions

__all__ = [
    "MAX_CHARACTERS",
    "WHOLE_CATALOG",
    "Results",
    "Scope",
    "asks_nothing",
    "catalog_outline",
    "check_features",
    "describe",
    "filler_phrases",
    "filter_choices",
    "matching",
    "search",
    "starter_questions",
]
