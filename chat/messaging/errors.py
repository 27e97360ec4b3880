"""Why a platform did not take a message, in terms that are the same for all of them."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from places.language import AnyText, in_language


class Reason(models.TextChoices):
    RATE_LIMIT = "rate_limit", _("The platform asked us to slow down.")
    UNAVAILABLE = "unavailable", _("The platform could not be reached, or had a problem.")
    UNKNOWN = "unknown", _("The platform gave no clear answer, so the message may have arrived.")
    WINDOW = "window", _("Too long has passed since this person last wrote.")
    RECIPIENT = "recipient", _("This person cannot be reached, or has blocked you.")
    INVALID = "invalid", _("The platform refused this message.")
    CREDENTIALS = "credentials", _("The platform refused the keys. Connect the channel again.")
    ACCOUNT = "account", _("Your account on the platform lacks a permission, quota or payment.")
    CHANNEL_OFF = "channel_off", _("The channel was switched off for this person.")
    TAKEN_OVER = "taken_over", _("Staff took the conversation over before it was sent.")
    EARLIER_PART = "earlier_part", _("An earlier part of the same message was not sent.")


PASSING = (Reason.RATE_LIMIT, Reason.UNAVAILABLE)  # nothing was delivered, and waiting may help
OF_THE_CHANNEL = (Reason.CREDENTIALS, Reason.ACCOUNT)  # every message will fail until staff act


class PlatformError(Exception):
    def __init__(self, reason: Reason, detail: AnyText = "", *, wait: float = 0) -> None:
        super().__init__(reason, detail)
        self.reason = reason
        self.detail = detail  # the platform's own words, or ours, which are lazy
        self.wait = wait  # seconds, if the platform says how long

    def __str__(self) -> str:
        return f"{self.reason.label} {self.detail}".strip()

    @property
    def translations(self) -> dict[str, str] | None:
        """Of the detail, by language. None if it is the same in all."""
        texts = {code: in_language(self.detail, code) for code, _name in settings.LANGUAGES}
        return texts if len(set(texts.values())) > 1 else None
