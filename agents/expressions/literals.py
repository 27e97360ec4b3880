"""How names, numbers and text are written in source."""

import re

from django.utils.translation import gettext as _

from agents.expressions.errors import ExpressionError
from agents.expressions.limits import MAX_NUMBER

LETTER = r"[\w\u0300-\u036f]"  # some Vietnamese keyboards send accents as separate marks
NAME = rf"[^\W\d]{LETTER}*"

_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|.)", re.DOTALL)
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"} | {
    sign: sign for sign in "\\/\"'“”‘’"
}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def read_number(written: str, column: int) -> float:
    if re.match("0[0-9]", written):
        problem = _("A number cannot start with 0. Put a phone number or a code in quotes.")
    elif re.fullmatch(r"[1-9][0-9]{0,2}\.000", written):  # Vietnamese for so many thousand
        problem = _("A dot marks decimals. Write thousands without one, as in 100000.")
    elif (number := float(written)) > MAX_NUMBER:
        problem = _("This number is too large. Put a long code in quotes.")
    else:
        return int(number) if number.is_integer() else number
    raise ExpressionError(problem, column)


def read_text(quoted: str, column: int) -> str:
    def unescape(match: re.Match[str]) -> str:
        if len(match[1]) > 1:
            return chr(int(match[1][1:], 16))
        if match[1] not in _ESCAPED:
            problem = _("To put a backslash in text, write two.")
            raise ExpressionError(problem, column + 1 + match.start())
        return _ESCAPED[match[1]]

    _check_storable(quoted, column)
    text = _ESCAPE.sub(unescape, quoted[1:-1])
    # JSON spells an emoji as two escapes, which this pairs up.
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")
    _check_storable(text, column)
    return text


def _check_storable(text: str, column: int) -> None:
    if _UNSTORABLE.search(text):
        raise ExpressionError(_("This text holds a character that cannot be stored."), column)
