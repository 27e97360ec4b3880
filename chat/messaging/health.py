"""Tells staff when a whole channel stops working. Blocking."""

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from chat.alerts import alert_staff
from chat.messaging.errors import PlatformError
from chat.messaging.models import Channel


@transaction.atomic
def report_problem(channel: Channel, error: PlatformError) -> None:
    """One email, until the channel has worked again."""
    if Channel.objects.filter(pk=channel.pk, problem="").update(problem=error.reason):
        subject = _("The channel %s cannot send messages") % channel.name
        page = reverse("admin:chat_channel_change", args=[channel.pk])
        alert_staff("chat.change_channel", subject, [str(error)], page)
    channel.note_problem(error)
