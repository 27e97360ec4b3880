from places.models.catalog import Category, Place
from places.models.search import Area, SearchEntry, SearchMiss, SearchState

__all__ = ["Area", "Category", "Place", "SearchEntry", "SearchMiss", "SearchState"]
