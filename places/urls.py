from django.urls import path

from places import views

app_name = "places"
urlpatterns = [
    path("places/", views.PlaceList.as_view(), name="list"),
    path("places/<slug:pk>/", views.PlaceDetail.as_view(), name="detail"),
]
