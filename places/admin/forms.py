import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from places import hours
from places.models import Place

MAX_PHOTO_MEGABYTES = 10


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


class PlaceForm(forms.ModelForm):
    names = PairsField(
        label=_("Names in other languages"),
        help_text=_("One on each line, after its language: “en: Temple of Literature”."),
    )
    attributes = PairsField(
        label=_("Attributes"),
        help_text=_(
            "Anything else worth knowing, one on each line: “Parking: free for motorbikes”. "
            "Visitors see these and can search for them."
        ),
    )

    class Meta:
        field_classes = {
            "description": LinesField,
            "other_names": LinesField,
            "website": WebsiteField,
        }
        widgets = {"other_names": forms.Textarea({"rows": 3, "cols": 60})}

    def clean_names(self) -> dict[str, str]:
        names = {code.lower(): name for code, name in self.cleaned_data["names"].items()}
        for code in names:
            if not re.fullmatch(r"[a-z]{2,3}", code):
                raise forms.ValidationError(
                    _("“%(code)s” is not a language code. Use en, vi, fr, ja and so on."),
                    params={"code": code},
                )
        return names

    def clean_opening_hours(self) -> str:
        text: str = self.cleaned_data["opening_hours"]
        # Hours that were imported unreadable must not block other corrections.
        if text and "opening_hours" in self.changed_data and not hours.is_readable(text):
            raise forms.ValidationError(
                _("These hours cannot be read. Write them like Mo-Fr 08:00-17:00; Sa 09:00-12:00.")
            )
        return text

    def clean_photo(self) -> Any:
        photo = self.cleaned_data["photo"]
        if photo and "photo" in self.changed_data and photo.size > MAX_PHOTO_MEGABYTES * 2**20:
            raise forms.ValidationError(
                _("Choose a picture under %(size)d MB."), params={"size": MAX_PHOTO_MEGABYTES}
            )
        return photo

    def save(self, commit: bool = True) -> Place:
        place: Place = self.instance
        edited = set(self.changed_data)
        if edited & {"latitude", "longitude"}:
            edited |= {"latitude", "longitude"}  # An import must not mix two points.
            if "time_zone" not in edited:
                place.time_zone = ""
        # A place entered by hand has no earlier values that a file would know it by.
        known_as = self.initial if place.source else self.cleaned_data
        place.record_edits({field: known_as.get(field) for field in edited})
        return super().save(commit)
