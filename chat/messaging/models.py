import json
import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.functional import lazystr
from django.utils.translation import gettext_lazy as _

from agents.encryption import UnreadableSecretError
from agents.models import Agent
from agents.models.credentials import Encrypted
from chat.messaging.errors import PlatformError, Reason
from chat.messaging.interface import Adapter, Limits
from chat.messaging.payloads import MAX_ID_LENGTH, Event, Media, Part
from chat.messaging.platforms import ADAPTERS
from chat.messaging.vault import RowVault
from places.ids import random_id
from places.language import active_language


def new_key() -> str:
    return random_id(16)


def new_tester_code() -> str:
    return f"test {secrets.randbelow(10**8):08}"


def platform_choices() -> list[tuple[str, Any]]:
    return [(kind, adapter.title) for kind, adapter in ADAPTERS.items()]


def language_choices() -> list[tuple[str, str]]:
    return settings.LANGUAGES


class Channel(Encrypted):
    """One account on a platform. Its secret is the adapter's settings, as JSON."""

    class Mode(models.TextChoices):
        OFF = "off", _("Off")
        TESTERS = "testers", _("On for testers only")
        ON = "on", _("On for everyone")

    id = models.CharField(primary_key=True, max_length=16, default=new_key, editable=False)
    kind = models.CharField(_("platform"), max_length=20, choices=platform_choices)
    name = models.CharField(_("name"), max_length=100)
    agent = models.ForeignKey(Agent, models.PROTECT, related_name="+", verbose_name=_("agent"))
    mode = models.CharField(_("mode"), max_length=10, choices=Mode, default=Mode.TESTERS)
    language = models.CharField(
        _("language"),
        max_length=8,
        choices=language_choices,
        help_text=_("Used until a person's own words show theirs."),
    )
    pause = models.FloatField(
        _("pause before answering, in seconds"),
        default=1.5,
        validators=[MinValueValidator(0), MaxValueValidator(10)],
        help_text=_("Messages that follow one another this closely get one reply."),
    )
    tester_code = models.CharField(max_length=16, default=new_tester_code, editable=False)

    tokens = models.TextField(blank=True, editable=False)  # only the vault writes these two
    tokens_locked_until = models.DateTimeField(default=timezone.now, editable=False)

    # Health
    heard_at = models.DateTimeField(_("last message received"), null=True, editable=False)
    sent_at = models.DateTimeField(_("last message sent"), null=True, editable=False)
    forged_at = models.DateTimeField(null=True, editable=False)
    problem = models.CharField(max_length=20, choices=Reason, blank=True, editable=False)
    problem_detail = models.TextField(blank=True, editable=False)
    translations = models.JSONField(null=True, editable=False)  # of the detail, if it is ours

    class Meta:
        ordering = ["name"]
        verbose_name = _("channel")
        verbose_name_plural = _("channels")

    def __str__(self) -> str:
        return self.name

    @cached_property
    def adapter(self) -> Adapter:
        """Raises `PlatformError` if its settings cannot be decrypted."""
        try:
            stored = json.loads(self.reveal())
        except UnreadableSecretError as error:
            raise PlatformError(Reason.CREDENTIALS, lazystr(error)) from None
        return ADAPTERS[self.kind](stored, RowVault(self._row))

    @property
    def limits(self) -> Limits:
        try:
            return self.adapter.limits
        except PlatformError:
            return Limits(1000)  # replies are still stored, for staff to send again

    @property
    def has_signature_trouble(self) -> bool:
        return bool(self.forged_at and not (self.heard_at and self.heard_at > self.forged_at))

    @property
    def shown_detail(self) -> str:
        return (self.translations or {}).get(active_language(), self.problem_detail)

    def visitor_for(self, person: str) -> str:
        return f"{self.kind}:{self.pk}:{person}"

    def is_tester_code(self, text: str) -> bool:
        return text.lower() == self.tester_code

    def serves(self, contact: "Contact") -> bool:
        return self.mode == self.Mode.ON or (self.mode == self.Mode.TESTERS and contact.is_tester)

    def stamp(self, field: str) -> None:
        """Note that something has happened. Once a minute is enough, for a row that all share."""
        now, last = timezone.now(), getattr(self, field)
        if last is None or (now - last).total_seconds() > 60:
            self._row.update(**{field: now})

    def note_problem(self, error: PlatformError | None) -> None:
        if error:
            detail = {"problem_detail": str(error.detail), "translations": error.translations}
            self._row.update(problem=error.reason, **detail)
        elif self.problem:
            self._row.update(problem="", problem_detail="", translations=None)

    @property
    def _row(self) -> "models.QuerySet[Channel]":
        return Channel.objects.filter(pk=self.pk)


class Contact(models.Model):
    """A person on a channel. Its key is the `visitor` of all their conversations."""

    visitor = models.CharField(primary_key=True, max_length=200)
    channel = models.ForeignKey(
        Channel, models.CASCADE, related_name="contacts", verbose_name=_("channel")
    )
    person = models.CharField(_("person"), max_length=MAX_ID_LENGTH)  # the platform's id
    is_tester = models.BooleanField(default=False)
    heard_at = models.DateTimeField(null=True)  # the messaging window opens then

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.person

    @property
    def silence(self) -> timedelta:
        return timezone.now() - self.heard_at if self.heard_at else timedelta.max

    def hear(self, at: datetime) -> None:
        if self.heard_at is None or at > self.heard_at:
            self.heard_at = at
            self.save(update_fields=["heard_at"])


class Arrival(models.Model):
    """An event from a webhook. Once taken it keeps only its id, to tell a redelivery by."""

    contact = models.ForeignKey(Contact, models.CASCADE, related_name="arrivals", db_index=False)
    external_id = models.CharField(max_length=MAX_ID_LENGTH)
    event = models.JSONField(null=True)
    # In place of an event: a reply that a crash or a restart cut short, to be written again.
    interrupted = models.ForeignKey("chat.Message", models.CASCADE, null=True, related_name="+")
    is_taken = models.BooleanField(default=False)
    received_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint("contact", "external_id", name="one_arrival_per_id")]
        default_permissions = []
        indexes = [
            models.Index(
                fields=["contact"], condition=models.Q(is_taken=False), name="arrivals_due"
            )
        ]

    def __str__(self) -> str:
        return self.external_id

    @cached_property
    def as_event(self) -> Event:
        return Event.model_validate(self.event)


class MessageAttachment(models.Model):
    """A photo or file that a visitor sent. It stays on the platform, which expires its address."""

    message = models.ForeignKey("chat.Message", models.CASCADE, related_name="attachments")
    kind = models.CharField(max_length=10, choices=Media)
    url = models.TextField(blank=True)  # http(s), or empty
    name = models.TextField(blank=True)

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.name or self.get_kind_display()

    @property
    def has_preview(self) -> bool:
        return self.kind in (Media.IMAGE, Media.STICKER) and self.url.startswith("https:")


class Delivery(models.Model):
    """One part of a message in the outbox. A person's parts go in the order of their ids."""

    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        SENDING = "sending", _("Sending")
        SENT = "sent", _("Sent")
        FAILED = "failed", _("Not sent")
        UNKNOWN = "unknown", _("May have been sent")
        DISMISSED = "dismissed", _("Dismissed")

    UNDER_WAY = (Status.WAITING, Status.SENDING)
    NEEDS_STAFF = (Status.FAILED, Status.UNKNOWN)

    key = models.CharField(max_length=16, default=new_key)  # what the platform knows it by
    contact = models.ForeignKey(
        Contact, models.CASCADE, related_name="deliveries", verbose_name=_("person")
    )
    message = models.ForeignKey("chat.Message", models.CASCADE, related_name="deliveries")
    content = models.JSONField()
    is_from_staff = models.BooleanField(default=False)
    status = models.CharField(_("status"), max_length=10, choices=Status, default=Status.WAITING)
    # While it waits, when to try next. While it is being sent, when to give its sender up.
    due_at = models.DateTimeField(default=timezone.now)
    attempts = models.PositiveSmallIntegerField(_("attempts"), default=0)
    attempted_at = models.DateTimeField(null=True)
    external_id = models.TextField(blank=True)
    reason = models.CharField(_("reason"), max_length=20, choices=Reason, blank=True)
    detail = models.TextField(blank=True)
    translations = models.JSONField(null=True, editable=False)  # of the detail, if it is ours
    created_at = models.DateTimeField(_("time"), default=timezone.now)

    class Meta:
        default_permissions = ["view", "change"]
        indexes = [models.Index(fields=["status", "due_at"], name="deliveries_by_status")]
        verbose_name = _("unsent message")  # as staff meet it
        verbose_name_plural = _("unsent messages")

    def __str__(self) -> str:
        return self.key

    @property
    def part(self) -> Part:
        return Part.model_validate(self.content)

    @property
    def shown_detail(self) -> str:
        return (self.translations or {}).get(active_language(), self.detail)

    @property
    def is_sent_again(self) -> bool:
        """Staff have put it back in line, which clears its attempts and leaves its reason."""
        return bool(self.reason) and not self.attempts

    def had_gone_out(self, moment: datetime) -> bool:
        may_have = (self.Status.SENDING, self.Status.SENT, self.Status.UNKNOWN)
        return self.status in may_have and bool(self.attempted_at and self.attempted_at <= moment)
