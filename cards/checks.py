"""What is wrong with a design. Nothing with a fault can be published."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from babel.numbers import is_currency
from django.utils.translation import gettext as _
from liquid.exceptions import LiquidError

from cards.design import PLACE_CARD, Design
from cards.fields import Field, FieldType
from cards.filters import FILTERS, NEED_AN_ARGUMENT
from cards.sandbox import MAX_LOOP
from cards.syntax import STRING, first_slip, ignored_conditions
from cards.tabs import DESIGN_TABS, HTML_TABS, compile_tab, marked_source
from places.summary import PlaceSummary

_PLACE_DETAILS = {*PlaceSummary.__annotations__, "buttons"}
MAX_FIELDS = 40
MAX_TAB_LENGTH = 10_000

_FIELD_NAME = re.compile(r"[^\W\d]\w{0,39}")
_RESERVED = {"and", "blank", "contains", "empty", "false", "forloop", "language", "nil", "not"}
_RESERVED |= {"now", "null", "or", "today", "true", "in", "if", "else", "for", "with", "as"}
_RESERVED |= {"limit", "offset", "reversed", "cols", "continue", "required"}
_LIQUID = re.compile(r"\{\{.*?\}\}|\{%.*?%\}", re.DOTALL)
_WITH_ARGUMENT = re.compile(r"\w+\s*:\s*-?[^\s|}%-]")
_SMALL_RANGE = re.compile(r"\(\s*\d{1,3}\s*\.\.\s*(\d{1,3})\s*\)")
_HTML_TAG = re.compile(r"""<(?:/?[a-zA-Z]|/?(?=\0))(?:"[^"]*"|'[^']*'|[^>])*+""")


@dataclass(frozen=True, slots=True)
class Fault:
    message: str
    tab: str = ""  # empty for a fault of the fields
    line: int = 0

    def __str__(self) -> str:
        if self.line:
            where = _("Tab %(tab)s, line %(line)s") % {"tab": self.tab, "line": self.line}
        else:
            where = _("Tab %(tab)s") % {"tab": self.tab} if self.tab else _("Fields")
        return f"{where}: {self.message}"


def faults_of(design: Design, key: str = "") -> list[Fault]:
    faults = [Fault(message) for message in _field_faults(design.fields)]
    if key == PLACE_CARD and not _needs_only_a_place(design.fields):
        only = _("The place card must keep its field “place”, of type Place, and require no other.")
        faults.append(Fault(only))
    if not design.tabs.get("text", "").strip():
        faults.append(Fault(_("It is required, since other channels fall back to it."), "text"))
    for tab, source in design.tabs.items():
        if tab not in DESIGN_TABS:
            faults.append(Fault(_("The tabs are web, fb, zalo, text and carousel."), tab))
        elif len(source) > MAX_TAB_LENGTH:
            faults.append(Fault(_("It is longer than 10,000 characters."), tab))
        else:
            faults += dict.fromkeys(_tab_faults(tab, source.replace("\r\n", "\n"), design.fields))
    return faults


def _needs_only_a_place(fields: tuple[Field, ...]) -> bool:
    needed = {(f.name, f.type) for f in fields if f.required or f.name == "place"}
    return needed == {("place", FieldType.PLACE)}


def _field_faults(fields: tuple[Field, ...]) -> Iterator[str]:
    if len(fields) > MAX_FIELDS:
        yield _("A card can have at most 40 fields.")
    for name, count in Counter(field.name for field in fields).items():
        if not _FIELD_NAME.fullmatch(name):
            yield _("“%s” cannot be a name. Use letters, digits and _, a letter first.") % name
        elif name in _RESERVED:
            yield _("“%s” has a meaning of its own in templates. Choose another name.") % name
        elif count > 1:
            yield _("Two fields are named “%s”.") % name
    for field in fields:
        if field.type not in FieldType.values:
            yield _("“%s” is not a type of field.") % field.type
        if field.currency and not is_currency(field.currency):
            yield _("“%s” is not a currency code, such as VND or USD.") % field.currency


def _tab_faults(tab: str, source: str, fields: tuple[Field, ...]) -> Iterator[Fault]:
    def fault(message: str, index: int, within: str = source) -> Fault:
        return Fault(message, tab, within.count("\n", 0, max(index, 0)) + 1)

    compiled = marked_source(tab, source)  # what Liquid's positions refer to
    try:
        template = compile_tab(tab, source)
        analysis = template.analyze(include_partials=False)
    except LiquidError as error:
        if slip := first_slip(source):
            yield fault(*slip)
            return
        token = error.token
        index = token.start_index if token and token.start_index >= 0 else len(compiled.rstrip())
        yield fault(_("This is not valid Liquid: %s.") % error.message, index, compiled)
        return

    yield from (fault(*slip) for slip in ignored_conditions(source))
    for name, spans in analysis.filters.items():
        if name not in FILTERS:
            yield fault(_("There is no filter “%s”.") % name, spans[0].index, compiled)
        for span in spans if name in NEED_AN_ARGUMENT else ():
            if not _WITH_ARGUMENT.match(compiled, span.index):
                bare = _("The filter “%s” needs a colon and a value after it.") % name
                yield fault(bare, span.index, compiled)
    types = {field.name: field.type for field in fields} | {"language": FieldType.TEXT}
    for name, uses in analysis.globals.items():
        for use in uses:
            detail = use.segments[1] if len(use.segments) > 1 else "id"
            if name not in types:
                yield fault(_("There is no field “%s”.") % name, use.span.index, compiled)
            elif types[name] == FieldType.PLACE and str(detail) not in _PLACE_DETAILS:
                yield fault(_("A place has no “%s”.") % detail, use.span.index, compiled)
    for index in _large_ranges(source):
        yield fault(_("Write a range with two numbers up to 200, such as (1..5)."), index)
    if tab in HTML_TABS:
        for index in _unquoted_outputs(source):
            yield fault(_('Inside an HTML tag, put a value in quotes: href="{{ link }}".'), index)


def _large_ranges(source: str) -> Iterator[int]:
    """Liquid's loop limit does not cover a range that is searched or skipped through."""
    for markup in _LIQUID.finditer(source):
        code = STRING.sub("", markup[0])
        if ".." in _SMALL_RANGE.sub(lambda r: "" if int(r[1]) <= MAX_LOOP else r[0], code):
            yield markup.start()


def _unquoted_outputs(source: str) -> Iterator[int]:
    """Escaping keeps a value inside quotes. Outside them, a space would start a new attribute."""
    html = _LIQUID.sub(lambda m: ("\0" if m[0][1] == "{" else " ") * len(m[0]), source)
    for tag in _HTML_TAG.finditer(html):
        bare = STRING.sub(lambda quoted: " " * len(quoted[0]), tag[0])
        if "\0" in bare:
            yield tag.start() + bare.index("\0")
