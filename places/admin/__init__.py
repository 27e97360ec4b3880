from places.admin import areas, catalog

__all__ = ["areas", "catalog"]
