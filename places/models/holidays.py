from datetime import date, timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext_lazy as _

from places.hours import holidays

LONGEST_DAYS = 62


class Holiday(models.Model):
    """Days on which the holiday rules of every place's hours apply."""

    name = models.CharField(_("name"), max_length=100, help_text=_("Such as Tết."))
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(
        _("last day"), null=True, blank=True, help_text=_("Leave empty for a single day.")
    )
    every_year = models.BooleanField(
        _("same dates every year"),
        default=False,
        help_text=_("Not for Tết, which moves with the moon: add each year's dates."),
    )

    class Meta:
        ordering = ["-first_day"]
        verbose_name = _("holiday")
        verbose_name_plural = _("holidays")

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.first_day and not 0 < self._length <= LONGEST_DAYS:
            message = _("Choose a day from the first day to %(days)d days after it.")
            raise ValidationError({"last_day": message % {"days": LONGEST_DAYS - 1}})

    @property
    def days(self) -> list[date]:
        return [self.first_day + timedelta(days=n) for n in range(self._length)]

    @property
    def _length(self) -> int:
        return ((self.last_day or self.first_day) - self.first_day).days + 1


@receiver([post_save, post_delete], sender=Holiday)
def _expire_calendar(**kwargs: Any) -> None:
    holidays.expire()
