import secrets
from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from agents.tools import Effect
from chat.models.conversations import Conversation
from places.hours.zones import local_time
from places.ids import random_id
from places.models import Place

# Nothing that is misread over the phone, and no vowel, so that it never spells a word.
_REFERENCE_CHARACTERS = "23456789BCDFGHJKMNPQRSTVWXZ"
REFERENCE_LENGTH = 6


def new_action_id() -> str:
    return random_id(20)


def new_reference() -> str:
    return "".join(secrets.choice(_REFERENCE_CHARACTERS) for _ in range(REFERENCE_LENGTH))


class Action(models.Model):
    """An effect on the world. It is recorded before it is sent, and is sent at most once."""

    class Status(models.TextChoices):
        PROPOSED = "proposed", pgettext_lazy("action", "Waiting for confirmation")
        EXPIRED = "expired", pgettext_lazy("action", "Expired")
        DECLINED = "declined", pgettext_lazy("action", "Not confirmed")
        REPLACED = "replaced", pgettext_lazy("action", "Replaced by a newer one")
        SENDING = "sending", pgettext_lazy("action", "Sending…")
        DONE = "done", pgettext_lazy("action", "Done")
        FAILED = "failed", pgettext_lazy("action", "Did not go through")
        UNKNOWN = "unknown", pgettext_lazy("action", "Outcome unknown")

    id = models.CharField(
        _("idempotency key"), primary_key=True, max_length=20, default=new_action_id
    )
    # One that staff have yet to settle outlives its conversation.
    conversation = models.ForeignKey(
        Conversation,
        models.SET_NULL,
        null=True,
        related_name="actions",
        verbose_name=_("conversation"),
    )
    visitor = models.CharField(max_length=200, blank=True, db_index=True)
    message_id = models.CharField(max_length=12)  # the reply that shows its card
    tool = models.CharField(_("tool"), max_length=64)
    description = models.JSONField()  # an `Effect`
    is_simulated = models.BooleanField(_("simulated"), default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status)
    detail = models.TextField(_("what happened"), blank=True)  # for staff
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    deadline = models.DateTimeField()  # to be confirmed by, then to have an outcome by

    class Meta:
        indexes = [models.Index(fields=["status", "deadline"], name="actions_by_status")]
        default_permissions = ["view", "change"]
        verbose_name = pgettext_lazy("of an agent", "action")
        verbose_name_plural = pgettext_lazy("of an agent", "actions")

    def __str__(self) -> str:
        return self.effect.title

    @property
    def effect(self) -> Effect:
        return Effect(**self.description)

    def status_at(self, moment: datetime) -> "Action.Status":
        is_late = self.status == self.Status.PROPOSED and moment > self.deadline
        return self.Status.EXPIRED if is_late else self.Status(self.status)


class Booking(models.Model):
    class Status(models.TextChoices):
        PENDING = "pending", pgettext_lazy("booking", "Waiting for staff")
        ACCEPTED = "accepted", pgettext_lazy("booking", "Accepted")
        DECLINED = "declined", pgettext_lazy("booking", "Declined")
        CANCELLED = "cancelled", pgettext_lazy("booking", "Cancelled")

    LIVE = (Status.PENDING, Status.ACCEPTED)

    reference = models.CharField(
        _("reference"), max_length=REFERENCE_LENGTH, default=new_reference, db_index=True
    )
    # The table stays booked when a visitor deletes the conversation.
    action = models.OneToOneField(Action, models.SET_NULL, null=True, related_name="booking")
    visitor = models.CharField(max_length=200, blank=True, db_index=True)
    place = models.ForeignKey(Place, models.SET_NULL, null=True, related_name="+")
    place_name = models.CharField(_("place"), max_length=300)
    starts_at = models.DateTimeField(_("time"), db_index=True)
    time_zone = models.CharField(max_length=64)  # the place's
    party_size = models.PositiveIntegerField(_("people"))
    name = models.CharField(_("booked for"), max_length=100)
    phone = models.CharField(_("phone"), max_length=20)
    note = models.TextField(_("note"), blank=True)
    notify = models.JSONField(default=list)  # who is emailed, if not all who may answer
    status = models.CharField(
        _("status"), max_length=10, choices=Status, default=Status.PENDING, db_index=True
    )
    answer = models.CharField(_("message to the visitor"), max_length=500, blank=True)
    answered_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        related_name="+",
        verbose_name=_("answered by"),
    )
    created_at = models.DateTimeField(_("received"), default=timezone.now)

    class Meta:
        default_permissions = ["view", "change"]
        verbose_name = _("booking")
        verbose_name_plural = _("bookings")

    def __str__(self) -> str:
        return f"{self.reference} {self.place_name}"

    @property
    def local_start(self) -> datetime:
        return local_time(self.time_zone, self.starts_at)

    @property
    def is_live(self) -> bool:
        return self.status in self.LIVE and self.starts_at > timezone.now()
