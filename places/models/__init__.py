from places.models.catalog import Category, Place
from places.models.search import Area, SearchEntry, SearchState

__all__ = ["Area", "Category", "Place", "SearchEntry", "SearchState"]
