"""The tree diagram's input: pointing, choosing, folding, zooming and panning."""

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from engine.base.sentence import counted
from gui.models.tree.diagram_painter import DiagramPainter
from gui.models.tree.diagram_view import DiagramView
from gui.models.tree.inspector import pointing_at
from gui.state.app_state import AppState
from gui.style.painting import is_vector, tooltip
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.gestures import motion_of
from gui.widgets.keys import claims_key

Key = Qt.Key
ZOOM_STEP = 1.5
_ZOOMS = {Key.Key_Plus: ZOOM_STEP, Key.Key_Equal: ZOOM_STEP, Key.Key_Minus: 1 / ZOOM_STEP}
_KEYS = (*_ZOOMS, *ARROWS, Key.Key_Return, Key.Key_Enter, Key.Key_Backspace)
_REACH = 5  # how far the pointer may miss a node, or stray during a click


class TreeDiagram(DiagramView):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.setAccessibleName("Tree diagram")
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._hovered: int | None = None
        self._grip: QPointF | None = None
        self._panning = False
        expose(self, Role.Chart)

    def in_words(self) -> str:
        """The chosen node in full, or else the size of the tree and its first test."""
        tree, texts, chosen = self.tree, self.node_painter.texts, self.app.selection.node
        if chosen is not None and chosen in tree:
            return texts.in_full(tree.node(chosen)).replace("\n", "; ")
        size = f"{counted(tree.leaves, 'leaf', 'leaves')} and depth {tree.depth}"
        return f"A tree with {size}. Its root: {texts.title(tree.node(0))}"

    def node_at(self, pixel: QPointF) -> int | None:
        id, reach = self.nearest(pixel), self.app.theme.px(_REACH)
        near = self.boxes[id].adjusted(-reach, -reach, reach, reach).contains(pixel)
        return id if near else self._handle_at(pixel)

    def fold(self, id: int) -> None:
        """Fold a fork's branch away, or bring it back."""
        if not self.tree.node(id).is_leaf:
            before = self.boxes[id].center()
            self.inspector.toggled ^= {self.outline.routes[id]}
            self.zoom = min(self.zoom, self.deepest_zoom)
            self._shift(before - self.boxes[id].center())

    def draw(self, painter: QPainter, drawing: DiagramPainter) -> None:
        super().draw(painter, drawing)
        id = self._hovered
        if id is None or id not in drawing.spots or is_vector(painter):
            return
        if drawing.spots[id].node.children:
            drawing.paint_handle(painter, id)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip, self._panning = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grip is None:
            self._hover(self.node_at(event.position()))
            return
        by = event.position() - self._grip
        if self._panning or by.manhattanLength() > self.app.theme.px(_REACH):
            self._grip, self._panning = event.position(), True
            self._shift(by)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._grip = self._grip is not None and not self._panning, None
        if not clicked or event.button() != Qt.MouseButton.LeftButton:
            return
        if (fork := self._handle_at(event.position())) is not None:
            self.fold(fork)
        else:
            id = self.node_at(event.position())
            self.app.selection.choose_node(None if id == self.app.selection.node else id)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        id = self.node_at(event.position())
        if id is not None and self._handle_at(event.position()) is None:
            self.fold(id)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def hideEvent(self, event: QEvent) -> None:
        self._grip = None
        self._hover(None)

    def focusOutEvent(self, event: QEvent) -> None:
        self._hover(None)
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, selection = Key(event.key()), self.app.selection
        id = selection.node if selection.node is not None and selection.node in self.boxes else 0
        if key in _ZOOMS:
            self.zoom_by(_ZOOMS[key])
        elif key in ARROWS:
            id = self._neighbour(id, key)
            selection.choose_node(id)
            self._hover(id)
            self.bring_into_sight(id)
        elif key in (Key.Key_Return, Key.Key_Enter):
            self.fold(id)
        elif key == Key.Key_Backspace:
            selection.choose_node(None)
            self._hover(None)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            id = self.node_at(QPointF(event.pos()))
            text = "Click a node to choose it, double-click to fold it. Wheel zooms, drag pans."
            if id is not None:
                text = self.node_painter.texts.in_full(self.tree.node(id))
            QToolTip.showText(event.globalPos(), tooltip(text), self)
            return True
        if motion := motion_of(event, self):
            if motion.zoom != 1:
                self.zoom_by(motion.zoom, motion.about)
            self._shift(motion.pan)
            event.accept()
            return True
        return claims_key(event, _KEYS) or super().event(event)

    def _handle_at(self, pixel: QPointF) -> int | None:
        drawing = self.drawing()
        forks = [id for id in (*drawing.folded, self._hovered) if id in drawing.boxes]
        for id in forks:
            if (
                id is not None
                and self.tree.node(id).children
                and drawing.handle(id).contains(pixel)
            ):
                return id
        return None

    def _neighbour(self, id: int, key: Qt.Key) -> int:
        node = self.tree.node(id)
        if key == Key.Key_Up:
            return node.parent or 0
        if key == Key.Key_Down:
            return node.children[0] if node.children and id not in self.outline.folded else id
        row = [each.id for each in self.outline.rows[node.depth]]
        return row[min(max(row.index(id) + (1 if key == Key.Key_Right else -1), 0), len(row) - 1)]

    def _hover(self, id: int | None) -> None:
        if id != self._hovered:
            self._hovered = id
            self.app.selection.point_at(None if id is None else pointing_at(self.tree, id))
