from rest_framework.routers import SimpleRouter

from agents import api

app_name = "agents"

_router = SimpleRouter()
_router.register("agents", api.AgentViewSet, "agent")
_router.register(r"agents/(?P<slug>[-\w]+)/releases", api.ReleaseViewSet, "release")

urlpatterns = _router.urls
