from places.admin import areas, catalog, holidays, misses

__all__ = ["areas", "catalog", "holidays", "misses"]
