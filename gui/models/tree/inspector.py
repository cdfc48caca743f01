"""State that the tree's panels and canvas layer share: the inspected split and the folds."""

from dataclasses import dataclass
from functools import partial
from math import floor, inf, log10
from weakref import WeakSet

from PySide6.QtCore import QObject, Qt, Signal

from engine.base.arrays import Ints
from engine.base.settings import Number, Setting
from engine.data.points import Set
from engine.models.tree import Cart, Node, NodeSearch, Tree, Trial
from engine.training.run import RunState
from gui.models.tree.node_texts import frame_of
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.widgets.memo import Memo

LINE_NODE = Setting(
    "splits.node", 0, "Node", Number(0, inf, (), whole=True), "The node in which the line was put."
)
LINE_FEATURE = Setting(
    "splits.feature",
    0,
    "Feature",
    Number(0, inf, (), whole=True),
    "The feature that the line tests.",
)
LINE_THRESHOLD = Setting(
    "splits.threshold", None, "Threshold", Number(-inf, inf, (), none="best"), "Where the line is."
)
_SLOW = 1.0  # steps a second
_SWEEP_PIXELS = 500
_SWEEPING = 0.8  # of a step's time; for the rest, the line stays on the best cut


def to_the_pixel(value: float, per_pixel: float) -> float:
    """A coordinate rounded to the first digit that is finer than a pixel."""
    return round(value, -floor(log10(per_pixel))) + 0.0 if 0 < per_pixel < inf else value


def pointing_at(tree: Tree, id: int) -> PointerTarget:
    return PointerTarget(node=id, lit=partial(_members, tree, id))


def _members(pointed: Tree, id: int, run_state: RunState) -> Ints:
    """In the present step's tree; if the model has many, in the one that was pointed at."""
    model, data = run_state.frame.model, run_state.scene.data
    tree, training = model if isinstance(model, Tree) else pointed, data.members(Set.TRAINING)
    if id not in tree:
        return training[:0]
    return training[tree.inside(id, data.points.x[training])]


@dataclass(frozen=True, eq=False)
class InspectedSplit:
    """A node's search, with the cut being tried. While `sweeping`, later thresholds are hidden."""

    node: Node
    search: NodeSearch
    trial: Trial | None
    sweeping: bool = False
    moved: bool = False  # by the user, off its usual place


class TreeInspector(QObject):
    """One for each window. It is kept when a change of theme rebuilds the panels."""

    changed = Signal()  # the inspected split changed, though the document and selection did not

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._app = app
        self.toggled: set[int] = set()  # the routes of the nodes folded or unfolded by hand
        self._watchers: WeakSet[QObject] = WeakSet()
        self._searches: dict[str | None, Memo[NodeSearch]] = {}
        self._swept = False
        app.document.opened.connect(self._forget)
        app.player.ticked.connect(self._follow_sweep)
        app.player.state_changed.connect(self._follow_sweep)

    @classmethod
    def of(cls, app: AppState) -> "TreeInspector":
        return app.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) or cls(app)

    def watch(self, panel: QObject, watching: bool) -> None:
        """The canvas shows the search only while a panel does."""
        if watching != (panel in self._watchers):
            self._watchers ^= {panel}
            self.changed.emit()

    def search(self, run_state: RunState, id: int, impurity: str | None = None) -> NodeSearch:
        cart, tree = run_state.run.trainer, frame_of(run_state).model
        assert isinstance(cart, Cart)
        memo = self._searches.setdefault(impurity, Memo())
        return memo.get((cart, id), lambda: cart.search(tree, id, impurity))

    def on_canvas(self, run_state: RunState) -> InspectedSplit | None:
        shown = self._watchers or self._next_split(run_state) is not None
        return self.inspected(run_state) if shown and not run_state.provisional else None

    def inspected(self, run_state: RunState) -> InspectedSplit:
        """The search in the node about to be split, else the chosen one, else the newest split."""
        frame, chosen = frame_of(run_state), self._app.selection.node
        tree = frame.model
        if (coming := self._next_split(run_state)) is not None:
            return self._sweep(tree.node(coming), self.search(run_state, coming))
        id = chosen if chosen is not None and chosen in tree else frame.node or 0
        node, search = tree.node(id), self.search(run_state, id)
        usual = search.lowest
        if node.feature is not None and node.threshold is not None:
            usual = node.feature, node.threshold
        line = self._line(node, search) or usual
        return InspectedSplit(node, search, line and search.trial(*line), moved=line != usual)

    def put_line(self, id: int, feature: int, threshold: float | None) -> None:
        document = self._app.document
        for option, value in (
            (LINE_NODE, id),
            (LINE_FEATURE, feature),
            (LINE_THRESHOLD, threshold),
        ):
            document.set_option(option.name, value)

    def _line(self, node: Node, search: NodeSearch) -> tuple[int, float] | None:
        """The feature and threshold of the line, if the user moved it in this node."""
        id, feature, threshold = map(
            self._app.document.option, (LINE_NODE, LINE_FEATURE, LINE_THRESHOLD)
        )
        if id == node.id and threshold is not None and feature < len(search.curves):
            values = search.curves[feature].values
            if len(values) and values[0] <= threshold < values[-1]:
                return feature, threshold
        return None

    def _next_split(self, run_state: RunState) -> int | None:
        """The leaf that CART splits next, if that is being played slowly enough to watch."""
        player, tree = self._app.player, run_state.frame.model
        if not player.playing or not isinstance(tree, Tree) or run_state.provisional:
            return None
        slow = player.pace <= _SLOW if self._watchers else player.pace < _SLOW
        return tree.next_split if slow else None

    def _sweep(self, node: Node, search: NodeSearch) -> InspectedSplit:
        curves = [curve for curve in search.curves if len(curve.thresholds)]
        index, share = divmod(self._app.player.progress / _SWEEPING * len(curves), 1)
        if index >= len(curves):
            return InspectedSplit(node, search, search.lowest and search.trial(*search.lowest))
        curve = curves[int(index)]
        low, high = curve.values[[0, -1]].tolist()
        at = to_the_pixel(low * (1 - share) + high * share, (high - low) / _SWEEP_PIXELS)
        at = min(max(at, low), float(curve.thresholds[-1]))
        return InspectedSplit(node, search, search.trial(curve.feature, at), sweeping=True)

    def _follow_sweep(self) -> None:
        swept, self._swept = self._swept, self._next_split(self._app.document.run_state) is not None
        if swept or self._swept:
            self.changed.emit()

    def _forget(self) -> None:
        self.toggled.clear()
        self._app.selection.choose_node(None)
