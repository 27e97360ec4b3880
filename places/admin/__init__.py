from places.admin import areas, catalog, misses

__all__ = ["areas", "catalog", "misses"]
