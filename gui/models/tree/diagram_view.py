"""The tree diagram's view: zoom, pan, and the animation from one step to the next."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QVariantAnimation, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.settings import Choice, Setting
from engine.models.tree import Node, Tree
from engine.training.run import RunState
from gui.models.tree.diagram_painter import DiagramPainter
from gui.models.tree.inspector import TreeInspector
from gui.models.tree.layout import DiagramLayout, NodeForm, TidyTree, arrange, natural_size, outline
from gui.models.tree.node_painter import NodePainter
from gui.models.tree.node_texts import NodeTexts, frame_of
from gui.state.app_state import AppState
from gui.widgets.memo import Memo

LEVELS = Setting(
    "tree.levels",
    "all",
    "Levels",
    Choice({"all": "Show every level"} | {str(n): f"Fold below depth {n}" for n in (1, 2, 3, 5)}),
    "Fold the deeper branches away. The tree itself stays as it is.",
)
_GLIDE_MS = 220
_MOST_GLIDING = 100  # nodes
_MARGIN = 3


class DiagramView(QWidget):
    """At zoom 1 the whole tree is visible. Zooming spreads the nodes, which show more detail."""

    moved = Signal()

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self.app, self.inspector = app, TreeInspector.of(app)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.zoom = 1.0
        self.run_state = app.document.run_state
        self._pan = QPointF()
        self._node_painter: NodePainter | None = None
        self._outline: Memo[TidyTree] = Memo()
        self._arrangement: Memo[DiagramLayout] = Memo()
        self._boxes: Memo[dict[int, QRectF]] = Memo()
        self._natural: Memo[tuple[float, float]] = Memo()
        self._earlier: dict[int, QRectF] = {}
        self._glide = QVariantAnimation(self, startValue=0.0, endValue=1.0, duration=_GLIDE_MS)
        self._glide.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._glide.valueChanged.connect(self._redraw)
        self._marked: object = None
        app.selection.pointed_changed.connect(self._follow_links)
        app.document.opened.connect(self.show_all)

    @property
    def tree(self) -> Tree:
        return frame_of(self.run_state).model

    @property
    def node_painter(self) -> NodePainter:
        tree, scene = self.tree, self.run_state.scene
        node_painter = self._node_painter
        if (
            node_painter is None
            or node_painter.texts.tree is not tree
            or node_painter.texts.scene is not scene
        ):
            node_painter = self._node_painter = NodePainter(
                NodeTexts(tree, scene), self.app.theme, node_painter
            )
        return node_painter

    @property
    def outline(self) -> TidyTree:
        levels, toggled = self.app.document.option(LEVELS), frozenset(self.inspector.toggled)

        def is_folded(node: Node, route: int) -> bool:
            return (levels != "all" and node.depth >= int(levels)) != (route in toggled)

        return self._outline.get(
            (self.tree, levels, toggled), lambda: outline(self.tree, is_folded)
        )

    @property
    def arrangement(self) -> DiagramLayout:
        shape, node_painter = self.outline, self.node_painter

        def make() -> DiagramLayout:
            room, (width, height) = self._room, self._natural_size()
            width = min(width, room.width() * self.zoom)
            height = min(max(height, room.height()), room.height() * self.zoom)
            return arrange(shape, width, height, node_painter.width, self.app.theme.scale)

        return self._arrangement.get((shape, node_painter, self.size(), self.zoom), make)

    @property
    def boxes(self) -> dict[int, QRectF]:
        """The nodes' places in this widget, by id."""
        arrangement, corner = self.arrangement, self._corner()

        def make() -> dict[int, QRectF]:
            x, y = corner.x(), corner.y()
            return {
                id: QRectF(spot.x - spot.width / 2 + x, spot.y + y, spot.width, spot.height)
                for id, spot in arrangement.spots.items()
            }

        return self._boxes.get((arrangement, corner), make)

    @property
    def deepest_zoom(self) -> float:
        room, (width, height) = self._room, self._natural_size()
        return max(width / room.width(), height / room.height(), 1.0)

    def show_run_state(self, run_state: RunState) -> None:
        earlier = self.run_state
        if run_state.frame is not earlier.frame:
            self._glide.stop()
            stepped = (
                run_state.run is earlier.run and abs(run_state.frame.step - earlier.frame.step) == 1
            )
            if stepped and self.isVisible() and len(self.boxes) <= _MOST_GLIDING:
                self._earlier = self.boxes
                self._glide.start()
        self.run_state, self._marked = run_state, None
        if self.zoom > 1:
            self.zoom = min(self.zoom, self.deepest_zoom)
        self._shift(QPointF())

    def settle(self) -> None:
        self._glide.stop()
        self.update()

    def show_all(self) -> None:
        self.zoom = 1.0
        self._shift(QPointF())

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """The node nearest to `about` stays where it is; by default the chosen one, or the root."""
        self._glide.stop()
        boxes, id = self.boxes, self.app.selection.node
        if about is not None:
            id = self.nearest(about)
        elif id is None or id not in boxes:
            id = 0 if self._room.intersects(boxes[0]) else self.nearest(self._room.center())
        self.zoom = min(max(self.zoom * factor, 1.0), self.deepest_zoom)
        self._shift(boxes[id].center() - self.boxes[id].center())

    def nearest(self, pixel: QPointF) -> int:
        boxes, x, y = self.boxes, pixel.x(), pixel.y()

        def distance(id: int) -> float:
            box = boxes[id]
            across = max(box.left() - x, x - box.right(), 0)
            return across**2 + max(box.top() - y, y - box.bottom(), 0) ** 2

        return min(boxes, key=distance)

    def bring_into_sight(self, id: int) -> None:
        if id in self.boxes and not self._room.contains(self.boxes[id]):
            self._shift(self._room.center() - self.boxes[id].center())

    def drawing(self) -> DiagramPainter:
        tree, selection, colours = self.tree, self.app.selection, self.app.theme.colours
        boxes, path = self.boxes, self._path()
        edges = {frame_of(self.run_state).node: colours.ink, selection.node: colours.focus}
        if selection.node is None and self.hasFocus():
            edges[0] = colours.focus
        edges[next((id for id in reversed(path) if id in boxes), None)] = colours.focus
        if self._glide.state() == QVariantAnimation.State.Running:
            boxes = {id: self._gliding(tree.node(id), box) for id, box in boxes.items()}
        marked = {id: colour for id, colour in edges.items() if id is not None}
        spots = self.arrangement.spots
        return DiagramPainter(
            self.node_painter, spots, boxes, self.outline.folded, set(path), marked
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter, self.drawing())

    def draw(self, painter: QPainter, drawing: DiagramPainter) -> None:
        drawing.paint(painter, QRectF(self.rect()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.moved.emit()

    @property
    def _room(self) -> QRectF:
        margin = self.app.theme.px(_MARGIN)
        width, height = (max(side - 2 * margin, 20) for side in (self.width(), self.height()))
        return QRectF(margin, margin, width, height)

    def _natural_size(self) -> tuple[float, float]:
        node_painter, shape = self.node_painter, self.outline

        def make() -> tuple[float, float]:
            # Names decide a card's width, so one node with each name is enough to measure.
            named = {
                (node.feature, node_painter.texts.label(node) if node.is_leaf else None): node
                for node in reversed(self.tree.nodes)
            }
            forms = (NodeForm.CARD, NodeForm.FULL)
            widest = max(
                node_painter.width(node, form) for node in named.values() for form in forms
            )
            return natural_size(shape, widest, self.app.theme.scale)

        return self._natural.get((node_painter, shape), make)

    def _corner(self) -> QPointF:
        """The layout's top left corner: centred if the layout fits the widget, else panned."""
        room, arrangement = self._room, self.arrangement
        across, down = room.width() - arrangement.width, room.height() - arrangement.height
        x = across / 2 if across >= 0 else min(max(self._pan.x(), across), 0)
        y = min(down / 2, self.app.theme.px(16)) if down >= 0 else min(max(self._pan.y(), down), 0)
        return room.topLeft() + QPointF(round(x), round(y))

    def _shift(self, by: QPointF) -> None:
        if not by.isNull():
            self._pan = self._corner() - self._room.topLeft() + by
        self.update()
        self.moved.emit()

    def _path(self) -> list[int]:
        """From the root to what is pointed at, here or on the canvas."""
        tree, selection = self.tree, self.app.selection
        if selection.pointed.node is not None and selection.pointed.node in tree:
            return [node.id for node in tree.lineage(selection.pointed.node)]
        pointed = selection.probe or selection.pointed
        if pointed.place is None or len(pointed.place) != len(tree.node(0).low):
            return []
        points = self.app.document.scene.data.points
        place = pointed.place if pointed.point is None else points.x[pointed.point]
        return [node.id for node, _ in tree.path(place)]

    def _gliding(self, node: Node, box: QRectF) -> QRectF:
        """A node's box during the animation. A new node starts at its parent's position."""
        start = self._earlier.get(node.id, self._earlier.get(node.parent or 0, box))
        return box.translated((start.center() - box.center()) * (1 - self._glide.currentValue()))

    def _follow_links(self) -> None:
        """Most moves of the pointer stay within one leaf, and need no painting."""
        marked = self._path()[-1:], self.app.selection.node
        if marked != self._marked:
            self._marked = marked
            self.update()

    def _redraw(self, _: object) -> None:
        self.update()
