"""From source text to a syntax tree."""

from functools import cache
from typing import Any, cast, get_args

from django.utils.translation import gettext as _
from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from agents.expressions.errors import ExpressionError
from agents.expressions.limits import MAX_DEPTH, MAX_LENGTH
from agents.expressions.literals import LETTER, NAME, read_number, read_text
from agents.expressions.mistakes import (
    column_of,
    too_deep,
    too_long,
    unexpected_character,
    unexpected_token,
)
from agents.expressions.nodes import Constant, ModelType, ModelValue, Node, Operation, Variable
from agents.expressions.values import normalized

_GRAMMAR = r"""
?start: either
    | either QUESTION start ":" start               -> question
    | IF start "then"i start "else"i start          -> if_then
?either: both (OR both)*
?both: negation (AND negation)*
?negation: comparison
    | NOT negation                                  -> negate
?comparison: sum
    | sum (COMPARE | IN) sum                        -> binary
    | sum NOT IN sum                                -> not_in
?sum: product
    | sum (PLUS | MINUS) product                    -> binary
?product: unary
    | product TIMES unary                           -> binary
?unary: postfix
    | MINUS unary                                   -> minus
    | BANG unary                                    -> negate
?postfix: atom
    | postfix MEMBER                                -> member
    | postfix MEMBER "(" start ")"                  -> method
    | postfix LIST start "]"                        -> index
?atom: NUMBER                                       -> number
    | TEXT                                          -> text
    | (TRUE | FALSE | NULL | NONE)                  -> word
    | NAME                                          -> variable
    | NAME "(" start ")"                            -> function
    | LIST _several{start}? "]"                     -> list_of
    | MAP _several{_entry}? "}"                     -> map_of
    | "(" start ")"
    | LLM [NAME] [choices] ":" TEXT ")"             -> model_value
_entry: key ":" start
key: TEXT                                           -> text
choices: LIST _several{TEXT} "]"
_several{item}: item ("," item)* ","?

IF: "if"i
IN: "in"i
NOT: "not"i
TRUE: "true"i
FALSE: "false"i
NULL: "null"i
NONE: "none"i
OR.2: /\|\||or(?!<LETTER>)/i
AND.2: /&&|and(?!<LETTER>)/i
LLM.2: /\(\s*llm(?=\s*:|\s+\w+\s*[:\[])/i
COMPARE.2: /[=!<>]=|[=<>]/
QUESTION: "?"
PLUS: "+"
MINUS: "-"
TIMES: "*" | "/"
BANG: "!"
LIST: "["
MAP: "{"
NAME: /<NAME>/i
MEMBER: /\.<NAME>/
NUMBER: /[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?/i
TEXT: /"(\\.|[^"\\])*"/s
    | /'(\\.|[^'\\])*'/s
    | /[“”](\\.|[^“”\\])*[“”]/s
    | /[‘’](\\.|[^‘’\\])*[‘’]/s
%ignore /\s+/
""".replace("<NAME>", NAME).replace("<LETTER>", LETTER)

_WORDS = {"TRUE": True, "FALSE": False, "NULL": None, "NONE": None}


def read(source: str) -> Node:
    if len(source) > MAX_LENGTH:
        raise too_long(MAX_LENGTH + 1)
    try:
        return cast(Node, _parser().parse(source))
    except UnexpectedCharacters as error:
        raise unexpected_character(source, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        raise unexpected_token(error.token, _parser().lex(source)) from None


@cache
def _parser() -> Lark:
    # Nodes are built while parsing, without recursion, so depth is refused before it can hurt.
    return Lark(_GRAMMAR, parser="lalr", lexer="basic", transformer=_Builder())


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def question(self, condition: Node, sign: Token, then: Node, otherwise: Node) -> Node:
        return _operation("if", sign, condition, then, otherwise)

    def if_then(self, word: Token, *operands: Node) -> Node:
        return _operation("if", word, *operands)

    def either(self, *parts: Any) -> Node:
        return _operation("or", parts[1], *parts[::2])

    def both(self, *parts: Any) -> Node:
        return _operation("and", parts[1], *parts[::2])

    def negate(self, sign: Token, operand: Node) -> Node:
        return _operation("not", sign, operand)

    def minus(self, sign: Token, operand: Node) -> Node:
        return _operation("-", sign, Constant(0), operand)

    def binary(self, left: Node, sign: Token, right: Node) -> Node:
        operator = "in" if sign.type == "IN" else "==" if sign == "=" else str(sign)
        return _operation(operator, sign, left, right)

    def not_in(self, item: Node, word: Token, sign: Token, container: Node) -> Node:
        return self.negate(word, self.binary(item, sign, container))

    def member(self, container: Node, name: Token) -> Node:
        return _operation("[]", name, container, Constant(normalized(name[1:])))

    def index(self, container: Node, bracket: Token, key: Node) -> Node:
        return _operation("[]", bracket, container, key)

    def method(self, container: Node, name: Token, item: Node) -> Node:
        _check_function(name, ".contains")
        return _operation("contains", name, container, item)

    def function(self, name: Token, operand: Node) -> Node:
        _check_function(name, "size")
        return _operation("size", name, operand)

    def list_of(self, bracket: Token, *items: Node) -> Node:
        return _operation("list", bracket, *items)

    def map_of(self, bracket: Token, *keys_and_values: Node) -> Node:
        return _operation("map", bracket, *keys_and_values)

    def number(self, token: Token) -> Node:
        return Constant(read_number(token, column_of(token)))

    def text(self, token: Token) -> Node:
        return Constant(_text(token))

    def word(self, token: Token) -> Node:
        return Constant(_WORDS[token.type])

    def variable(self, name: Token) -> Node:
        return Variable(normalized(str(name)), column_of(name))

    def choices(self, bracket: Token, *choices: Token) -> tuple[str, ...]:
        return tuple(dict.fromkeys(map(_text, choices)))

    def model_value(
        self, opening: Token, name: Token | None, choices: tuple[str, ...] | None, quoted: Token
    ) -> Node:
        kind = name.lower() if name else "boolean"
        if kind not in get_args(ModelType):
            problem = _("The model can supply a boolean, string, number or integer.")
            raise ExpressionError(problem, column_of(name or opening))
        if choices and kind != "string":
            raise ExpressionError(_("Only a string can have choices."), column_of(name or opening))
        if not (description := _text(quoted)).strip():
            raise ExpressionError(_("Say what the model should supply."), column_of(quoted))
        return ModelValue(cast(ModelType, kind), description, choices or (), column_of(opening))


def _operation(operator: str, token: Token, *operands: Node) -> Operation:
    depth = 1 + max((node.depth for node in operands if isinstance(node, Operation)), default=0)
    if depth > MAX_DEPTH:
        raise too_deep(column_of(token))
    return Operation(operator, operands, depth)


def _text(token: Token) -> str:
    return read_text(token, column_of(token))


def _check_function(name: Token, expected: str) -> None:
    if name.lower() != expected:
        problem = _('The only functions are size(x) and x.contains("text").')
        raise ExpressionError(problem, column_of(name))
