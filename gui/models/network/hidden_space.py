"""The Hidden space panel: the points and a grid, as the last hidden layer sees them."""

from functools import partial

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from engine.base.arrays import Floats
from engine.base.settings import Number, Setting
from engine.models.network.hidden_space import HiddenSpace
from engine.models.network.narration import linear_name
from engine.models.network.settings import MAX_NEURONS
from engine.training.run import RunState
from gui.canvas.contours import lines_between
from gui.canvas.layers.field import field_colours
from gui.canvas.marks import draw_pointed_ring
from gui.canvas.paint_context import PaintContext, PointLayout
from gui.canvas.stamps import draw_points
from gui.charts.viewport import Viewport
from gui.models.network.common import network_of
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.picture import padded, shown
from gui.state.selection import PointerTarget
from gui.style.images import around_nodes, image_of
from gui.style.painting import draw_segments
from gui.style.theme import faded
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import column, row
from gui.widgets.menus import MenuButton, add_choices
from gui.widgets.sentence_label import SentenceLabel

ACROSS, UP = (
    Setting(
        f"hidden-space.{name.lower()}",
        0,
        name,
        Number(0, MAX_NEURONS, (), whole=True),
        "A neuron of the last hidden layer, or the mix of all that matters most to the output.",
    )
    for name in ("Across", "Up")
)
_LINES, _SAMPLES, _CELLS, _MOST_POINTS = 13, 48, 72, 2000


class HiddenSpacePanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.picture = SpacePicture(app)
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        self.menus = [
            MenuButton(app.theme, each.help, partial(self._fill, each), each.label)
            for each in (ACROSS, UP)
        ]
        self._names: dict[str, str] = {}
        self._chosen = [0, 0]
        parts = (row(*self.menus, None), self.picture, self.note)
        self.setLayout(column(*parts, spacing=app.theme.px(3)))

    def refresh(self, run_state: RunState) -> None:
        own = network_of(run_state).architecture
        count = own.sizes[-2]
        self._names = {
            str(i + 1): self.app.theme.notation.text(own.neuron_name((own.depth, i)))
            for i in range(count)
        }
        across, up = (min(self.app.document.option(each), count) for each in (ACROSS, UP))
        mixed = count > 2 and not (across or up)
        across = across or (2 if up == 1 and count > 1 else 1)
        up = up if up not in (0, across) else 2 if across == 1 else 1
        self._chosen = [0, 0] if mixed else [across, up]
        self._names = ({"0": "all"} if count > 2 else {}) | self._names
        for menu, setting, chosen in zip(self.menus, (ACROSS, UP), self._chosen, strict=True):
            menu.show_text(f"{setting.label}: {self._names.get(str(chosen), '')}")
            menu.setVisible(count > 2)
        self.picture.show_space(run_state, None if mixed else (across - 1, up - 1))
        if not own.depth:
            words = f"No hidden layer bends the grid: this is {linear_name(own)}."
        elif count <= 2:
            axes = " across, ".join(self._names.values()) + (" up" if count == 2 else " across")
            words = f"{axes}. Here the output is linear."
        elif not mixed:
            words = "Two neurons. The colours hold the others at their means."
        elif own.classes > 3:
            words = f"The {count} neurons, seen flat. The colours are only a slice."
        else:
            words = f"The {count} neurons, seen along the output’s weights."
        self.note.show_sentence((words,))

    def _fill(self, setting: Setting, menu: QMenu) -> None:
        present = str(self._chosen[setting is UP])
        add_choices(menu, self._names, present, partial(self._choose, setting))

    def _choose(self, setting: Setting, value: str) -> None:
        other, kept = (ACROSS, self._chosen[0]) if setting is UP else (UP, self._chosen[1])
        self.app.document.set_option(other.name, 0 if int(value) in (0, kept) else kept)
        self.app.document.set_option(setting.name, int(value))


class SpacePicture(QWidget):
    def __init__(self, app: AppState) -> None:
        super().__init__()
        self._app, self._theme = app, app.theme
        self._context: PaintContext | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumHeight(self._theme.px(50))
        self.setMouseTracking(True)
        self.show_space(app.document.run_state, None)
        app.selection.pointed_changed.connect(self.update)
        expose(self, Role.Chart)
        self.setAccessibleName("The points in the last hidden layer")

    def show_space(self, run_state: RunState, neurons: tuple[int, int] | None) -> None:
        self._run_state, scene = run_state, run_state.scene
        seen = np.flatnonzero(shown(scene))
        self._which = seen[:: 1 + len(seen) // _MOST_POINTS]
        x = scene.data.points.x[self._which]
        self.space = HiddenSpace.of(network_of(run_state), x, neurons)
        self.positions = self.space.positions(x)
        lines = self._grid_lines()
        self._grid = self.space.positions(lines.reshape(-1, x.shape[1])).reshape(len(lines), -1, 2)
        self.update()

    def _grid_lines(self) -> Floats:
        """(lines, samples, features) straight lines over the canvas."""
        left, right, bottom, top = self._app.document.bounds
        picture = self._app.document.picture
        if not picture.plane:
            return picture.features_at(np.linspace(left, right, 4 * _SAMPLES).reshape(1, -1, 1))
        level = np.stack(np.meshgrid(np.linspace(0, 1, _SAMPLES), np.linspace(0, 1, _LINES)), -1)
        shares = np.vstack([level, level[..., ::-1]])
        return picture.features_at(shares * (right - left, top - bottom) + (left, bottom))

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scene = self._theme, self._run_state.scene
        spread = np.vstack([self.positions, self._grid.reshape(-1, 2)])
        bounds = (*padded(spread[:, 0], 0.05), *padded(spread[:, 1], 0.05))
        viewport = Viewport(bounds, (1, 1, self.width() - 2, self.height() - 2))
        pixels = np.zeros((len(scene.data.points), 2))
        pixels[self._which] = viewport.pixels(self.positions)
        radius = round(2 * min(max(min(self.width(), self.height()) / 70, 3), theme.px(6))) / 2
        placed = PointLayout(pixels, shown(scene), self._which, radius)
        ratio = self.devicePixelRatioF()
        self._context = context = PaintContext(
            self._run_state, viewport, theme, placed, True, False, ratio
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(viewport.rect)
            boundary = self._paint_field(painter, context)
            lines = viewport.pixels(self._grid)
            painter.setPen(theme.pen(faded(theme.colours.muted, 0.45), 1 / theme.scale))
            draw_segments(painter, np.dstack([lines[:, :-1], lines[:, 1:]]).reshape(-1, 4))
            painter.setPen(theme.pen(theme.colours.ink, 2))
            draw_segments(painter, boundary)
            self._paint_points(painter, context)

    def _paint_field(self, painter: QPainter, context: PaintContext) -> Floats:
        """Returns the (n, 4) segments of the boundary."""
        (left, right, bottom, top), rect = context.viewport.bounds, context.viewport.rect
        axes = np.meshgrid(np.linspace(left, right, _CELLS), np.linspace(bottom, top, _CELLS))
        prediction = self.space.predict(np.stack(axes, axis=-1).reshape(-1, 2))
        image = image_of(field_colours(prediction, context).reshape(_CELLS, -1))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(around_nodes(rect, _CELLS, _CELLS), image)
        if not context.scene.data.classes:
            return np.empty((0, 4))
        leanings = context.scene.rule.leanings(prediction)
        return lines_between(context, leanings.reshape(-1, _CELLS, _CELLS))

    def _paint_points(self, painter: QPainter, context: PaintContext) -> None:
        selection, theme, which = self._app.selection, self._theme, self._which
        current = self._run_state.scene is self._app.document.scene
        if current and (lit := selection.lit(self._run_state)) is not None:
            draw_points(painter, context, which)
            painter.fillRect(QRectF(self.rect()), faded(theme.colours.card, 0.66))
            which = which[np.isin(which, lit)]
        wrong = self._run_state.evaluation.wrong[which]
        draw_points(painter, context, which[~wrong])
        draw_points(painter, context, which[wrong], ringed=True)
        if (point := selection.pointed.point) is not None and point in self._which:
            draw_pointed_ring(painter, context, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._context and self._context.scene is self._app.document.scene:
            point = self._context.point_at(event.position())
            if point != self._app.selection.pointed.point:
                self._app.selection.point_at(PointerTarget(point))

    def leaveEvent(self, event: object) -> None:
        self._app.selection.point_at(None)
