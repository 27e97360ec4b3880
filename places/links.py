"""Safe addresses made from what people typed. Each function gives "" when it cannot make one."""

import re
from urllib.parse import quote, urlencode

_WEB_ADDRESS = re.compile(
    r"(?:(?P<scheme>https?)://)?(?P<host>(?:[\w-]+\.)+[\w-]{2,}(?::\d{1,5})?)(?P<rest>[/?#].*)?",
    re.IGNORECASE,
)
_OWN_PATH = re.compile(r"/\w[\w./%-]*")
_NEXT_ADDRESS = re.compile(r"\s*;\s*(?=https?://|www\.)|;\s|\n")
_PHONE_NUMBER = re.compile(r"\+?\(?\+?\d[\d\s.()-]*")
_NEXT_NUMBER = re.compile(r"(?<=\d{3})\s+[-–]\s+(?=[+(0][\d\s.()-]{9})")


def web_url(typed: str) -> str:
    """The first http or https address in a field; `example.com/menu` needs no scheme."""
    address = _WEB_ADDRESS.fullmatch(_NEXT_ADDRESS.split(typed.strip(), maxsplit=1)[0])
    if address is None:
        return ""
    scheme = (address["scheme"] or "https").lower()
    rest = quote(address["rest"] or "", safe="/?#%&=+:;,@!$*()~")
    return f"{scheme}://{address['host'].lower()}{rest}"


def image_url(typed: str) -> str:
    """One of our own paths or an https address: pages may load no other image."""
    if _OWN_PATH.fullmatch(typed):
        return typed
    return web_url(typed) if typed.lower().startswith("https://") else ""


def phone_url(typed: str) -> str:
    """A tel: link to the first number in a field."""
    first = _NEXT_NUMBER.split(typed, maxsplit=1)[0]
    number = _PHONE_NUMBER.search(first)
    if number is None:
        return ""
    # The trunk prefix in "+84 (0) 24…" is not dialled.
    digits = re.sub(r"[^0-9]", "", number[0].replace("(0)", "") if "+" in number[0] else number[0])
    if not 3 <= len(digits) <= 15:
        return ""
    return f"tel:+{digits}" if "+" in number[0] else f"tel:{digits}"


def directions_url(destination: str) -> str:
    query = urlencode({"api": 1, "destination": destination}, safe=",")
    return f"https://www.google.com/maps/dir/?{query}" if destination else ""
