from django.db import models
from django.utils.translation import gettext_lazy as _


class Tally(models.Model):
    """One metric's total for one day, added to by every process."""

    day = models.DateField()
    name = models.CharField(max_length=40)
    label = models.CharField(max_length=100, blank=True)
    value = models.BigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["day", "name", "label"], name="one_tally_a_day")
        ]
        default_permissions = ["view"]
        verbose_name = verbose_name_plural = _("dashboard")

    def __str__(self) -> str:
        return f"{self.day} {self.name} {self.label}"
