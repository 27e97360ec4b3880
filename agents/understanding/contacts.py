"""Phone numbers and email addresses."""

import phonenumbers
import regex
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.utils.translation import gettext as _

from agents.understanding.values import JSON, Context, Found, only_value

_DIGITS = regex.compile(r"(?<![\w+/:@])\(?\+?\d+\)?(?:[ .-]{0,3}\(?\d+\)?){0,14}+")
_GROUP = regex.compile(r"\(?\+?\d+")
_PHONE_DIGITS = range(8, 18)
_EMAIL = regex.compile(r"(?<![\w.+'%-])\w[\w.+'%-]{0,63}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


class Phone:
    hint = "a phone number, with + and its country code if it is foreign"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        found: list[Found] = []
        for run in _DIGITS.finditer(text):
            # A neighbour may have run into it, as in "0901234567 4 người".
            groups = list(_GROUP.finditer(text, *run.span()))
            spans = [
                (first.start(), last.end())
                for at, first in enumerate(groups)
                for last in reversed(groups[at:])
            ]
            for start, end in spans:
                is_free = not found or found[-1].end <= start
                if is_free and (value := _phone(text[start:end], context.region, asked)):
                    found.append(Found(value, text[start:end], start, end, sure=True))
        return found

    def check(self, value: JSON, context: Context) -> JSON:
        return only_value(self, value, context, _("This is not a phone number."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)


def _phone(written: str, region: str, asked: bool) -> str | None:
    digits = phonenumbers.normalize_digits_only(written)
    if len(digits) not in _PHONE_DIGITS:
        return None
    try:
        number = phonenumbers.parse(written, region)
    except phonenumbers.NumberParseException:
        return None
    if not phonenumbers.is_valid_number(number):
        return None
    if number.country_code != phonenumbers.country_code_for_region(region):
        return phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.E164)
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    value = phonenumbers.normalize_digits_only(national)
    # With no leading zero or country code, 350.000.000 is a price unless a phone was asked for.
    return value if asked or len(digits) >= len(value) else None


class Email:
    hint = "an email address"
    is_free_text = False

    def find(self, text: str, context: Context, *, asked: bool) -> list[Found]:
        found = []
        for match in _EMAIL.finditer(text):
            try:
                validate_email(match[0])
            except ValidationError:
                continue
            mailbox, domain = match[0].split("@")
            found.append(Found(f"{mailbox}@{domain.lower()}", match[0], *match.span(), sure=True))
        return found

    def check(self, value: JSON, context: Context) -> JSON:
        return only_value(self, value, context, _("This is not an email address."))

    def show(self, value: JSON, language: str) -> str:
        return str(value)
