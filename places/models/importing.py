from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from places.language import active_language


class ImportJob(models.Model):
    """A file that staff uploaded, on its way from preview to catalog."""

    class Status(models.TextChoices):
        CHECKING = "checking", _("Being checked")
        CHECKED = "checked", _("Waiting to be confirmed")
        IMPORTING = "importing", _("Being imported")
        IMPORTED = "imported", _("Imported")
        FAILED = "failed", _("Not imported")

    RUNNING = (Status.CHECKING, Status.IMPORTING)

    file_name = models.CharField(max_length=255)
    uploaded_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True)
    language = models.CharField(max_length=10)
    options = models.JSONField(default=dict)  # of `places.importing.Options`
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    step = models.CharField(max_length=100, blank=True)
    percent = models.PositiveSmallIntegerField(null=True)
    result = models.JSONField(default=dict)  # what the page shows of the last check or import
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()  # Whoever may add and change places may import them.
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.file_name

    @property
    def shown_result(self) -> dict[str, Any]:
        """With its texts in the reader's language. An older job has them in one only."""
        return self.result | self.result.get("texts", {}).get(active_language(), {})

    @property
    def path(self) -> Path:
        """Not among the media files, which anyone can fetch."""
        return settings.DATA_DIR / "imports" / f"{self.pk}{Path(self.file_name).suffix}"
