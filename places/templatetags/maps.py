from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import json_script
from django.utils.translation import gettext as _

from places.attribution import credit_url

register = template.Library()


@register.simple_tag
def map_settings() -> str:
    """What static/places/map.js needs to draw a map, or nothing if maps are off."""
    if not settings.MAP_TILES:
        return ""
    values = {
        "tiles": settings.MAP_TILES,
        "credit": settings.MAP_CREDIT,
        "creditUrl": credit_url(settings.MAP_CREDIT),
        "script": static("leaflet/leaflet.js"),
        "styles": [static("leaflet/leaflet.css"), static("places/map.css")],
        "zoomIn": _("Zoom in"),
        "zoomOut": _("Zoom out"),
    }
    return json_script(values, "map-settings")
