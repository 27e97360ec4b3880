"""How much of an unfinished reply can be shown without a symbol flashing."""

import re

from cards.reply.scanner import MARKER

# How long an open bracket or backtick is waited for before it is taken to be just a character.
_PATIENCE = 300

_CONTAINERS = r"(?:[\s>]|[-*+]\s|\d{1,9}[.)]\s)*+"
# A line that does not yet say what it is: a list marker, heading, rule, underline or table row.
_UNDECIDED_LINE = re.compile(
    rf"{_CONTAINERS}(?:\d{{1,9}}[.)]?|#{{1,6}}\s*|[-*_=+~`|:\s]*|(?:\||```|~~~|\[[^\]]*\]:).*)"
)
_ROW = re.compile(r"[\s>]*\|")
_MAY_END_IN_DASHES = re.compile(r".*(?:\n[ \t>|:-]*+)?")
_CELL_END = re.compile(r"(?<!\\)\|")
_OPEN_SPAN = re.compile(
    r"""
      \\.                                          # escaped, so it opens nothing
    | (`++)(?:[^`]++|(?!\1(?!`))`++)*+\1           # closed code
    | (?P<open>
          `.*                                      # code
        | !?\[(?:[^\[\]]|\[[^\[\]]*+\]?)*+         # a link's text…
          (?:\](?:\((?:[^()]|\([^()]*+\)?)*+)?)?   # …and its address
        | <[a-z]+(?::[^\s>]*)?                     # an address in angle brackets
        | &\#?\w*                                  # an entity
      )\Z
    """,
    re.VERBOSE,
)
# Marks that may open or close emphasis, and tags, which are cards only if the line ends here.
_UNDECIDED_END = re.compile(rf"(?:[*_~\\\s]|{MARKER},?)++\Z")


def visible_length(source: str) -> int:
    """While more is coming. Any line with a pipe may turn out to be a table's first row."""
    end = _decided_length(source)
    start = source.rfind("\n", 0, end) + 1
    may_be_header = (
        end - start <= _PATIENCE
        and "|" in source[start:end]
        and "|" not in _line_above(source, start)
        and _MAY_END_IN_DASHES.fullmatch(source, end)
    )
    return len(source[:start].rstrip()) if may_be_header else end


def cut_off_length(source: str) -> int:
    """When no more will come. A row with all its cells needs no line break to be whole."""
    start = source.rfind("\n") + 1
    pipes = len(_CELL_END.findall(source, start))
    pipes_above = len(_CELL_END.findall(_line_above(source, start)))
    is_whole_row = _ROW.match(source, start) and 1 < pipes_above <= pipes
    return len(source) if is_whole_row else _decided_length(source)


def _decided_length(source: str) -> int:
    line_start = source.rfind("\n") + 1
    if _UNDECIDED_LINE.fullmatch(source, line_start):
        return len(source[: _before_table_header(source, line_start)].rstrip())
    window = max(line_start, len(source) - _PATIENCE)
    end = len(source)
    for span in _OPEN_SPAN.finditer(source, window):
        if span["open"]:
            end = span.start()
    if undecided := _UNDECIDED_END.search(source, window, end):
        end = undecided.start()
    if end < len(source) and _UNDECIDED_LINE.fullmatch(source, line_start, end):
        end = line_start
    return len(source[:end].rstrip())


def _before_table_header(source: str, end: int) -> int:
    """A first row is only a paragraph until the row of dashes under it is whole."""
    if end == 0:
        return 0
    row_start = source.rfind("\n", 0, end - 1) + 1
    if not _ROW.match(source, row_start, end):
        return end
    return end if "|" in _line_above(source, row_start) else row_start


def _line_above(source: str, line_start: int) -> str:
    return source[source.rfind("\n", 0, max(line_start - 1, 0)) + 1 : line_start]
