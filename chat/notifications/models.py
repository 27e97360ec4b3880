from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from agents.models import Agent


class Subscription(models.Model):
    """A visitor's consent. Withdrawing it deletes the row."""

    class Kind(models.TextChoices):  # as the slot types are named
        NOTIFICATIONS = "notifications", _("Notifications")
        DAILY = "daily_updates", _("Daily updates")

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+", verbose_name=_("agent"))
    visitor = models.CharField(_("visitor"), max_length=200)
    kind = models.CharField(_("kind"), max_length=20, choices=Kind)
    topic = models.CharField(_("topic"), max_length=64, blank=True)  # the slot's intent
    created_at = models.DateTimeField(_("agreed"), default=timezone.now)

    # Of daily updates
    time = models.TimeField(_("time"), null=True)
    time_zone = models.CharField(_("time zone"), max_length=64, blank=True)
    due_at = models.DateTimeField(null=True, db_index=True)
    sent_on = models.DateField(null=True)  # in the visitor's zone

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["visitor", "agent", "kind", "topic"], name="one_consent_per_topic"
            )
        ]
        verbose_name = _("subscription")
        verbose_name_plural = _("subscriptions")

    def __str__(self) -> str:
        return f"{self.visitor} {self.topic}".strip()


class Browser(models.Model):
    """Where a push service takes messages for one of a visitor's browsers."""

    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+")
    visitor = models.CharField(max_length=200)
    endpoint = models.CharField(max_length=2000)
    # Useless without the server's own key, to which the browser has bound the endpoint.
    p256dh = models.CharField(max_length=90, editable=False)
    auth = models.CharField(max_length=24, editable=False)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["visitor", "agent", "endpoint"], name="one_per_browser")
        ]

    def __str__(self) -> str:
        return self.visitor


class Push(models.Model):
    """A message that waits for its push service. It is deleted once it is settled."""

    browser = models.ForeignKey(Browser, models.CASCADE, related_name="+")
    notification = models.ForeignKey("Notification", models.CASCADE, null=True, related_name="+")
    payload = models.JSONField()
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.pk)


class Notification(models.Model):
    agent = models.ForeignKey(Agent, models.CASCADE, related_name="+", verbose_name=_("agent"))
    topic = models.CharField(_("topic"), max_length=64, blank=True)
    visitor = models.CharField(
        _("visitor"),
        max_length=200,
        blank=True,
        db_index=True,
        help_text=_("Leave empty for everyone who has agreed."),
    )
    title = models.CharField(_("title"), max_length=100)
    text = models.TextField(_("text"), max_length=500, blank=True)
    in_chat = models.BooleanField(
        _("also put it in the chat"),
        default=True,
        help_text=_("Those whom Web Push cannot reach get it there in any case."),
    )
    card = models.TextField(blank=True, editable=False)  # as a reply's source
    place_ids = models.JSONField(default=list, editable=False)
    request_id = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001
    created_at = models.DateTimeField(_("created"), default=timezone.now, editable=False)

    # Visitors are told in order, so a restart goes on after the last one.
    last_visitor = models.CharField(max_length=200, blank=True, editable=False)
    is_sending = models.BooleanField(default=True, editable=False)
    visitors_told = models.PositiveIntegerField(_("visitors"), default=0, editable=False)
    pushes_accepted = models.PositiveIntegerField(_("pushes accepted"), default=0, editable=False)
    pushes_failed = models.PositiveIntegerField(_("pushes failed"), default=0, editable=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_sending=True), name="notifications_going_out"
            )
        ]
        verbose_name = _("notification")
        verbose_name_plural = _("notifications")

    def __str__(self) -> str:
        return self.title

    def audience(self) -> models.QuerySet[Subscription]:
        limits = {name: value for name in ("topic", "visitor") if (value := getattr(self, name))}
        agreed = Subscription.objects.filter(kind=Subscription.Kind.NOTIFICATIONS)
        return agreed.filter(agent=self.agent_id, created_at__lte=self.created_at, **limits)
