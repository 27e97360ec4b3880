OSM_CREDIT = "© OpenStreetMap contributors"
OSM_CREDIT_URL = "https://www.openstreetmap.org/copyright"


def credit_url(attribution: str) -> str:
    """Where a credit must link to, or ""."""
    return OSM_CREDIT_URL if "OpenStreetMap" in attribution else ""
