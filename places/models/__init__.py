from places.models.catalog import Category, Place

__all__ = ["Category", "Place"]
