from typing import Any

from django.db import models, transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _
from PIL import Image

from places import images
from places.models.catalog import Place
from places.signals import places_changed


class Photo(models.Model):
    place = models.ForeignKey(Place, models.CASCADE, related_name="photos")
    image = models.FileField(_("picture"), upload_to="places/", editable=False)
    thumbnail = models.FileField(upload_to="places/thumbnails/", editable=False)
    caption = models.CharField(
        _("caption"),
        max_length=200,
        blank=True,
        help_text=_("What it shows, or who took it."),
    )
    position = models.PositiveSmallIntegerField(
        _("order"), default=1, help_text=_("The lowest comes first, and is shown on cards.")
    )

    class Meta:
        ordering = ["position", "id"]
        verbose_name = _("photo")
        verbose_name_plural = _("photos")

    def __str__(self) -> str:
        return self.caption

    @classmethod
    def add(cls, place: Place, picture: Image.Image) -> "Photo":
        """After the place's other photos."""
        last = place.photos.aggregate(last=models.Max("position", default=0))["last"]
        return cls.objects.create(
            place=place,
            image=images.as_file(picture),
            thumbnail=images.as_file(images.thumbnail_of(picture)),
            position=last + 1,
        )


@receiver([post_save, post_delete], sender=Photo)
def _choose_cover(instance: Photo, origin: Any = None, **kwargs: Any) -> None:
    if getattr(origin, "model", type(origin)) is Place:
        return  # The place itself is being deleted.
    first = Photo.objects.filter(place=instance.place_id).first()
    Place.objects.filter(pk=instance.place_id).update(photo=first.thumbnail.name if first else "")
    places_changed.send(Place, ids=[instance.place_id])


@receiver(post_delete, sender=Photo)
def _delete_files(instance: Photo, **kwargs: Any) -> None:
    def delete() -> None:
        instance.image.delete(save=False)
        instance.thumbnail.delete(save=False)

    transaction.on_commit(delete)
