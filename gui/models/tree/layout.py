"""The layout of a tree diagram: each node's position, and how much detail fits in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum

from engine.models.tree import Node, Tree


class NodeForm(IntEnum):
    """How much a node shows. Text keeps its size, so a node with less room shows less."""

    DOT = 0
    CHIP = 1  # one line
    BAR = 2  # and the class bar
    CARD = 3  # and the impurity, the count and why it stopped
    FULL = 4  # and every class's share


# In the theme's units, by form: a node's height, and the least room for the edges below it.
HEIGHTS = (9, 18, 28, 44, 60)
_GAPS = (2, 5, 10, 19, 22)
_WIDEST_GAP = 96
_CAPTION = 16  # under the last row's nodes
_BETWEEN = 3
_SLIDE = 16  # how far a node may be moved sideways to make room for its neighbour's text
_SLACK = 32  # beside the widest card that was measured, for those with longer numbers

Measure = Callable[[Node, NodeForm], float]


@dataclass(frozen=True, eq=False)
class TidyTree:
    """The nodes that are not folded away, by depth and from left to right, at least one unit apart.

    places  by id, from 0 to `span`
    routes  by id, a 1 and then the turns from the root as bits; regrowing leaves these unchanged
    """

    rows: list[list[Node]]
    places: dict[int, float]
    span: float
    routes: dict[int, int]
    folded: set[int]


@dataclass(slots=True)
class NodeBox:
    """A node's box in pixels: the middle of its top edge, and its size."""

    node: Node
    x: float
    y: float = 0.0
    width: float = 0.0
    height: float = 0.0
    form: NodeForm = NodeForm.DOT


@dataclass(frozen=True, eq=False)
class DiagramLayout:
    spots: dict[int, NodeBox]
    width: float
    height: float

    @property
    def least_form(self) -> NodeForm:
        return min(spot.form for spot in self.spots.values())


def outline(tree: Tree, is_folded: Callable[[Node, int], bool]) -> TidyTree:
    """A tidy tree: each parent midway between its children, and branches as close as they fit."""
    rows, routes, folded = [[tree.node(0)]], {0: 1}, set()
    while True:
        below = []
        for node in rows[-1]:
            if node.children and is_folded(node, routes[node.id]):
                folded.add(node.id)
                continue
            for turn, child in enumerate(node.children):
                routes[child] = 2 * routes[node.id] + turn
                below.append(tree.node(child))
        if not below:
            break
        rows.append(below)

    reach = _reaches(rows, folded)
    places = {0: 0.0}
    for node in (node for row in rows for node in row if node.id in reach):
        for child, side in zip(node.children, (-1, 1), strict=True):
            places[child] = places[node.id] + side * reach[node.id]
    low, high = min(places.values()), max(places.values())
    places = {id: place - low for id, place in places.items()}
    return TidyTree(rows, places, high - low, routes, folded)


def _reaches(rows: list[list[Node]], folded: set[int]) -> dict[int, float]:
    """The horizontal distance from each fork to its two children."""
    # A branch's extent at each level, deepest first, with a shift that is yet to be added.
    extents: dict[int, tuple[list[tuple[float, float]], float]] = {}
    reach = {}
    for node in (node for row in reversed(rows) for node in row):
        if node.is_leaf or node.id in folded:
            extents[node.id] = [(0.0, 0.0)], 0.0
            continue
        (left, a), (right, b) = (extents.pop(child) for child in node.children)
        shared = range(-min(len(left), len(right)), 0)
        half = reach[node.id] = (max(left[i][1] + a - right[i][0] - b for i in shared) + 1) / 2
        a, b = a - half, b + half
        merged, shift = (left, a) if len(left) >= len(right) else (right, b)
        for i in shared:
            merged[i] = left[i][0] + a - shift, right[i][1] + b - shift
        merged.append((-shift, -shift))
        extents[node.id] = merged, shift
    return reach


def natural_size(shape: TidyTree, widest: float, scale: float) -> tuple[float, float]:
    """The room in which every node has its fullest form."""
    height = len(shape.rows) * (HEIGHTS[-1] + _GAPS[-1] + 8) * scale
    return (shape.span + 1) * (widest + _SLACK * scale), height


def arrange(
    shape: TidyTree, width: float, height: float, measure: Measure, scale: float
) -> DiagramLayout:
    unit = width / (shape.span + 1)
    rows = [[NodeBox(n, (shape.places[n.id] + 0.5) * unit) for n in row] for row in shape.rows]
    # Rows beyond these could not have text even if all the others had none.
    spare = height / scale - len(rows) * (HEIGHTS[0] + _GAPS[0])
    worded = max(1 + int(spare // (HEIGHTS[1] + _GAPS[1] - HEIGHTS[0] - _GAPS[0])), 1)
    dot = min(HEIGHTS[0] * scale, max(unit - 1, 3 * scale))
    room = _RowPacker(width, _BETWEEN * scale, min(_SLIDE * scale, unit / 3))
    forms = [
        _widen(row, NodeForm.FULL if depth < worded else NodeForm.DOT, room, dot, measure, scale)
        for depth, row in enumerate(rows)
    ]
    lowered = _lowered(forms, height / scale)
    # Rows of dots close up further if they must; the last one still needs its own height.
    dots = max(lowered[:-1].count(NodeForm.DOT), 1) * (HEIGHTS[0] + _GAPS[0])
    squeeze = min(max(1 - (_height(lowered) - height / scale) / dots, 0), 1)
    extra = max(height / scale - _height(lowered), 0) / max(len(rows) - 1, 1)
    y = 0.0
    for row, wide, form in zip(rows, forms, lowered, strict=True):
        if form < wide:
            _widen(row, form, room, dot, measure, scale)
        for spot, x in zip(row, room.places(row), strict=True):
            spot.x = x
            spot.height = HEIGHTS[spot.form] * scale if spot.form else dot
            if not spot.form and squeeze < 1:
                spot.width = spot.height = max(dot * squeeze, 3 * scale)
            spot.y = y + (max(HEIGHTS[1] * scale - spot.height, 0) / 2 if form else 0)
        pitch = HEIGHTS[form] + min(_GAPS[form] + extra, _WIDEST_GAP)
        y += pitch * scale * (1 if form else squeeze)
    bottom = max(spot.y + spot.height for spot in rows[-1])
    bottom += _CAPTION * scale * (lowered[-1] >= NodeForm.CARD)
    return DiagramLayout({spot.node.id: spot for row in rows for spot in row}, width, bottom)


def _height(forms: Sequence[NodeForm]) -> float:
    last = _CAPTION * (forms[-1] >= NodeForm.CARD) - _GAPS[forms[-1]]
    return sum(HEIGHTS[form] + _GAPS[form] for form in forms) + last


def _lowered(forms: list[NodeForm], height: float) -> list[NodeForm]:
    """The rows' forms, made plainer from the bottom up until they fit the height."""
    # The fullest form is for all rows or none, or a small tree would look uneven.
    if min(forms) == NodeForm.FULL and _height(forms) <= height:
        return forms
    forms = [min(form, NodeForm.CARD) for form in forms]
    excess = _height(forms) - height
    for form in (NodeForm.CARD, NodeForm.BAR, NodeForm.CHIP):
        # The root always keeps its text.
        for depth in reversed(range(form == NodeForm.CHIP, len(forms))):
            if forms[depth] == form and excess > 0:
                below = forms[depth : depth + 2]
                forms[depth] = NodeForm(form - 1)
                excess -= _height(below) - _height(forms[depth : depth + 2])
    return forms


@dataclass(frozen=True)
class _RowPacker:
    """A row's width. Nodes with text keep a `gap` and may `slide` sideways; dots do not move."""

    width: float
    gap: float
    slide: float

    def holds(self, row: Sequence[NodeBox]) -> bool:
        limits = zip(row, self._limits(row, 1), strict=True)
        return all(low <= self._span(spot)[1] + 1e-9 for spot, low in limits)

    def places(self, row: Sequence[NodeBox]) -> list[float]:
        """The mean of packing from the left and from the right, so neighbours move equally."""
        if not any(spot.form for spot in row):
            return [self._home(spot) for spot in row]
        sides = []
        for way in (1, -1):
            spots, xs = row[::way], list[float]()
            for i, limit in enumerate(self._limits(spots[::-1], -way)[::-1]):
                x = way * self._home(spots[i])
                if i:
                    x = max(x, xs[-1] + self._apart(spots[i - 1], spots[i]))
                xs.append(min(x, -limit))
            sides.append([way * x for x in xs[::way]])
        return [(a + b) / 2 for a, b in zip(*sides, strict=True)]

    def _limits(self, row: Sequence[NodeBox], way: int) -> list[float]:
        """The least `way` × x of each node, with those before it packed as tightly as they go."""
        limits: list[float] = []
        for i, spot in enumerate(row):
            limit = way * self._span(spot)[way < 0]
            limits.append(max(limit, limits[-1] + self._apart(row[i - 1], spot)) if i else limit)
        return limits

    def _home(self, spot: NodeBox) -> float:
        """The node's x, moved inwards if its box would cross an edge."""
        return min(max(spot.x, spot.width / 2), self.width - spot.width / 2)

    def _span(self, spot: NodeBox) -> tuple[float, float]:
        home, half, slide = self._home(spot), spot.width / 2, self.slide if spot.form else 0
        return max(home - slide, half), min(home + slide, self.width - half)

    def _apart(self, a: NodeBox, b: NodeBox) -> float:
        return (a.width + b.width) / 2 + self.gap if a.form or b.form else 0


def _widen(
    row: list[NodeBox], most: NodeForm, room: _RowPacker, dot: float, measure: Measure, scale: float
) -> NodeForm:
    """Give a row's nodes the fullest forms that fit side by side, tests before leaves."""
    for spot in row:
        spot.form, spot.width = NodeForm.DOT, dot

    def around(index: int) -> list[NodeBox]:
        """As far as the next dot on either side, beyond which nothing is pushed."""
        first, last = max(index - 1, 0), index + 1
        while first and row[first].form:
            first -= 1
        while last < len(row) and row[last].form:
            last += 1
        return row[first : last + 1]

    def grow(spots: list[NodeBox], form: NodeForm, among: list[NodeBox]) -> None:
        if spots and all(spot.form == form - 1 for spot in spots):
            before = [spot.width for spot in spots]
            for spot in spots:
                spot.form, spot.width = form, measure(spot.node, form)
            if before != [spot.width for spot in spots] and not room.holds(among):
                for spot, width in zip(spots, before, strict=True):
                    spot.form, spot.width = NodeForm(form - 1), width

    if most:
        order = sorted(range(len(row)), key=lambda i: (row[i].node.is_leaf, -row[i].node.samples))
        least = 2 * HEIGHTS[0] * scale + dot + 2 * room.gap
        for index in order:
            # Measuring is the costly part, so it is not tried between close neighbours.
            if index in (0, len(row) - 1) or row[index + 1].x - row[index - 1].x >= least:
                grow([row[index]], NodeForm.CHIP, around(index))
        for form in map(NodeForm, range(NodeForm.BAR, most + 1)):
            for leaves in (False, True):
                grow([spot for spot in row if spot.node.is_leaf == leaves], form, row)
    return max(spot.form for spot in row)
