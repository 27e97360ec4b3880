from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from places import links


def validate_time_zone(name: str) -> None:
    if name not in available_timezones():
        raise ValidationError(_("Enter a time zone such as Asia/Ho_Chi_Minh."), code="invalid")


def validate_image_url(address: str) -> None:
    if not links.image_url(address):
        raise ValidationError(_("Enter an address that starts with https://."), code="invalid")
