from django.urls import path

from places import api, views

app_name = "places"
urlpatterns = [
    path("places/", views.place_list, name="list"),
    path("places/<slug:pk>/", views.place_detail, name="detail"),
    path("api/places/", api.PlaceSearch.as_view(), name="api-list"),
    path("api/places/<slug:pk>/", api.PlaceDetail.as_view(), name="api-detail"),
]
