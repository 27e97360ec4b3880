"""Deleting what is stored about visitors. Blocking."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from agents.models import Release
from chat.models import Action, Booking, Conversation, Message, Storage

TRIAL_DAYS = 7
_BATCH = 200  # conversations at a time, so that chats do not wait for the write lock
_UNSETTLED = (Action.Status.SENDING, Action.Status.UNKNOWN)


@transaction.atomic
def delete_conversations(conversations: QuerySet[Conversation]) -> None:
    """Bookings stay, and so do the actions that staff have yet to settle."""
    ids = list(conversations.select_for_update(of=["self"]).values_list("pk", flat=True))
    Action.objects.filter(conversation__in=ids).exclude(status__in=_UNSETTLED).delete()
    deleted = Conversation.objects.filter(pk__in=ids)
    visitors = set(deleted.values_list("visitor", flat=True))
    deleted.delete()
    # What scenes keep about a visitor goes with their last conversation.
    others = Conversation.objects.filter(visitor=OuterRef("owner"))
    Storage.objects.filter(~Exists(others), kind=Storage.Kind.USER, owner__in=visitors).delete()


def delete_expired() -> bool:
    """Apply the retention setting to one batch, and say whether there may be more."""
    now = timezone.now()
    trial_cutoff = now - timedelta(days=TRIAL_DAYS)
    trials = Release.objects.filter(number=None)
    expired = _idle_since(trial_cutoff) & Q(release__in=trials)
    if settings.RETENTION_DAYS:
        cutoff = now - timedelta(days=settings.RETENTION_DAYS)
        expired |= _idle_since(cutoff) & Q(~Exists(_bookings_after(cutoff)))
        Storage.objects.filter(kind=Storage.Kind.HOME, updated_at__lt=cutoff).delete()
        Booking.objects.filter(starts_at__lt=cutoff).delete()
        Action.objects.filter(conversation=None, created_at__lt=cutoff).delete()
    ids = list(Conversation.objects.filter(expired).values_list("pk", flat=True)[:_BATCH])
    delete_conversations(Conversation.objects.filter(pk__in=ids))
    trials.filter(created_at__lt=trial_cutoff, conversations=None).delete()
    return len(ids) == _BATCH


def _idle_since(cutoff: datetime) -> Q:
    later = Message.objects.filter(conversation=OuterRef("pk"), created_at__gte=cutoff)
    return Q(~Exists(later), created_at__lt=cutoff)


def _bookings_after(cutoff: datetime) -> QuerySet[Booking]:
    """A visitor is told of a booking in its conversation, and cancels it there."""
    return Booking.objects.filter(action__conversation=OuterRef("pk"), starts_at__gte=cutoff)
