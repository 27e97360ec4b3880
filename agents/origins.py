"""The websites that may show an agent's chat in a frame."""

import re

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from yarl import URL

MAX_ORIGINS = 20
# Nothing else can be written in a Content-Security-Policy, which is where origins go.
_HOST = re.compile(r"[a-z0-9-]+(\.[a-z0-9-]+)*")


def origin_of(address: str) -> str:
    """As a browser writes it. Staff may paste any page's address, or a bare host."""
    try:
        url = URL(address if "://" in address else f"https://{address}")
        if url.scheme in ("http", "https") and _HOST.fullmatch(url.raw_host or "") and not url.user:
            return str(url.origin())
    except ValueError:
        pass
    raise ValidationError(_("%s is not an address such as https://www.example.com.") % address)


def read_origins(text: str) -> list[str]:
    origins = list(dict.fromkeys(map(origin_of, text.replace(",", " ").split())))
    if len(origins) > MAX_ORIGINS:
        raise ValidationError(_("List at most %d websites.") % MAX_ORIGINS)
    return origins
