"""CommonMark with tables and bare URLs, taught about tag markers and unfinished text."""

import re
from itertools import accumulate

from markdown_it import MarkdownIt, rules_core
from markdown_it.rules_block import StateBlock, lheading, table
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from cards.reply.scanner import MARKER

ONLY_TAGS = re.compile(rf"\s*+(?:{MARKER}[\s,]*+)+")
# Text that means nothing to Markdown or HTML, and cannot be part of an address.
PLAIN_WORDS = re.compile(r"""(?:[^\W_]++|[\u0300-\u036f ,.;:!?'"()%$+=…–—‘’“”-]++)++""")
# Limits far above real replies, for a model that is stuck repeating itself.
_MAX_BARE_URLS = 100  # in a paragraph
_MAX_COLUMNS = 50
_MAX_CELLS = 20_000
_MAX_NESTED_BRACKETS = 6
_MAX_MARKS = 2000  # of links, emphasis and code in a paragraph, which past this is plain text
_MAY_HOLD_URL = re.compile(r"://|www\.|@|mailto:", re.IGNORECASE)
_WWW_ADDRESS = re.compile(r"[\w-]+(?:\.[\w-]+)+(?:[/?#][^\s<>]*[^\s<>.,;:!?)\"'*])?/?")
_UNDERLINE = re.compile(r"\n[ \t>]*+(?:=++|-++)[ \t]*+$", re.MULTILINE)
_EMPHASIS = {"*": "em", "**": "strong", "_": "em", "__": "strong", "~~": "s"}


def parse_blocks(source: str, env: dict, *, finished: bool = True) -> list[Token]:
    """Block tokens, with their inline content unparsed and a token for each line of code."""
    parsed: list[Token] = []
    _parser.block.parse(source, _parser, env, parsed)
    tokens = []
    for token in parsed:
        if token.type not in ("fence", "code_block"):
            tokens.append(token)
        elif not finished and _may_become_tags(token, source):
            continue
        elif ONLY_TAGS.fullmatch(token.content):
            tokens.extend(_paragraph(" ".join(token.content.split()), token))
        else:
            tokens.extend(_code_lines(token))
    return tokens


def parse_inlines(tokens: list[Token], env: dict, *, finished: bool = True) -> None:
    """Fill in the children of the inline tokens."""
    last = next((token for token in reversed(tokens) if token.nesting != -1), None)
    for token in tokens:
        if token.type != "inline":
            continue
        if PLAIN_WORDS.fullmatch(token.content) or _has_too_many_marks(token.content):
            token.children = [Token("text", "", 0, content=token.content)]
        else:
            env["unfinished"] = not finished and token is last
            token.children = _inline_parser.inline.parse(token.content, _inline_parser, env, [])
        # The search for bare URLs is the slowest rule, and most text has none.
        if 0 < len(_MAY_HOLD_URL.findall(token.content)) <= _MAX_BARE_URLS:
            rules_core.linkify(StateCore("", _parser, env, [token]))
        if "\\" in token.content or "&" in token.content:
            rules_core.text_join(StateCore("", _parser, env, [token]))


def _has_too_many_marks(text: str) -> bool:
    return len(text) > _MAX_MARKS and sum(map(text.count, "[*_`")) > _MAX_MARKS


def _may_become_tags(code: Token, source: str) -> bool:
    """Whether this fence is still open, with nothing in it yet that makes it code."""
    if code.content.strip() and not ONLY_TAGS.fullmatch(code.content):
        return False
    assert code.map
    first, end = code.map
    return end > source.count("\n") and end - first == len(code.content.splitlines()) + 1


def _paragraph(content: str, like: Token) -> list[Token]:
    return [
        Token("paragraph_open", "p", 1, map=like.map, level=like.level, block=True),
        Token("inline", "", 0, content=content, level=like.level + 1, block=True),
        Token("paragraph_close", "p", -1, level=like.level, block=True),
    ]


def _code_lines(code: Token) -> list[Token]:
    assert code.map
    first = code.map[0] + (code.type == "fence")
    return [
        Token("code_open", "pre", 1, map=code.map, level=code.level, info=code.info),
        *(
            Token("code_line", "", 0, map=[number, number + 1], level=code.level + 1, content=line)
            for number, line in enumerate(re.findall(r".*\n|.+", code.content), first)
        ),
        Token("code_close", "pre", -1, level=code.level),
    ]


def _tag_line(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line of tags is a paragraph by itself, however indented, so "2." can follow it."""
    start = state.bMarks[line] + state.tShift[line]
    if not ONLY_TAGS.fullmatch(state.src, start, state.eMarks[line]):
        return False
    if silent:
        # Unindented under a list item, it stays in the item rather than ending the list.
        return state.sCount[line] >= state.blkIndent
    state.line = line + 1
    like = Token("", "", 0, map=[line, line + 1], level=state.level)
    state.tokens.extend(_paragraph(state.src[start : state.eMarks[line]], like))
    return True


def _bounded_table(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Short rows are filled up with cells, so a few characters could ask for very many."""
    columns = state.src.count("|", state.bMarks[line], state.eMarks[line])
    if not 0 < columns <= _MAX_COLUMNS + 1:
        return False
    room = state.env.get("cells_left", _MAX_CELLS)
    is_table = table(state, line, min(end, line + 1 + room // columns), silent)
    if is_table and not silent:
        state.env["cells_left"] = room - columns * (state.line - line - 1)
    return is_table


def _underlined_heading(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The stock rule reads each paragraph to its end to find out that it has no underline."""
    if "underlines" not in state.env:
        state.env["underlines"] = bool(_UNDERLINE.search(state.src))
    return state.env["underlines"] and lheading(state, line, end, silent)


def _close_emphasis(state: StateInline) -> None:
    """In unfinished text, read an opening `**` as if its partner had already come."""
    if not (state.delimiters and state.env.get("unfinished")):
        return
    closers = []
    depths = list(accumulate(token.nesting for token in state.tokens))
    waiting = {
        delimiter.token
        for delimiter in state.delimiters
        # A lone mark that could also close is more likely arithmetic, as in 2*3.
        if delimiter.open
        and (delimiter.length != 1 or not delimiter.close)
        and state.tokens[delimiter.token].type == "text"
        and not depths[delimiter.token]
    }
    for index in sorted(waiting):
        token = state.tokens[index]
        if index + 1 in waiting and token.content == state.tokens[index + 1].content != "~~":
            token.content *= 2
            state.tokens[index + 1].content = ""
        if tag := _EMPHASIS.get(token.content):
            token.type, token.tag, token.nesting, token.content = f"{tag}_open", tag, 1, ""
            closers.append(Token(f"{tag}_close", tag, -1, meta={"provisional": True}))
    state.tokens.extend(reversed(closers))


def _www_address_length(text: str, position: int) -> int:
    address = _WWW_ADDRESS.match(text, position)
    return address.end() - position if address else 0


def _build_parser(**options: int) -> MarkdownIt:
    parser = MarkdownIt("js-default", {"linkify": True, **options}).disable(
        ["html_block", "html_inline"]
    )
    parser.block.ruler.before("table", "tag_line", _tag_line, {"alt": ["paragraph", "blockquote"]})
    parser.block.ruler.at("table", _bounded_table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.at("lheading", _underlined_heading)
    parser.inline.ruler2.before("fragments_join", "close_emphasis", _close_emphasis)
    assert parser.linkify
    # "main.py" and "README.md" are no addresses; "www.example.com" is.
    parser.linkify.set({"fuzzy_link": False}).add("//", None).add(
        "www.",
        {
            "validate": lambda _, text, position: _www_address_length(text, position),
            "normalize": lambda _, match: setattr(match, "url", f"https://{match.url}"),
        },
    )
    return parser


_parser = _build_parser()
_inline_parser = _build_parser(maxNesting=_MAX_NESTED_BRACKETS)
