"""Slows down the guessing of staff passwords."""

import hashlib
from typing import Any

from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from chat import counts
from chat.transports.http import address_of

_WINDOW_SECONDS = 15 * 60


class ThrottledLoginForm(AdminAuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        address = address_of(self.request)
        user = hashlib.sha256(self.cleaned_data.get("username", "").encode()).hexdigest()[:32]
        # The narrowest first, so that one address cannot lock a user out of all the others.
        allowed = {f"login:{user}:{address}": 5, f"login:{address}": 30, f"login:{user}": 100}
        # Counted before the check, or guesses sent together would all get one.
        if any(counts.count(key, _WINDOW_SECONDS) > most for key, most in allowed.items()):
            raise ValidationError(_("Too many attempts. Try again in 15 minutes."))
        cleaned = super().clean()
        for key in allowed:
            counts.give_back(key, _WINDOW_SECONDS)
        return cleaned


admin.site.login_form = ThrottledLoginForm
