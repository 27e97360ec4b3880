from django.db import models
from django.utils import timezone


class Alert(models.Model):
    """An email to staff that has yet to be sent."""

    recipients = models.JSONField()
    subject = models.CharField(max_length=200)
    body = models.TextField()
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.subject
