from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from agents.design.handoff import Reason
from chat.models.conversations import Conversation

_IS_OPEN = models.Q(deadline__isnull=False)
_IS_CLOSED = models.Q(deadline__isnull=True)


class Handoff(models.Model):
    """A conversation's entry in the inbox. It changes only under the conversation's lock."""

    class Status(models.TextChoices):
        WAITING = "waiting", pgettext_lazy("handoff", "Waiting")
        TAKEN = "taken", pgettext_lazy("handoff", "With staff")
        MISSED = "missed", pgettext_lazy("handoff", "Nobody came")
        RETURNED = "returned", pgettext_lazy("handoff", "Handed back")

    OPEN = (Status.WAITING, Status.TAKEN)

    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True)
    status = models.CharField(max_length=10, choices=Status)
    reason = models.CharField(max_length=10, choices=Reason)
    asked_at = models.DateTimeField(default=timezone.now)
    deadline = models.DateTimeField(null=True)  # to go back by, while it is open
    # Nobody, if it was taken from a platform's own inbox.
    taken_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    webhook_due_at = models.DateTimeField(null=True, db_index=True)
    webhook_attempts = models.PositiveSmallIntegerField(default=0)
    webhook_problem = models.TextField(blank=True)

    class Meta:
        default_permissions = []
        indexes = [
            models.Index(fields=["deadline"], condition=_IS_OPEN, name="open_handoffs"),
            models.Index(fields=["asked_at"], condition=_IS_CLOSED, name="closed_handoffs"),
        ]
        permissions = [("use_inbox", _("Can use the inbox"))]
        verbose_name = verbose_name_plural = _("inbox")

    def __str__(self) -> str:
        return self.pk

    @property
    def is_open(self) -> bool:
        return self.status in self.OPEN

    @property
    def staff_name(self) -> str:
        """For the visitor, so never the name that staff sign in with."""
        return self.taken_by.first_name if self.taken_by else ""

    def as_json(self) -> dict[str, str]:
        """Who has the conversation, for `Message.handoff`."""
        if self.status == self.Status.TAKEN:
            return {"state": "staff", "name": self.staff_name}
        return {"state": "waiting" if self.is_open else "assistant", "name": ""}

    def move_to(self, status: "Handoff.Status", minutes: int = 0) -> None:
        """Saves it, and the conversation's flag, which spares other replies a query."""
        self.status = status
        self.deadline = timezone.now() + timedelta(minutes=minutes) if self.is_open else None
        self.save()
        self.conversation.with_staff = self.is_open
        self.conversation.save(update_fields=["with_staff"])
