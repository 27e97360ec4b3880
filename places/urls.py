from django.urls import path
from rest_framework.routers import SimpleRouter

from places import api, views

app_name = "places"

_router = SimpleRouter()
_router.register("api/places", api.PlaceViewSet, "api")

urlpatterns = [
    path("places/", views.place_list, name="list"),
    path("places/<slug:pk>/", views.place_detail, name="detail"),
    *_router.urls,
]
