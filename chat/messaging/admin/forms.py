import json
from contextlib import suppress
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from chat.messaging.errors import PlatformError
from chat.messaging.interface import Adapter, SecretField


class ChannelForm(forms.ModelForm):
    """A channel's own fields, and those of its platform's settings."""

    adapter: type[Adapter]

    @classmethod
    def of(cls, adapter: type[Adapter]) -> type["ChannelForm"]:
        return type(cls.__name__, (cls,), {"adapter": adapter, **adapter.settings_form.base_fields})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._stored: dict[str, Any] = {}
        if self.instance.ciphertext:
            with suppress(PlatformError):  # the page says so, and asks for them all again
                self._stored = dict(self.instance.adapter.settings)
        for name, value in self._stored.items():
            if not isinstance(field := self.fields.get(name), SecretField):
                self.initial[name] = value
            elif value:
                field.required = False
                field.widget.attrs["placeholder"] = _("Saved. Leave empty to keep it.")

    def clean_agent(self) -> Any:
        if not (agent := self.cleaned_data["agent"]).live_release_id:
            raise forms.ValidationError(_("Publish this agent first."))
        return agent

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        typed = {name: self.cleaned_data[name] for name in self.adapter.settings_form.base_fields}
        for name, value in self._stored.items():
            if isinstance(self.fields.get(name), SecretField) and not typed[name]:
                typed[name] = value
        self.instance.kind = self.adapter.kind
        self.instance.store(json.dumps(typed))
