from collections.abc import Iterator, Sequence
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.utils.translation import gettext_lazy as _

from places.importing import ImportFileError, Options, readers
from places.importing.columns import ATTRIBUTE, IGNORE
from places.importing.options import Choices
from places.importing.report import ColumnUse

MAX_COLUMNS_SHOWN = 300  # Django refuses a form of more than a thousand fields.

FIELD_LABELS = {
    ATTRIBUTE: _("A detail that visitors see"),
    IGNORE: _("Leave this column out"),
    "name": _("Name"),
    "name:vi": _("Name in Vietnamese"),
    "name:en": _("Name in English"),
    "other_names": _("Also known as"),
    "category": _("Category"),
    "description": _("Description"),
    "address": _("Address"),
    "house_number": _("House number"),
    "street": _("Street"),
    "ward": _("Ward"),
    "district": _("District"),
    "city": _("City"),
    "latitude": _("Latitude"),
    "longitude": _("Longitude"),
    "coordinates": _("Latitude and longitude together"),
    "phone": _("Phone"),
    "website": _("Website"),
    "photo": _("Photo address"),
    "opening_hours": _("Opening hours"),
    "opens": _("Opening time"),
    "closes": _("Closing time"),
    "open_days": _("Days open"),
    "closed_days": _("Days closed"),
    "price": _("Price level"),
    "rating": _("Rating"),
    "rating_count": _("Number of ratings"),
    "id": _("Your own code for the place"),
    "time_zone": _("Time zone"),
    "attribution": _("Attribution"),
    "published": _("Published (yes or no)"),
}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File"),
        widget=forms.FileInput({"accept": ",".join(readers.FORMATS)}),
        help_text=_("Excel (.xlsx), CSV, GeoJSON, JSON or an OpenStreetMap extract."),
    )
    category = forms.CharField(
        label=_("Category"),
        required=False,
        max_length=100,
        help_text=_("For rows that name none, such as “hotel”."),
    )
    attribution = forms.CharField(
        label=_("Attribution"),
        required=False,
        max_length=500,
        help_text=_("Credit for the data, shown to visitors."),
    )
    source = forms.CharField(
        label=_("Name of this list"),
        required=False,
        max_length=200,
        help_text=_(
            "Use the same one whenever you import this list, and another for each other list. "
            "If empty, the file’s name."
        ),
    )
    sheet = forms.CharField(
        label=_("Sheet"), required=False, help_text=_("To read only one sheet of a workbook.")
    )
    encoding = forms.ChoiceField(
        label=_("Text encoding"),
        required=False,
        choices=[
            ("utf-8", "UTF-8"),
            ("utf-16", _("UTF-16 (Excel’s “Unicode Text”)")),
            ("cp1258", _("Windows, Vietnamese")),
            ("cp1252", _("Windows, Western European")),
        ],
        help_text=_("Change this only if the file was refused for its encoding."),
    )

    def clean_file(self) -> UploadedFile:
        file: UploadedFile = self.cleaned_data["file"]
        try:
            readers.format_of(str(file.name), file.size or 0)
        except ImportFileError as error:
            raise forms.ValidationError(str(error.cause)) from error
        return file

    def options(self) -> Options:
        given = self.cleaned_data
        return Options(**{name: given[name] for name in Options._fields if given.get(name)})


class ColumnsForm(forms.Form):
    """What each column of the file holds."""

    def __init__(self, uses: Sequence[Sequence[str]], data: Any) -> None:
        super().__init__(data)
        self._uses = {
            f"column_{position}": ColumnUse(*use)
            for position, use in enumerate(uses[:MAX_COLUMNS_SHOWN])
        }
        for name, use in self._uses.items():
            # Rare fields, such as name:fr, are offered only where they were recognised.
            labels: dict[str, Any] = {**FIELD_LABELS}
            labels.setdefault(use.field, use.field)
            self.fields[name] = forms.ChoiceField(
                label=use.column, choices=list(labels.items()), initial=use.field
            )

    def rows(self) -> Iterator[tuple[forms.BoundField, str]]:
        return ((self[name], use.example) for name, use in self._uses.items())

    def changes(self) -> Choices:
        return [(self.cleaned_data[name], self._uses[name].column) for name in self.changed_data]
