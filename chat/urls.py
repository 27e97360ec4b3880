from django.urls import include, path

from chat import views
from chat.metrics.prometheus import metrics
from chat.transports import rest, sse

app_name = "chat"

_conversation = [
    path("events/", sse.event_stream),
    path("messages/", rest.MessagesView.as_view()),
    path("messages/<slug:message_id>/", rest.MessageView.as_view()),
    path("messages/<slug:message_id>/cancel/", rest.CancelView.as_view()),
]
urlpatterns = [
    path("", views.chat_page, name="home"),
    path("chat/<slug:slug>/", views.chat_page, name="page"),
    path("healthz", views.health),
    path("metrics", metrics),
    path("api/conversations/", rest.ConversationsView.as_view(), name="conversations"),
    path("api/conversations/<slug:conversation_id>/", include(_conversation)),
]
