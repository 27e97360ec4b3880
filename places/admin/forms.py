from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from places import images
from places.admin.fields import (
    LinesField,
    PairsField,
    PicturesField,
    SpecialHoursField,
    WebsiteField,
)
from places.hours import special
from places.models import Place
from places.validators import validate_hours, validate_names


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
    special_hours = SpecialHoursField(required=False)
    new_photos = PicturesField(
        label=_("Add photos"),
        required=False,
        help_text=format_lazy(
            _("Up to {size} MB each. Where and when a photo was taken is removed from it."),
            size=images.MAX_MEGABYTES,
        ),
    )

    class Meta:
        field_classes = {
            "description": LinesField,
            "other_names": LinesField,
            "website": WebsiteField,
        }
        widgets = {"other_names": forms.Textarea({"rows": 3, "cols": 60})}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        usual, dated = special.split(self.instance.opening_hours)
        self.initial.update(opening_hours=usual, special_hours=dated)

    def clean_names(self) -> dict[str, str]:
        names = {code.lower(): name for code, name in self.cleaned_data["names"].items()}
        validate_names(names)
        return names

    def clean_opening_hours(self) -> str:
        text: str = self.cleaned_data["opening_hours"]
        validate_hours(text, self.instance.opening_hours)
        return text

    def clean(self) -> dict[str, Any]:
        cleaned = self.cleaned_data
        if "opening_hours" in cleaned and "special_hours" in cleaned:
            cleaned["opening_hours"] = (
                special.join(cleaned["opening_hours"], cleaned["special_hours"])
                if self.hours_changed
                else self.instance.opening_hours
            )
        return super().clean() or cleaned

    @property
    def hours_changed(self) -> bool:
        return bool({"opening_hours", "special_hours"} & set(self.changed_data))

    def save(self, commit: bool = True) -> Place:
        edited = set(self.changed_data) - {"new_photos", "special_hours"}
        if self.hours_changed:
            edited.add("opening_hours")
        self.instance.record_staff_edit(self.initial, edited)
        return super().save(commit)


class SpecialDatesForm(forms.Form):
    special_hours = SpecialHoursField()
