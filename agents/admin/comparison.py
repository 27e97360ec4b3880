"""What differs between two designs, in the words of the editor."""

from collections.abc import Iterable, Iterator, Sequence

from django.utils.translation import gettext as _

from agents.admin.editor import notation
from agents.admin.editor.pages import sections
from agents.admin.editor.settings import Kind, Setting, settings_of
from agents.design import AgentDesign
from agents.design.parts import Part
from cards.comparison import Difference, compare_text
from cards.models import CardVersion

_INDENT = "    "


def compare(old: AgentDesign | None, new: AgentDesign) -> list[Difference]:
    before, after = _outlines(old) if old else {}, _outlines(new)
    differences = [
        compare_text(title, before.get(title, ""), after.get(title, "")) for title in after | before
    ]
    differences += _reorderings(old, new) if old else []
    return [difference for difference in differences if difference.lines]


def compare_cards(old: Iterable[CardVersion], new: Iterable[CardVersion]) -> list[Difference]:
    before, after = ("\n".join(sorted(map(_card_in_words, cards))) for cards in (old, new))
    return [compare_text(_("Card versions"), before, after)] if before != after else []


def _card_in_words(version: CardVersion) -> str:
    return _("“%(name)s”, version %(number)s") % {
        "name": version.template,
        "number": version.number,
    }


def _outlines(design: AgentDesign) -> dict[str, str]:
    """The text of each page, by its title."""
    outlines = {}
    for section in sections().values():
        if section.is_list:
            for part in section.parts(design):
                outlines[f"{section.title} › {part.name}"] = "\n".join(_outline(part))
        else:
            outlines[str(section.title)] = "\n".join(_outline(design, section.settings))
    return outlines


def _reorderings(old: AgentDesign, new: AgentDesign) -> Iterator[Difference]:
    for section in sections().values():
        if section.is_list:
            before, after = ([part.name for part in section.parts(d)] for d in (old, new))
            kept = set(before) & set(after)
            orders = ("\n".join(n for n in names if n in kept) for names in (before, after))
            yield compare_text(_("%s: order") % section.title, *orders)


def _outline(part: Part, only: Sequence[Setting] = ()) -> Iterator[str]:
    for setting in only or settings_of(type(part)):
        value, title = getattr(part, setting.name), setting.label.title
        if setting.kind is Kind.TAG or (value == setting.default and setting.name != "name"):
            continue
        if setting.kind is Kind.PARTS:
            lines = [line for row in value for line in _bulleted(_outline(row))]
        elif setting.classes:
            lines = list(_outline(value))
        elif setting.kind is Kind.FLAG:
            lines = [_("yes") if value else _("no")]
        elif setting.kind is Kind.CHOICE or (setting.kind is Kind.TEXT and setting.label.choices):
            lines = [setting.wording(value)]
        else:
            lines = notation.write(value).split("\n")
        if len(lines) == 1 and not setting.classes:
            yield f"{title}: {lines[0]}"
        else:
            yield f"{title}:"
            yield from (_INDENT + line for line in lines)


def _bulleted(lines: Iterable[str]) -> Iterator[str]:
    for index, line in enumerate(list(lines) or [""]):
        yield ("  " if index else "• ") + line
