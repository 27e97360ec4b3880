from dataclasses import dataclass

from django.conf import settings
from django.utils.functional import Promise
from django.utils.translation import get_language, gettext, override


@dataclass(frozen=True, slots=True)
class StaffText:
    """Like `gettext_lazy`, but still lazy once `%` has filled it. Import it as `_`.

    For text that is stored for staff, who may each read another language.
    """

    message: str
    values: object = None

    def __mod__(self, values: object) -> "StaffText":
        return StaffText(self.message, values)

    def __str__(self) -> str:
        text = gettext(self.message)
        return text if self.values is None else text % self.values

    def __hash__(self) -> int:
        return hash((self.message, repr(self.values)))  # the values may be a dict


AnyText = str | Promise | StaffText


def joined(*parts: AnyText) -> StaffText:
    return StaffText("%s" * len(parts), parts)


def active_language() -> str:
    """Like `get_language`, but never None."""
    return get_language() or settings.LANGUAGE_CODE


def in_language(text: AnyText, language: str) -> str:
    with override(language):
        return str(text)
