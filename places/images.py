"""Uploaded pictures, drawn again so that nothing but their pixels is kept."""

from io import BytesIO
from typing import IO

from django.core.exceptions import ValidationError
from django.core.files.base import ContentFile
from django.utils.translation import gettext as _
from PIL import Image, ImageOps

from places.ids import random_id

FORMATS = ["JPEG", "PNG", "WEBP", "GIF", "AVIF"]
MAX_MEGABYTES = 20
MAX_MEGAPIXELS = 60  # A phone's largest usual photo has 50.
FULL_SIZE = (1600, 1600)
THUMBNAIL_SIZE = (320, 320)  # A card's square, on a screen of four times the density.


def read_picture(file: IO[bytes], size: int) -> Image.Image:
    """Upright and no larger than a page shows it."""
    if size > MAX_MEGABYTES * 2**20:
        raise ValidationError(_("Choose a picture under %d MB.") % MAX_MEGABYTES)
    too_large = ValidationError(_("Choose a picture under %d megapixels.") % MAX_MEGAPIXELS)
    try:
        picture = Image.open(file, formats=FORMATS)
        if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
            raise too_large
        picture.draft(None, FULL_SIZE)
        upright = picture.convert("RGBA" if picture.has_transparency_data else "RGB")
        upright.thumbnail(FULL_SIZE)
        return ImageOps.exif_transpose(upright)
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError):
        raise ValidationError(
            _("This is not a whole JPEG, PNG, WebP, AVIF or GIF picture.")
        ) from None


def as_file(picture: Image.Image) -> ContentFile:
    content = BytesIO()
    picture.save(content, "WEBP", quality=82)  # Pillow writes metadata only when given some.
    return ContentFile(content.getvalue(), name=f"{random_id(16)}.webp")


def thumbnail_of(picture: Image.Image) -> Image.Image:
    return ImageOps.fit(picture, THUMBNAIL_SIZE)
