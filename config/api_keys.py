"""The API key library's admin, in the admin's languages."""

from typing import Any

from django.contrib import admin, messages
from django.forms import ModelForm
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from rest_framework_api_key.models import APIKey


class APIKeyForm(ModelForm):
    class Meta:
        model = APIKey
        fields = ["name", "revoked", "expiry_date"]
        labels = {"name": _("Name"), "revoked": _("Revoked"), "expiry_date": _("Expires")}
        help_texts = {
            "name": _("The program that uses it."),
            "revoked": _("A revoked key stops working."),
            "expiry_date": _("Leave empty for a key that does not expire."),
        }


class APIKeyAdmin(admin.ModelAdmin):
    form = APIKeyForm
    list_display = ["key_name", "key_start", "works"]

    @admin.display(description=_("Name"))
    def key_name(self, key: APIKey) -> str:
        return key.name

    @admin.display(description=_("Starts with"))
    def key_start(self, key: APIKey) -> str:
        return key.prefix

    @admin.display(description=_("Works"), boolean=True)
    def works(self, key: APIKey) -> bool:
        return not (key.revoked or key.has_expired)

    def save_model(
        self, request: HttpRequest, obj: Any, form: Any = None, change: bool = False
    ) -> None:
        if not change:
            key = APIKey.objects.assign_key(obj)
            messages.warning(request, _("Copy this key now. It is not shown again: %s") % key)
        obj.save()


def replace_admin() -> None:
    APIKey._meta.verbose_name, APIKey._meta.verbose_name_plural = _("API key"), _("API keys")
    admin.site.unregister(APIKey)
    admin.site.register(APIKey, APIKeyAdmin)
