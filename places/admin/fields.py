"""Form fields for what a place keeps in shapes that staff should not have to type."""

import re
from collections.abc import Mapping
from datetime import date
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.formats import date_format
from django.utils.translation import gettext_lazy as _
from PIL import Image

from places import images
from places.hours import special
from places.hours.typed import one_day_to_osm

MOST_PHOTOS_AT_ONCE = 12


class PairsField(forms.CharField):
    """A dictionary of text, edited as lines of `key: value`."""

    # Keys such as diet:vegan hold a colon, so one followed by a space is tried first.
    LINE = re.compile(r"(.+?):\s+(.+)|([^:]+):(.+)")

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 4, "cols": 60}), **kwargs)

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, dict):
            return value
        # An indented line continues the value above it.
        return "\n".join(f"{key}: {text}".replace("\n", "\n  ") for key, text in value.items())

    def clean(self, value: Any) -> dict[str, str]:
        pairs: dict[str, str] = {}
        for entry in re.split(r"\n(?!  )", super().clean(value).replace("\r\n", "\n")):
            first, *more = entry.split("\n  ")
            if not entry.strip():
                continue
            line = self.LINE.fullmatch(first.strip())
            if line is None:
                raise forms.ValidationError(
                    _("Write “%(line)s” as a label, a colon and a value."), params={"line": first}
                )
            key, text = (part.strip() for part in line.groups() if part)
            if key in pairs:
                raise forms.ValidationError(_("“%(key)s” appears twice."), params={"key": key})
            pairs[key] = "\n".join([text, *more])
        return pairs

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.clean(data) != (initial or {})
        except forms.ValidationError:
            return True


class LinesField(forms.CharField):
    """Browsers end lines with CR LF, which would count as an edit of text that nobody touched."""

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class WebsiteField(forms.URLField):
    def __init__(self, **kwargs: Any) -> None:
        # A browser refuses "example.com" in an input of type url.
        kwargs["widget"] = forms.TextInput({"class": "vURLField", "inputmode": "url"})
        super().__init__(assume_scheme="https", **kwargs)


class PicturesInput(forms.FileInput):
    allow_multiple_selected = True


class PicturesField(forms.Field):
    widget = PicturesInput({"accept": ",".join(f"image/{kind.lower()}" for kind in images.FORMATS)})

    def to_python(self, value: Any) -> list[Image.Image]:
        if len(value or []) > MOST_PHOTOS_AT_ONCE:
            raise forms.ValidationError(_("Add up to %d photos at a time.") % MOST_PHOTOS_AT_ONCE)
        pictures = []
        for file in value or []:
            try:
                pictures.append(images.read_picture(file, file.size))
            except forms.ValidationError as error:
                raise forms.ValidationError(f"{file.name}: {error.message}") from None
        return pictures

    def has_changed(self, initial: Any, data: Any) -> bool:
        return bool(data)


class SpecialHoursInput(forms.Widget):
    """Rows of a first day, a last day and hours."""

    template_name = "admin/places/special_hours.html"
    SPARE_ROWS = 2

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> list[Any]:
        getlist = getattr(data, "getlist", data.get)
        columns = (getlist(f"{name}_{part}", []) for part in ("first", "last", "hours"))
        return [row for row in zip(*columns, strict=False) if any(row)]

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False

    def format_value(self, value: Any) -> Any:
        return [*(value or []), *[("", "", "")] * self.SPARE_ROWS]

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> Any:
        # The default renderer looks only inside apps, and our templates are not there.
        return super().render(name, value, attrs, TemplatesSetting())


class SpecialHoursField(forms.Field):
    widget = SpecialHoursInput

    def __init__(self, **kwargs: Any) -> None:
        help_text = _(
            "For Tết and other days that differ from the usual. Write the hours, such as 8h-12h, "
            "or “closed”. To remove a row, empty its hours and dates."
        )
        super().__init__(label=_("Special dates"), help_text=help_text, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return [
            (str(row.first_day), str(row.last_day), row.hours if row.spans else _("closed"))
            if isinstance(row, special.SpecialHours)
            else row
            for row in value or []
        ]

    def to_python(self, value: Any) -> list[special.SpecialHours]:
        return [self._read(*row) for row in value or []]

    def has_changed(self, initial: Any, data: Any) -> bool:
        try:
            return self.to_python(data) != (initial or [])
        except forms.ValidationError:
            return True

    def _read(self, first: str, last: str, typed: str) -> special.SpecialHours:
        try:
            first_day, last_day = date.fromisoformat(first), date.fromisoformat(last or first)
        except ValueError:
            raise forms.ValidationError(_("Choose a first day for every row.")) from None
        if last_day < first_day:
            raise forms.ValidationError(_("A last day comes before its first day."))
        hours = "off" if typed == _("closed") else one_day_to_osm(typed)
        if hours is None:
            message = _("Write the hours of %(day)s like 8h-12h, or write “closed”.")
            raise forms.ValidationError(message, params={"day": date_format(first_day)})
        return special.SpecialHours(first_day, last_day, hours)
