"""The usual slips in Liquid, in words for someone who is no programmer.

Liquid's own messages are in English, and name the place where it gave up, not the slip.
"""

import re
from collections.abc import Iterator

from django.utils.translation import gettext as _

from cards.sandbox import TAGS

STRING = re.compile(r""""[^"]*"|'[^']*'""")

_IGNORED = re.compile(r"\{%-?\s*(comment|raw)\s*-?%\}.*?\{%-?\s*end\1\s*-?%\}", re.DOTALL)
_MARKUP = re.compile(rf"(\{{[{{%])-?((?:{STRING.pattern}|(?!%\}})[^{{}}])*+)([%}}]\}})?")
_CLOSERS = {"{{": "}}", "{%": "%}"}
_BLOCKS = {"capture", "case", "comment", "for", "if", "unless"}
_BRANCHES = {"else", "elsif", "when"}
_CURLY_QUOTE = re.compile("[“”‘’]")
_SEVERAL_WORDS = re.compile(r"\w+(?: \w+)+")
_LONE_EQUALS = re.compile(r"(?<![=!<>])=(?!=)")
_ELSE_IF = re.compile(r"\{%-?\s*else\s+if\b")

Slip = tuple[str, int]  # what to do, and where in the source


def first_slip(source: str) -> Slip | None:
    """Why Liquid refused this source, if the reason is a common one."""
    source = _IGNORED.sub(lambda ignored: " " * len(ignored[0]), source)
    open_blocks: list[tuple[str, int]] = []
    for markup in _MARKUP.finditer(source):
        if message := _misspelling(*markup.groups()):
            return message, markup.start()
        name = next(iter(markup[2].split()), "").rstrip("-") if markup[1] == "{%" else ""
        if name in _BLOCKS:
            open_blocks.append((name, markup.start()))
        elif (ended := name.removeprefix("end")) in _BLOCKS:
            if ended not in dict(open_blocks):
                stray = _("“%(end)s” has no “%(start)s” before it.")
                return stray % {"end": _tag(name), "start": _tag(f"{ended} …")}, markup.start()
            if open_blocks[-1][0] != ended:
                break
            open_blocks.pop()
        elif name and name not in TAGS | _BRANCHES and not name.startswith("#"):
            return _("There is no tag “%s”. The tags are under Help.") % name, markup.start()
    if not open_blocks:
        return None
    name, index = open_blocks[-1]
    return _unclosed(_tag(f"{name} …"), _tag(f"end{name}")), index


def ignored_conditions(source: str) -> Iterator[Slip]:
    """Liquid accepts "else if", and drops its condition."""
    for slip in _ELSE_IF.finditer(source):
        yield _("Write “elsif” in place of “else if”."), slip.start()


def _misspelling(opener: str, inside: str, closer: str | None) -> str:
    code = STRING.sub('""', inside).strip("- \n")
    if closer != _CLOSERS[opener]:
        return _unclosed(opener, _CLOSERS[opener])
    if _CURLY_QUOTE.search(code):
        return _('Use straight quotes, as in "vi". Word processors make them curly.')
    if opener == "{{" and _SEVERAL_WORDS.fullmatch(code):
        return _("There is no field “%s”.") % code
    if code.startswith(("if ", "elsif ", "unless ")) and _LONE_EQUALS.search(code):
        return _("To compare two values, write == in place of =.")
    return ""


def _unclosed(start: str, end: str) -> str:
    return _("This “%(start)s” needs a “%(end)s” after it.") % {"start": start, "end": end}


def _tag(code: str) -> str:
    return f"{{% {code} %}}"
