"""Takes a notification to each visitor who has agreed to it, once. Blocking."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import translation

from agents.scenes.content import as_lines
from cards.reply import literal
from chat.models.conversations import WEB
from chat.notifications import pushes
from chat.notifications.flows import how_to_stop
from chat.notifications.models import Notification, Subscription
from chat.notifications.subscriptions import Subscriber
from chat.runs import cues


def unfinished() -> QuerySet[Notification]:
    return Notification.objects.filter(is_sending=True)


@transaction.atomic
def tell_next() -> bool:
    """One visitor, so that chats do not wait for the write lock. False if none is left."""
    # One person's "your table is ready" must not wait behind an offer to everyone.
    notification = unfinished().select_for_update().order_by("-visitor", "pk").first()
    if not notification:
        return False
    rest = notification.audience().filter(visitor__gt=notification.last_visitor)
    if subscription := rest.order_by("visitor").first():
        notification.last_visitor = subscription.visitor
        notification.visitors_told += _tell(notification, subscription)
    else:
        notification.is_sending, notification.last_visitor = False, ""
    notification.save(update_fields=["last_visitor", "visitors_told", "is_sending"])
    return True


def _tell(notification: Notification, subscription: Subscription) -> bool:
    subscriber = Subscriber(subscription.agent_id, subscription.visitor)
    if not (conversation := subscriber.conversation_to_tell()):
        return False
    title, text = notification.title, notification.text
    with translation.override(conversation.language):
        is_pushed = conversation.channel == WEB and pushes.queue(
            subscriber, title, text, notification.topic, notification
        )
        parts = [f"**{literal(title)}**", as_lines(text), notification.card, how_to_stop()]
    if notification.in_chat or not is_pushed:
        cues.notify(conversation.id, "\n\n".join(filter(None, parts)), notification.place_ids)
    return True
