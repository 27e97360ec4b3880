from django.views.generic import DetailView, ListView

from places.models import Place


class PlaceList(ListView):
    queryset = Place.objects.published().order_by("name", "id")


class PlaceDetail(DetailView):
    queryset = Place.objects.published()
