"""The map of an agent's scenes.

It is a tree that grows rightwards from free chat, so that the first way to each scene crosses no
other line however many scenes there are. The other ways are drawn faintly behind it. A large
one is shown a few levels at a time, starting from any scene.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.admin.editor.pages import page_of, sections
from agents.design import AgentDesign
from agents.design.graph import Transition, transitions, unreachable
from agents.design.handlers import END, FREE_CHAT, SYSTEM_INTENTS, SYSTEM_SCENES

WIDTH, HEIGHT = 176, 44  # of a node
_COLUMN, _ROW, _MARGIN = 232, 64, 12
_NAME_LENGTH, _CAPTION_LENGTH = 20, 27
_MOST_NODES = 40
_MOST_CROSSINGS = 40  # with more, each is shown only while its scene is pointed at


@dataclass(frozen=True, slots=True)
class Edge:
    path: str
    is_branch: bool  # of the tree


@dataclass(slots=True, eq=False)
class Node:
    name: str
    title: str
    url: str
    caption: str = ""  # how it is first reached
    x: int = _MARGIN
    y: int = 0
    is_unreachable: bool = False
    ends: bool = False
    returns: bool = False  # to free chat
    parent: "Node | None" = None
    beyond: int = 0  # the scenes after it that are not drawn
    branches: list["Node"] = field(default_factory=list)
    edges: list[Edge] = field(default_factory=list)
    exits: list[str] = field(default_factory=list)  # in words

    @property
    def lines(self) -> tuple[str, str]:
        title, caption = Truncator(self.title), Truncator(self.caption)
        return title.chars(_NAME_LENGTH), caption.chars(_CAPTION_LENGTH)


@dataclass(frozen=True, slots=True)
class Graph:
    nodes: list[Node]
    width: int
    height: int
    is_busy: bool
    start: Node | None  # the scene that it was asked to start from
    is_partial: bool
    node_size = WIDTH, HEIGHT


def draw(agent_id: int, design: AgentDesign, start: str = "", *, whole: bool = False) -> Graph:
    moves = defaultdict(list)
    for move in transitions(design):
        moves[move.source].append(move)
    nodes = _nodes(agent_id, design)
    roots = _grow(nodes, moves)
    if start in nodes:
        roots = [nodes[start]]
    shown = _top_levels(roots, len(nodes) if whole else _MOST_NODES)

    rows = 0
    for root in roots:
        rows = _place(root, _MARGIN, rows)
    for node in shown:
        own = moves[node.name]
        targets = dict.fromkeys(move.target for move in own)
        node.ends, node.returns = END in targets, FREE_CHAT in targets
        node.exits = [f"{_cause(m)} → {SYSTEM_SCENES.get(m.target, m.target)}" for m in own]
        node.edges = [
            _edge(node, to) for to in shown if to.name in targets and to.name != FREE_CHAT
        ]

    return Graph(
        shown,
        width=max(node.x for node in shown) + _COLUMN,
        height=rows * _ROW + _MARGIN,
        is_busy=sum(not e.is_branch for node in shown for e in node.edges) > _MOST_CROSSINGS,
        start=nodes.get(start),
        is_partial=len(shown) < len(nodes),
    )


def _nodes(agent_id: int, design: AgentDesign) -> dict[str, Node]:
    scenes, handlers, cut_off = sections()["scenes"], sections()["handlers"], unreachable(design)
    nodes = {FREE_CHAT: Node(FREE_CHAT, str(SYSTEM_SCENES[FREE_CHAT]), handlers.url(agent_id))}
    for scene in design.scenes:
        name, url = scene.name, page_of(scenes, scene).url(agent_id)
        nodes[name] = Node(name, name, url, is_unreachable=name in cut_off)
    return nodes


def _top_levels(roots: list[Node], most: int) -> list[Node]:
    """The roots, their branches, and as many more whole levels as fit. The rest is cut off."""
    shown, level = list(roots), roots
    while following := [branch for node in level for branch in node.branches]:
        if level is not roots and len(shown) + len(following) > most:
            break
        shown += (level := following)
    for node in level:
        node.beyond, node.branches = _count_after(node), []
    return shown


def _count_after(node: Node) -> int:
    return sum(1 + _count_after(branch) for branch in node.branches)


def _grow(nodes: dict[str, Node], moves: dict[str, list[Transition]]) -> list[Node]:
    """Hangs each scene on the nearest one that leads to it, and returns those left at the top."""
    roots, unplaced = [], set(nodes)
    led_to = {move.target for own in moves.values() for move in own} - {FREE_CHAT}
    for root in sorted(nodes, key=led_to.__contains__):
        if root not in unplaced:
            continue
        unplaced.remove(root)
        roots.append(nodes[root])
        if root != FREE_CHAT:
            nodes[root].caption = _("Nothing leads here")
        waiting = [root]
        for name in waiting:
            for move in moves[name]:
                if move.target in unplaced:
                    unplaced.remove(move.target)
                    waiting.append(move.target)
                    nodes[move.target].caption = _cause(move)
                    nodes[move.target].parent = nodes[name]
                    nodes[name].branches.append(nodes[move.target])
    return roots


def _place(node: Node, x: int, row: int) -> int:
    """Puts the node level with its first branch. Returns the next free row."""
    node.x, node.y = x, _MARGIN + row * _ROW
    for branch in node.branches:
        row = _place(branch, x + _COLUMN, row)
    return row if node.branches else row + 1


def _cause(move: Transition) -> str:
    if move.handler is None:
        return _("The model starts it")
    if intent := getattr(move.handler, "intent", ""):
        return str(SYSTEM_INTENTS.get(intent, f"“{intent}”"))
    if condition := getattr(move.handler, "when", ""):
        return condition
    return _("On entering") if "on_enter" in move.path else _("While filling a slot")


def _edge(source: Node, target: Node) -> Edge:
    x, y, to_y = source.x + WIDTH, source.y + HEIGHT // 2, target.y + HEIGHT // 2
    turn = (_COLUMN - WIDTH) // 2
    if target in source.branches:
        return Edge(f"M{x} {y}h{turn}V{to_y}H{target.x}", is_branch=True)
    if target.x > source.x and target.y != source.y:
        path = f"M{x} {y + 8}C{x + 48} {y + 8} {target.x - 48} {to_y + 8} {target.x} {to_y + 8}"
    elif target.x == source.x:
        path = f"M{x} {y + 8}C{x + 40} {y + 16} {x + 40} {to_y - 16} {x} {to_y - 8}"
    else:
        x, y = source.x + WIDTH // 3, source.y + HEIGHT
        to_x, to_y = target.x + WIDTH * 2 // 3, target.y + HEIGHT
        path = f"M{x} {y}C{x} {y + 22} {to_x} {to_y + 22} {to_x} {to_y}"
    return Edge(path, is_branch=False)
