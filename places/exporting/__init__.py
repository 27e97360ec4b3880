"""Writing the catalog as a file that `places.importing` reads back without loss."""

from places.exporting.formats import FORMATS, ExportError

__all__ = ["FORMATS", "ExportError"]
