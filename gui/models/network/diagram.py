"""The diagram of a network, in which neurons are pointed at and weights are dragged."""

from functools import partial

from PySide6.QtCore import QEvent, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import counted
from engine.models.network.settings import MAX_NEURONS, Neuron, node_of
from engine.training.run import RunState
from gui.models.descent import start_from
from gui.models.network.common import (
    diagnosis_of,
    network_of,
    neuron_in,
    switch_neuron,
)
from gui.models.network.diagram_painter import NetworkPainter, edge_weight
from gui.models.network.layout import Edge, NetworkLayout
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.painting import CENTRE, draw_text, line_height, text_width
from gui.widgets.accessible import Role, expose
from gui.widgets.arrows import ARROWS
from gui.widgets.basics import IconButton
from gui.widgets.keys import claims_key
from gui.widgets.memo import Memo
from gui.widgets.summary import listed

_PIXELS_A_UNIT = 40  # of dragging, for a change of 1 in a weight


class NetworkDiagram(QWidget):
    """`edge` is the weight that is pointed at or dragged."""

    edge_changed = Signal()
    neuron_opened = Signal(object)  # for its weights to be typed

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self.model = network_of(app.document.run_state)
        self._slice = app.document.picture.slice
        self.edge: Edge | None = None
        self._dead: tuple[Neuron, ...] = ()
        self._grabbed: tuple[float, float] | None = None  # the pointer's height, and the weight
        self._layouts: Memo[NetworkLayout] = Memo()
        self._buttons: list[tuple[IconButton, IconButton]] = []
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Network diagram")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(self._theme.px(70))
        app.selection.pointed_changed.connect(self.update)
        expose(self, Role.Chart)

    def in_words(self) -> str:
        inputs, *hidden, outputs = self.model.architecture.sizes
        layers = [f"a layer of {counted(size, 'neuron')}" for size in hidden]
        return listed([counted(inputs, "input"), *layers, counted(outputs, "output")])

    def show_network(self, run_state: RunState) -> None:
        earlier, self.model = self.model.architecture.sizes, network_of(run_state)
        self._dead, self._slice = diagnosis_of(run_state).dead, self._app.document.picture.slice
        if earlier != self.model.architecture.sizes:
            self.edge = None
        self._place_buttons()
        self.update()

    @property
    def places(self) -> NetworkLayout:
        px, sizes = self._theme.px, self.model.architecture.sizes
        room = QRectF(self.rect()).adjusted(px(3), self._heading + px(3), -px(5), -px(2))
        largest = QSizeF(px(110), px(110))
        make = partial(NetworkLayout.of, sizes, room, largest, px(9), square=True)
        return self._layouts.get((sizes, room), make)

    @property
    def focus(self) -> Neuron | None:
        selection = self._app.selection
        pointed = neuron_in(self.model, selection.pointed.node)
        return pointed or neuron_in(self.model, selection.node)

    @property
    def _heading(self) -> float:
        return max(line_height(self._theme, "small"), self._theme.px(18))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, places, bounds = self._theme, self.places, self._app.document.bounds
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            state = self._dead, self.focus, self.height()
            NetworkPainter(self.model, places, bounds, self._slice, theme, *state).paint(painter)
            if self.edge in places.paths:
                painter.strokePath(places.paths[self.edge], theme.pen(theme.colours.ink, 2.2))
            for layer in range(len(places.boxes)):
                self._paint_title(painter, layer)
            if self.hasFocus():
                painter.setPen(theme.pen(theme.colours.focus, 2))
                painter.setBrush(Qt.BrushStyle.NoBrush)
                painter.drawRect(self.rect())

    def _paint_title(self, painter: QPainter, layer: int) -> None:
        """The number of neurons over a hidden layer; a word over the others, if there is room."""
        own, boxes, font = self.model.architecture, self.places.boxes, self._theme.font("small")
        shown, count = len(boxes[layer]), own.sizes[layer]
        text = str(count) if shown == count else f"{shown}/{count}"
        if not 0 < layer <= own.depth:
            text = "out" if layer else "in"
        width, x = text_width(font, text) + 2, boxes[layer][0].center().x()
        box = QRectF(min(max(x - width / 2, 0), self.width() - width), 0, width, self._heading)
        draw_text(painter, box, text, font, self._theme.colours.muted, CENTRE)

    def _place_buttons(self) -> None:
        """A − and a + beside each hidden layer's count, if there is room between the layers."""
        own, boxes, px = self.model.architecture, self.places.boxes, self._theme.px
        while len(self._buttons) < own.depth and self._theme.interactive:
            layer = len(self._buttons) + 1
            self._buttons.append((self._button(layer, -1), self._button(layer, 1)))
        pitch = boxes[1][0].center().x() - boxes[0][0].center().x()
        for layer, pair in enumerate(self._buttons, 1):
            whole = layer <= own.depth and len(boxes[layer]) == own.sizes[layer]
            gap = px(9 if whole else 20)
            for button, change in zip(pair, (-1, 1), strict=True):
                button.setVisible(layer <= own.depth and pitch >= 2 * gap + px(40))
                if layer <= own.depth:
                    x = boxes[layer][0].center().x() + change * (gap + px(9))
                    button.move(round(x) - px(9), 0)
                    button.setEnabled(1 <= own.sizes[layer] + change <= MAX_NEURONS)

    def _button(self, layer: int, change: int) -> IconButton:
        name = f"One neuron {'more' if change > 0 else 'fewer'} in layer {layer}"
        icon, resize = "plus" if change > 0 else "minus", partial(self._resize, layer, change)
        made = IconButton(icon, name, f"{name}.", self._theme, on_click=resize)
        made.setParent(self)
        made.setFixedSize(self._theme.px(18), self._theme.px(18))
        return made

    def _resize(self, layer: int, change: int) -> None:
        widths = list(self.model.architecture.sizes[1:-1])
        widths[layer - 1] += change
        self._app.document.set(hidden=tuple(widths))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_buttons()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._grabbed is None or self.edge is None:
            self._point_at(event.position())
            return
        height, weight = self._grabbed
        moved = (height - event.position().y()) / self._theme.px(_PIXELS_A_UNIT)
        value = round(weight + moved * max(1.0, abs(weight) / 4), 2)
        start_from(self._app, self.model.with_weight(*self.edge, value).as_start())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        neuron, selection = self._point_at(event.position()), self._app.selection
        if self.edge is not None:
            self._grabbed = event.position().y(), edge_weight(self.model.layers, self.edge)
            self._app.document.begin_gesture()
        else:
            node = node_of(neuron) if neuron else None
            selection.choose_node(None if node == selection.node else node)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._let_go()

    def hideEvent(self, event: QEvent) -> None:
        self._let_go()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        neuron = self._point_at(event.position())
        if opened := neuron or (self.edge and self.edge[0]):
            self._app.selection.choose_node(node_of(opened))
            self.neuron_opened.emit(opened)

    def leaveEvent(self, event: QEvent) -> None:
        if self._grabbed is None:
            self._point_at(None)

    def event(self, event: QEvent) -> bool:
        """While it has the focus, its keys come before the window's shortcuts."""
        own = (*ARROWS, Qt.Key.Key_Return, Qt.Key.Key_Delete)
        return claims_key(event, own) or super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Arrows choose a neuron, Enter opens its weights, and Delete switches it off or on."""
        key, chosen = Qt.Key(event.key()), neuron_in(self.model, self._app.selection.node)
        if key in ARROWS:
            boxes, (down, across) = self.places.boxes, ARROWS[key]
            layer = min(max(chosen[0] + across, 0), len(boxes) - 1) if chosen else 1
            index = min(max(chosen[1] + down, 0), len(boxes[layer]) - 1) if chosen else 0
            self._app.selection.choose_node(node_of((layer, index)))
        elif chosen and key == Qt.Key.Key_Return:
            self.neuron_opened.emit(chosen)
        elif chosen and key == Qt.Key.Key_Delete:
            switch_neuron(self._app, chosen)
        else:
            super().keyPressEvent(event)

    def _let_go(self) -> None:
        if self._grabbed is not None:
            self._grabbed = None
            self._app.document.end_gesture()

    def _point_at(self, pixel: QPointF | None) -> Neuron | None:
        neuron = None if pixel is None else self.places.neuron_at(pixel)
        edge = None if neuron or pixel is None else self.places.edge_at(pixel, self._theme.px(3))
        if edge and not {edge[0], (edge[0][0] - 1, edge[1] - 1)}.isdisjoint(self._off):
            edge = None
        if (node := node_of(neuron) if neuron else None) != self._app.selection.pointed.node:
            self._app.selection.point_at(PointerTarget(node=node))
        if edge != self.edge:
            self.edge = edge
            self.setCursor(Qt.CursorShape.SizeVerCursor if edge else Qt.CursorShape.ArrowCursor)
            self.edge_changed.emit()
            self.update()
        return neuron

    @property
    def _off(self) -> tuple[Neuron, ...]:
        return self.model.architecture.off
