from csp.constants import UNSAFE_INLINE
from csp.decorators import csp_update
from django.conf import settings
from django.contrib import admin
from django.urls import include, path
from django.views.static import serve
from drf_spectacular.views import SpectacularAPIView, SpectacularSwaggerSplitView

_as_swagger_needs = csp_update({"style-src": [UNSAFE_INLINE], "img-src": ["data:"]})

urlpatterns = [
    path("", include("chat.urls")),
    path("", include("places.urls")),
    path("api/", include("agents.urls")),
    path("api/cards/", include("cards.urls")),
    path("api/schema/", SpectacularAPIView.as_view(), name="schema"),
    path("api/docs/", _as_swagger_needs(SpectacularSwaggerSplitView.as_view())),
    path("admin/", admin.site.urls),
    path("i18n/", include("django.conf.urls.i18n")),
    path("media/<path:path>", serve, {"document_root": settings.MEDIA_ROOT}),
]
handler404 = "config.views.not_found"
