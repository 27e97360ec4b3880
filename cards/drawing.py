"""Draws one card from its design and data, with no query of its own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any

from django.utils import translation
from django.utils.functional import Promise, lazy
from django.utils.translation import gettext_lazy as _
from liquid.exceptions import LiquidError

from cards.allowlist import URL_IN_TEXT, Allowlist, as_web_url
from cards.design import Design
from cards.fields import InvalidValueError, PlaceButton, ValueReader
from cards.tabs import CAROUSEL, Guard, compile_tab
from places.models import Place

# A reason stays lazy until it is stored, since staff may not share the visitor's language.
Reason = str | Promise
_filled = lazy(lambda message, **values: message % values, str)


@dataclass(slots=True)
class Drawing:
    output: str = ""
    is_fallback: bool = False
    problems: list[Reason] = field(default_factory=list)  # for staff
    refused_urls: list[str] = field(default_factory=list)
    unguarded: str = ""  # what the template wrote, for the preview to compare with

    def problems_to_record(self) -> list[Reason]:
        if not self.refused_urls:
            return self.problems
        return [*self.problems, _("An address that is not on the allowlist was removed.")]


@dataclass(frozen=True, slots=True)
class Easel:
    """What all the cards of one reply or request are drawn with."""

    allowlist: Allowlist
    language: str
    find_place: Callable[[str], Place | None]  # only those that may be shown
    buttons: Sequence[PlaceButton] = ()

    def draw(self, design: Design, tab: str, data: Mapping[str, Any]) -> Drawing:
        """Never raises: a card that cannot be drawn is a neutral line, with its reasons."""
        drawn_tab = tab if design.tabs.get(tab) else "text"
        if tab == CAROUSEL != drawn_tab:
            return Drawing()
        reader = ValueReader(
            self.allowlist, self.language, self.find_place, drawn_tab != "web", self.buttons
        )
        values: dict[str, Any] = {"language": self.language}
        problems, is_drawable = [], True
        for spec in design.fields:
            try:
                values[spec.name] = reader.read(spec, data.get(spec.name))
                if values[spec.name] is None and spec.required:
                    raise InvalidValueError(_("is required"))
            except InvalidValueError as error:
                invalid = _("The field %(name)s %(why)s.")
                problems.append(_filled(invalid, name=spec.name, why=error.args[0]))
                is_drawable &= not spec.required
        if not is_drawable:
            return self.fallback(tab, *problems)
        try:
            unguarded = compile_tab(drawn_tab, design.tabs.get(drawn_tab, "")).render(values)
        except (LiquidError, ArithmeticError, TypeError, ValueError) as error:
            why = error.message if isinstance(error, LiquidError) else type(error).__name__
            failed = _filled(_("The %(tab)s tab failed: %(why)s."), tab=drawn_tab, why=why)
            return self.fallback(tab, *problems, failed)
        guard = Guard(reader.allowlist)
        output = guard.clean(drawn_tab, unguarded)
        if tab == "web" != drawn_tab:
            output = text_as_html(output)
        return Drawing(output, False, problems, guard.refused_urls, unguarded)

    def fallback(self, tab: str, *problems: Reason) -> Drawing:
        with translation.override(self.language):
            text = str(_("This information is not available right now."))
        return Drawing(text_as_html(text) if tab == "web" else text, True, list(problems))


def text_as_html(text: str) -> str:
    """A text tab in a web page. Its URLs have passed the allowlist, so they become links."""
    pieces = URL_IN_TEXT.split(text)
    html = "".join(
        f'<a href="{escape(as_web_url(piece))}">{escape(piece)}</a>' if index % 2 else escape(piece)
        for index, piece in enumerate(pieces)
    )
    return '<div class="card-text">{}</div>'.format(html.replace("\n", "<br>"))
