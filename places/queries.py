"""The query strings of the list page and the API."""

import re
from datetime import datetime
from typing import Any

from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

MAX_TEXT_LENGTH = 500


class TextQuery(serializers.Serializer[None]):
    q = serializers.CharField(max_length=MAX_TEXT_LENGTH, allow_blank=True, default="")


class PageQuery(TextQuery):
    page = serializers.IntegerField(min_value=1, max_value=100_000, default=1)


class MomentField(serializers.DateTimeField):
    def to_internal_value(self, value: Any) -> datetime:
        # A + that was not escaped in the address arrives as a space.
        return super().to_internal_value(re.sub(r"(T\S+) (\d\d:?\d\d)$", r"\1+\2", value))

    def enforce_timezone(self, value: datetime) -> datetime:
        if not 1970 <= value.year < 3000:
            raise serializers.ValidationError(_("Give a year from 1970 to 2999."))
        return super().enforce_timezone(value)


class SearchQuery(TextQuery):
    near = serializers.CharField(required=False)
    open_at = MomentField(required=False)
    limit = serializers.IntegerField(min_value=1, max_value=100, default=20)
    offset = serializers.IntegerField(min_value=0, max_value=1_000_000, default=0)

    def validate_near(self, text: str) -> tuple[float, float]:
        problem = _("Give a latitude and a longitude, such as 21.0288,105.8525.")
        try:
            latitude, longitude = map(float, text.split(","))
        except ValueError:
            raise serializers.ValidationError(problem) from None
        if not (abs(latitude) <= 90 and abs(longitude) <= 180):
            raise serializers.ValidationError(problem)
        return latitude, longitude
