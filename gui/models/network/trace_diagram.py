"""The diagram with one point's numbers on it, up to a stage of backpropagation."""

from itertools import combinations

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.models.network.settings import Neuron, node_of
from engine.models.network.trace import PointTrace
from engine.models.network.walkthrough import PassStage, short, stages
from gui.models.network.common import sign_colours
from gui.models.network.diagram_painter import paint_edges
from gui.models.network.layout import Edge, NetworkLayout
from gui.state.app_state import AppState
from gui.style.painting import CENTRE, draw_text, line_height, text_width
from gui.style.theme import Size
from gui.widgets.accessible import Role, expose


class TraceDiagram(QWidget):
    """A number is drawn only where it fits. A click on a neuron chooses it."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self._shown: tuple[PointTrace, PassStage, Neuron] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(self._theme.px(30))
        expose(self, Role.Chart)
        self.setAccessibleName("The pass through the network")

    def show_stage(self, trace: PointTrace, stage: PassStage, neuron: Neuron) -> None:
        self._shown = trace, stage, neuron
        self.update()

    @property
    def _size(self) -> Size:
        px = self._theme.px
        columns = len(self._shown[0].a) if self._shown else 1
        if self.height() < px(210) or self.width() < px(160) * columns:
            return "small"
        return "heading" if self.width() > px(230) * columns else "lead"

    def _layout(self, trace: PointTrace) -> NetworkLayout:
        line, px = line_height(self._theme, self._size), self._theme.px
        room = QRectF(self.rect()).adjusted(px(2), px(1), -px(2), -px(1))
        largest = QSizeF(5.4 * line, 3 * line + px(8))
        return NetworkLayout.of(trace.model.architecture.sizes, room, largest, px(6), square=False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._shown is None:
            return
        trace, stage, _ = self._shown
        layout = self._layout(trace)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_edges(painter, trace.model, layout, self._theme, None)
            for neuron, box in layout.neurons.items():
                self._paint_neuron(painter, neuron, box)
            for layer in range(1, len(layout.boxes)):
                self._paint_weights(painter, trace, stage, layout, layer)

    def _paint_neuron(self, painter: QPainter, neuron: Neuron, box: QRectF) -> None:
        assert self._shown is not None
        (trace, stage, chosen), (layer, index) = self._shown, neuron
        theme, colours, own = self._theme, self._theme.colours, trace.model.architecture
        a, known = trace.a[layer][index], _done(trace, stage, PassStage("forward", layer))
        tint = sign_colours(trace.model, theme)[int(a > 0)]
        active = layer == stage.layer and stage.action != "update"
        width = 2.8 if neuron == chosen else 1.6 if active else 1
        painter.setPen(
            theme.pen(colours.ink if active or neuron == chosen else colours.faint, width)
        )
        painter.setBrush(theme.tint(tint, 0.16 * min(abs(a), 1) * known))
        painter.drawRoundedRect(box, theme.px(6), theme.px(6))

        name, value = theme.notation.text(own.neuron_name(neuron)), short(a) if known else "?"
        lines = [((f"{name} = {value}", value), colours.ink, True)]
        if layer and _done(trace, stage, PassStage("backward", layer)):
            delta = short(trace.delta[layer][index])
            lines.append(((f"δ = {delta}", f"δ {delta}"), colours.validation, True))
        elif layer > own.depth and stage.action == "loss":
            lines.append(
                ((theme.notation.text(f"d = {short(trace.d[index])}"), ""), colours.ink, False)
            )
        if layer:
            bias = short(
                (trace.after if stage.action == "update" else trace.weights)[layer][index, 0]
            )
            lines.append(((f"b = {bias}", f"b {bias}"), colours.muted, False))
        line = line_height(theme, self._size)
        lines = lines[: int(box.height() // line)]
        for row, (texts, colour, strong) in enumerate(lines):
            font = theme.font(self._size, strong)
            top = box.center().y() + (row - len(lines) / 2) * line
            text = next((each for each in texts if text_width(font, each) < box.width() - 3), "")
            draw_text(
                painter, QRectF(box.left(), top, box.width(), line), text, font, colour, CENTRE
            )

    def _paint_weights(
        self,
        painter: QPainter,
        trace: PointTrace,
        stage: PassStage,
        layout: NetworkLayout,
        layer: int,
    ) -> None:
        """The weights into a layer; once the backward pass has been there, their gradients."""
        theme, font = self._theme, self._theme.font(self._size, layer == stage.layer)
        back = stage.action == "backward" and layer >= stage.layer
        values = (
            trace.gradients if back else trace.after if stage.action == "update" else trace.weights
        )
        edges = [edge for edge in layout.ends if edge[0][0] == layer]

        def tag(edge: Edge, prefix: str, along: float) -> tuple[QRectF, str]:
            text = prefix + short(values[layer][edge[0][1], edge[1]])
            start, end = layout.ends[edge]
            box = QRectF(0, 0, text_width(font, text) + theme.px(5), line_height(theme, self._size))
            # A short piece of a level edge before the number would look like a minus sign.
            level = abs(end.y() - start.y()) < box.height()
            box.moveCenter(start + (end - start) * (0.5 if level else along))
            box.moveLeft(min(max(box.left(), start.x() + 2), end.x() - box.width() - 2))
            return box, text

        if len(edges) > 12:
            return
        left = layout.boxes[layer - 1][0].right()
        for prefix in (theme.notation.text("∂w = "), "") if back else ("",):
            for along in (0.5, 0.25, 0.18):
                tags = [tag(edge, prefix, along) for edge in edges]
                apart = not any(a.intersects(b) for (a, _), (b, _) in combinations(tags, 2))
                if apart and all(box.left() >= left for box, _ in tags):
                    self._paint_tags(painter, tags, layer == stage.layer, back)
                    return

    def _paint_tags(
        self, painter: QPainter, tags: list[tuple[QRectF, str]], strong: bool, back: bool
    ) -> None:
        theme, colours = self._theme, self._theme.colours
        font, colour = theme.font(self._size, strong), colours.validation if back else colours.ink
        for box, text in tags:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.card))
            painter.drawRoundedRect(box, theme.px(4), theme.px(4))
            draw_text(painter, box, text, font, colour, CENTRE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._shown is not None and event.button() == Qt.MouseButton.LeftButton:
            neuron = self._layout(self._shown[0]).neuron_at(event.position())
            node = node_of(neuron) if neuron else None
            self._app.selection.choose_node(None if node == self._app.selection.node else node)


def _done(trace: PointTrace, present: PassStage, stage: PassStage) -> bool:
    order = stages(trace.model.architecture.depth)
    return stage not in order or order.index(stage) <= order.index(present)
