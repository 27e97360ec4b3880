"""The map of an agent's scenes.

It is a tree that grows rightwards from free chat, so that the first way to each scene crosses no
other line however many scenes there are. The other ways are drawn faintly behind it.
"""

from collections import defaultdict
from dataclasses import dataclass, field

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from agents.admin.editor.pages import page_of, sections
from agents.design import AgentDesign, Fault
from agents.design.graph import Transition, transitions, unreachable
from agents.design.handlers import END, FREE_CHAT, SYSTEM_INTENTS, SYSTEM_SCENES

WIDTH, HEIGHT = 176, 44  # of a node
_COLUMN, _ROW, _MARGIN = 232, 64, 12
_NAME_LENGTH, _CAPTION_LENGTH = 20, 27
_MOST_CROSSINGS = 40  # with more, each is shown only while its scene is pointed at


@dataclass(frozen=True, slots=True)
class Edge:
    path: str
    is_branch: bool  # of the tree


@dataclass(slots=True)
class Node:
    title: str
    url: str
    caption: str = ""  # how it is first reached
    x: int = _MARGIN
    y: int = 0
    is_unreachable: bool = False
    ends: bool = False
    returns: bool = False  # to free chat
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
    node_size = WIDTH, HEIGHT


def warnings_of(design: AgentDesign) -> list[Fault]:
    """What does not block publishing, but is probably a mistake."""
    names, why = unreachable(design), _("Nothing leads to this scene, unless a webhook does.")
    return [Fault(("scenes", n), why) for n, s in enumerate(design.scenes) if s.name in names]


def draw(agent_id: int, design: AgentDesign) -> Graph:
    scenes = sections()["scenes"]
    nodes = {FREE_CHAT: Node(str(SYSTEM_SCENES[FREE_CHAT]), sections()["handlers"].url(agent_id))}
    nodes |= {s.name: Node(s.name, page_of(scenes, s).url(agent_id)) for s in design.scenes}
    for name in unreachable(design):
        nodes[name].is_unreachable = True
    moves = defaultdict(list)
    for move in transitions(design):
        moves[move.source].append(move)

    rows = 0
    for root in _grow(nodes, moves):
        rows = _place(root, _MARGIN, rows)
    for name, node in nodes.items():
        targets = dict.fromkeys(move.target for move in moves[name])
        node.ends, node.returns = END in targets, FREE_CHAT in targets
        node.exits = [
            f"{_cause(move)} → {SYSTEM_SCENES.get(move.target, move.target)}"
            for move in moves[name]
        ]
        others = [nodes[target] for target in targets if target in nodes and target != FREE_CHAT]
        node.edges = [_edge(node, other) for other in others]

    crossings = sum(not edge.is_branch for node in nodes.values() for edge in node.edges)
    width = max(node.x for node in nodes.values()) + _COLUMN
    return Graph(list(nodes.values()), width, rows * _ROW + _MARGIN, crossings > _MOST_CROSSINGS)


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
    if any(branch is target for branch in source.branches):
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
