from django.urls import path
from rest_framework.routers import SimpleRouter

from cards import api

app_name = "cards"

_router = SimpleRouter()
_router.register("templates", api.TemplateViewSet, "template")
_router.register(r"templates/(?P<key>[-\w]+)/versions", api.VersionViewSet, "version")

urlpatterns = [path("render/", api.RenderView.as_view()), *_router.urls]
