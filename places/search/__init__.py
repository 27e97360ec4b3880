"""Finding places from what people type. docs/search.md describes the whole.

sentence → query → finder → ranking → index ← entries
"""

from places.search.description import catalog_outline, describe
from places.search.filters import filter_choices
from places.search.results import Results, matching, search
from places.search.sentence import MAX_CHARACTERS
from places.search.starters import starter_questions
from places.search.vocabulary import filler_phrases

__all__ = [
    "MAX_CHARACTERS",
    "Results",
    "catalog_outline",
    "describe",
    "filler_phrases",
    "filter_choices",
    "matching",
    "search",
    "starter_questions",
]
