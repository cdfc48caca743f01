"""The one-vs-all panel: each class against the rest, as a small live picture with its loss."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QWidget

from engine.base.sentence import UNDEFINED
from engine.data.points import Set
from engine.training.run import RunState
from engine.training.snapshot import OVERLAY_OPTION
from gui.canvas.contours import march
from gui.canvas.grids import predict_on
from gui.charts.viewport import Viewport
from gui.models.linear.claims import LINES_OVERLAY
from gui.models.linear.common import frame_of, model_of, short_loss, trainer_of
from gui.models.linear.cost_surface import draw_shading
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.selection import PointerTarget
from gui.style.markers import draw_marker
from gui.style.painting import (
    RIGHT,
    draw_segments,
    draw_text,
    is_vector,
    line_height,
    text_width,
    tooltip,
)
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import column
from gui.widgets.memo import Memo
from gui.widgets.summary import listed

_MOST_POINTS = 300
_SHORTEST_NAME = 60
_LOSS = "The number is its own cost, without any penalty. The whole cost is their sum."


class OneVsAllPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.plots = ClassPlots(app)
        self.lines = QCheckBox("Show each class's line on the canvas")
        self.lines.setToolTip(tooltip("With the regions that no class claims, or several do."))
        self.lines.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.lines.clicked.connect(self._show_lines)
        self.setLayout(column(self.plots, self.lines, spacing=app.theme.px(4)))

    def refresh(self, run_state: RunState) -> None:
        self.lines.setChecked(self.app.document.view.options.get(OVERLAY_OPTION) == LINES_OVERLAY)
        self.plots.show_run_state(run_state)

    def _show_lines(self, on: bool) -> None:
        self.app.document.set_option(OVERLAY_OPTION, LINES_OVERLAY if on else "none")


class ClassPlots(QWidget):
    """Pointing at a plot lights up its class's points."""

    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self._run_state, self._bounds = app.document.run_state, app.document.bounds
        self._picture = app.document.picture
        self.losses: list[str] = []
        self._points: Memo[QPixmap] = Memo()
        self._pointed: int | None = None
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseTracking(True)
        expose(self, Role.Chart)
        self.setAccessibleName("Each class against the rest")

    def in_words(self) -> str:
        costs = zip(self._run_state.scene.data.classes, self.losses, strict=False)
        return listed(f"{name} or not: cost {cost}" for name, cost in costs)

    def show_run_state(self, run_state: RunState) -> None:
        self._run_state, self._bounds = run_state, self._app.document.bounds
        self._picture = self._app.document.picture
        trainer = trainer_of(run_state)
        self.losses = [
            UNDEFINED if not len(trainer.points) else short_loss(loss)
            for loss in trainer.row_losses(frame_of(run_state)).tolist()
        ]
        self.update()

    def pictures(self) -> list[QRectF]:
        """Each class's picture, in the grid that makes them largest. Its heading is above it."""
        count, gap, head = len(self.losses), self._theme.px(9), line_height(self._theme, "small")

        def size(columns: int) -> tuple[float, float]:
            rows = math.ceil(count / columns)
            width = (self.width() + gap) / columns - gap - 1
            return width, min((self.height() + gap) / rows - gap - head - 1, width * 1.2)

        most = max(1, min(count, int(self.width() / self._theme.px(64))))
        columns = max(range(1, most + 1), key=lambda n: min(size(n)[0] / 1.5, size(n)[1]))
        width, height = (max(int(side), 4) for side in size(columns))
        across, down = width + gap, height + gap + head
        places = (divmod(label, columns) for label in range(count))
        return [QRectF(x * across, y * down + head, width, height) for y, x in places]

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.losses:
            return
        boxes, model = self.pictures(), model_of(self._run_state)
        plane = self._picture.plane
        cells = int(min(max(boxes[0].width() / 4, 24), 64))
        xs, ys = np.linspace(*self._bounds[:2], cells), np.linspace(*self._bounds[2:], cells)
        prediction = predict_on(model, self._picture.slice, xs, ys)
        scores = prediction.scores.reshape(len(boxes), -1, cells)
        outputs = model.own_outputs(prediction).reshape(scores.shape)
        corner, cell = np.array([xs[0], ys[0]]), np.array([xs[1] - xs[0], ys[1] - ys[0]])
        theme, colours = self._theme, self._theme.colours
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for label, box in enumerate(boxes):
                self._paint_heading(painter, label, box)
                painter.save()
                painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
                draw_shading(painter, box, outputs[label], colours.classes[label], 0.36, theme)
                if plane:
                    crossings = march(np.array([-scores[label], scores[label]]))
                    places = corner + crossings[..., ::-1] * cell
                else:
                    curve = np.column_stack([xs, outputs[label, 0]])
                    places = np.stack([curve[:-1], curve[1:]], axis=1)
                painter.setPen(theme.pen(colours.ink, 1.6))
                draw_segments(painter, self._view(box).pixels(places).reshape(-1, 4))
                painter.restore()
            if is_vector(painter):
                self._paint_points(painter)
            else:
                key = (
                    self._run_state.scene.data,
                    self._bounds,
                    self._picture.slice.shown,
                    self.size(),
                    self.devicePixelRatioF(),
                )
                painter.drawPixmap(0, 0, self._points.get(key, self._points_pixmap))

    def _view(self, box: QRectF) -> Viewport:
        place = box.toRect()
        return Viewport(self._bounds, (place.x(), place.y(), place.width(), place.height()))

    def _paint_heading(self, painter: QPainter, label: int, box: QRectF) -> None:
        theme, line = self._theme, line_height(self._theme, "small")
        font, name = theme.font("small"), self._run_state.scene.data.classes[label]
        head = QRectF(box.left() + theme.px(14), box.top() - line, box.width() - theme.px(14), line)
        at = QPointF(box.left() + theme.px(6), head.center().y())
        draw_marker(painter, at, theme.px(4), label, theme)
        for title, prefix in ((f"{name} or not", "cost "), (name, "cost "), (name, "")):
            if theme.metrics("small").horizontalAdvance(f"{title} {prefix}0.000") <= head.width():
                break
        used = draw_text(
            painter, head, prefix + self.losses[label], font, theme.colours.muted, RIGHT
        )
        head.setRight(head.right() - used - theme.px(3))
        if head.width() >= min(theme.px(_SHORTEST_NAME), text_width(font, title)):
            draw_text(painter, head, title, font, theme.colours.ink)

    def _points_pixmap(self) -> QPixmap:
        pixmap = QPixmap(self.size() * self.devicePixelRatioF())
        pixmap.setDevicePixelRatio(self.devicePixelRatioF())
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_points(painter)
        return pixmap

    def _paint_points(self, painter: QPainter) -> None:
        """A class's own training points as its markers, and the rest as grey dots."""
        theme, data = self._theme, self._run_state.scene.data
        points = data.subset(Set.TRAINING)
        positions = self._picture.positions()[data.members(Set.TRAINING)]
        some = slice(None, None, len(points) // _MOST_POINTS + 1)
        for label, box in enumerate(self.pictures()):
            x, share = positions[some], points.targets[label, some]
            pixels = self._view(box).pixels(
                x if self._picture.plane else np.column_stack([x[:, 0], share])
            )
            radius = min(max(box.height() / 45, 1.9 * theme.scale), 4 * theme.scale)
            painter.save()
            painter.setClipRect(box, Qt.ClipOperation.IntersectClip)
            pen = theme.pen(theme.colours.faint)
            pen.setWidthF(radius * 1.3)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            draw_segments(painter, np.tile(pixels[share == 0], 2) + np.array([0, 0, 0.01, 0]))
            for pixel in pixels[share > 0]:
                draw_marker(painter, QPointF(*pixel), radius, label, theme)
            painter.restore()
            painter.setPen(theme.pen(theme.colours.line))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(box.translated(0.5, 0.5))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        inside = (k for k, box in enumerate(self.pictures()) if box.contains(event.position()))
        self._point_at(next(inside, None))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def _point_at(self, label: int | None) -> None:
        if label == self._pointed:
            return
        self._pointed = label
        if label is None:
            self._app.selection.point_at(None)
            return
        own = PointerTarget(
            lit=lambda run_state: np.flatnonzero(run_state.scene.data.points.labels == label)
        )
        self._app.selection.point_at(own)
        name, loss = self._run_state.scene.data.classes[label], self.losses[label]
        about = "There are no training points, so no cost." if loss == UNDEFINED else _LOSS
        self.setToolTip(tooltip(f"{name} against the rest: a logistic model of its own. {about}"))
