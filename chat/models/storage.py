from django.db import models
from django.utils import timezone

from agents.models import Agent


class Storage(models.Model):
    """What an agent's scenes keep about one visitor, or one group of them."""

    class Kind(models.TextChoices):
        USER = "user"
        HOME = "home"

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+")
    kind = models.CharField(max_length=4, choices=Kind)
    owner = models.CharField(max_length=200)  # a visitor, a linked account or a home
    params = models.JSONField(default=dict)
    updated_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["owner", "kind", "agent"], name="one_storage_per_owner")
        ]

    def __str__(self) -> str:
        return f"{self.kind} {self.owner}"
