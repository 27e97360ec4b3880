"""Syntax errors, in words for someone who is not a programmer."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from lark import Token

from agents.expressions.errors import ExpressionError
from agents.expressions.limits import MAX_DEPTH, MAX_LENGTH

_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def column_of(token: Token) -> int:
    return (token.start_pos or 0) + 1


def too_long(column: int | None = None) -> ExpressionError:
    problem = _("An expression can have at most %(limit)d characters.")
    return ExpressionError(problem % {"limit": MAX_LENGTH}, column)


def too_deep(column: int | None = None) -> ExpressionError:
    problem = _("An expression can have at most %(limit)d steps inside one another.")
    return ExpressionError(problem % {"limit": MAX_DEPTH}, column)


def unexpected_character(source: str, position: int) -> ExpressionError:
    character = source[position]
    if character in "\"'“”‘’":
        problem = _("The quote that opens here is never closed.")
    elif character in "&|":
        problem = _("Write AND or OR here.")
    elif character == "$":
        problem = _bare_name()
    else:
        shown = character if character.isprintable() else f"U+{ord(character):04X}"
        problem = _unexpected(shown)
    return ExpressionError(problem, position + 1)


def unexpected_token(token: Token, tokens: Iterable[Token]) -> ExpressionError:
    """Explain why `token`, one of the source's `tokens` or its end, cannot be where it is."""
    at_end = token.type == "$END"
    before: list[Token] = []
    for other in tokens:
        if not at_end and other.start_pos == token.start_pos:
            break
        before.append(other)
    opening = _innermost_bracket(before)

    if at_end and not before:
        return ExpressionError(_("The expression is empty."), 1)
    if opening and (at_end or (token in _CLOSERS.values() and token != _CLOSERS[opening[0]])):
        problem = _("The bracket “%(opening)s” that opens here needs a closing “%(closing)s”.")
        signs = {"opening": opening[0], "closing": _CLOSERS[opening[0]]}
        return ExpressionError(problem % signs, column_of(opening))
    if at_end:
        problem = _("Something is missing at the end.")
        return ExpressionError(problem, column_of(before[-1]) + len(before[-1]))
    return ExpressionError(_misplaced(token, before, opening), column_of(token))


def _misplaced(token: Token, before: list[Token], opening: Token | None) -> str:
    previous = before[-1] if before else Token("START", "")
    if token in _CLOSERS.values() and not opening:
        return _("The bracket “%(closing)s” closes nothing.") % {"closing": token}
    if token == previous == "{":
        return _bare_name()
    if previous.lower() == "llm" or (opening and opening.type == "LLM"):
        return _('Write a value from the model like this: (llm number: "How many people").')
    if token.type == previous.type == "COMPARE":
        return _("Compare with one of =, !=, <, <=, > and >=.")
    if token.type == "COMPARE" and previous.type in ("NAME", "MEMBER", "NUMBER", "TEXT"):
        return _("Compare two things at a time, and join the comparisons with AND.")
    if token.type == "TEXT":  # not quoted back, since it may hold anything
        return _("This text is not expected here.")
    return _unexpected(token)


def _innermost_bracket(tokens: list[Token]) -> Token | None:
    unclosed = []
    for token in tokens:
        if token[0] in _CLOSERS:
            unclosed.append(token)
        elif token in _CLOSERS.values():
            unclosed.pop()
    return unclosed[-1] if unclosed else None


def _unexpected(shown: str) -> str:
    return _("“%(found)s” is not expected here.") % {"found": shown[:40]}


def _bare_name() -> str:
    return _("Write a variable as its name alone, without {{ }} or $.")
