from places.admin import catalog

__all__ = ["catalog"]
