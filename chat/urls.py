from django.urls import include, path, re_path

from chat import views, widget
from chat.accounts import views as accounts
from chat.messaging.api import NoticesView
from chat.messaging.webhook import webhook, zalo_verifier
from chat.metrics.prometheus import metrics
from chat.notifications import views as notifications
from chat.notifications.api import NotificationsView
from chat.scenes.api import WebhookKeyView
from chat.serving import health
from chat.transports import sse
from chat.transports.rest import conversations, messages

app_name = "chat"

_conversation = [
    path("", conversations.ConversationView.as_view()),
    path("events/", sse.event_stream),
    path("messages/", messages.MessagesView.as_view()),
    path("messages/<slug:message_id>/", messages.MessageView.as_view()),
    path("messages/<slug:message_id>/cancel/", messages.CancelView.as_view()),
    path("messages/<slug:message_id>/rating/", messages.RatingView.as_view()),
    path("account/", accounts.AccountView.as_view()),
    path("notices/", NoticesView.as_view()),
]
urlpatterns = [
    path("", views.chat_page, name="home"),
    path("chat/<slug:slug>/", views.chat_page, name="page"),
    re_path(r"^look/(?P<colour>[0-9a-fA-F]{6})\.css$", views.look, name="look"),
    path("channels/<slug:channel_id>/", webhook, name="webhook"),
    path("zalo_verifier<slug:code>.html", zalo_verifier),
    path("widget.js", widget.script, name="widget"),
    path("widget/<slug:slug>/", widget.frame, name="frame"),
    path("sign-in/<slug:state>/", accounts.sign_in, name="sign_in"),
    path("signed-in/", accounts.signed_in, name="signed_in"),
    path("notifications/<str:token>/", notifications.manage, name="notifications"),
    path(
        "notifications/<str:token>/open/", notifications.open_notification, name="open_notification"
    ),
    path("api/notifications/", NotificationsView.as_view()),
    path("healthz", health.alive),
    path("readyz", health.ready),
    path("metrics", metrics),
    path("api/webhook-key/", WebhookKeyView.as_view()),
    path("api/conversations/", conversations.ConversationsView.as_view(), name="conversations"),
    path("api/conversations/<slug:conversation_id>/", include(_conversation)),
]
