"""A small picture of the points that would be imported, and its key."""

import math
from collections.abc import Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from engine.base.sentence import number
from engine.data.column_types import NUMBER
from engine.data.slices import Slice
from engine.training.scene import Scene
from gui.charts.chart import Chart
from gui.state.picture import Picture, fitted_bounds, shown, value_range
from gui.style.column_ticks import column_ticks
from gui.style.markers import draw_marker
from gui.style.painting import draw_text, line_height, tooltip
from gui.style.pixmap_cache import PixmapCache
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.summary import listed

_MOST_POINTS = 800
_KEY_COLUMNS = 2
_SHADES = 24


class PreviewScatter:
    """Shows a sample of the points. Like the canvas, it hides a sealed test set."""

    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self.chart, self.key = Chart(theme), _ScatterLegend(theme)
        self.chart.setToolTip(tooltip("The points as they will be imported."))
        self.chart.over = self._paint
        self._positions, self._values = np.empty((0, 2)), np.empty(0)
        self._ramp, self._markers = False, PixmapCache(theme.px(6))

    def show_scene(self, scene: Scene | None, options: Mapping[str, str]) -> None:
        """Of more than two features, it shows those that the view's `options` name."""
        self.chart.setVisible(scene is not None)
        self.key.show_scene(scene)
        if scene is None:
            return
        picture = Picture(scene.data, Slice.of(scene.data, options))
        visible = np.flatnonzero(shown(scene))
        sample = np.random.default_rng(0).choice(
            visible, min(len(visible), _MOST_POINTS), replace=False
        )
        self._positions, self._values = picture.positions()[sample], scene.data.points.y[sample]
        self._ramp = not scene.data.classes
        if self._ramp:
            low, high = value_range(scene)
            self._values = (self._values / 2 - low / 2) / (high / 2 - low / 2 or 1)
        self.chart.set_titles(*picture.titles)
        bounds, (across, up) = fitted_bounds(scene, options), picture.types
        x_ticks = None if across == NUMBER else column_ticks(across, *bounds[:2], 3)
        y_ticks = None if up == NUMBER else column_ticks(up, *bounds[2:], 5)
        self.chart.show_range(bounds, x_ticks, y_ticks)
        self.chart.redraw()

    def _paint(self, painter: QPainter) -> None:
        pixels = self.chart.mapping.pixels(self._positions)
        for (x, y), value in zip(pixels.tolist(), self._values.tolist(), strict=True):
            look = (0, round(value * _SHADES) / _SHADES) if self._ramp else (int(value), None)
            self._markers.draw(painter, QRectF(x, y, 0, 0), look, partial(self._mark, *look))

    def _mark(self, label: int, share: float | None, painter: QPainter, box: QRectF) -> None:
        theme = self._theme
        colour = None if share is None else theme.ramp(share)
        draw_marker(painter, box.center(), 3 * theme.scale, label, theme, colour=colour)


class _ScatterLegend(QWidget):
    """The classes with their counts, or the two ends of the colour ramp."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.entries: list[tuple[str, str]] = []
        self._ramp = False
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        expose(self, Role.StaticText)

    def in_words(self) -> str:
        return listed(f"{name}: {value}" for name, value in self.entries)

    def show_scene(self, scene: Scene | None) -> None:
        self.entries, self._ramp = [], scene is not None and not scene.data.classes
        if scene is not None and self._ramp:
            ends = zip(("lowest", "highest"), value_range(scene), strict=True)
            self.entries = [(word, number(value)) for word, value in ends]
        elif scene is not None:
            data = scene.data
            counts = np.bincount(data.points.labels[shown(scene)], minlength=len(data.classes))
            self.entries = [
                (n, f"{count:,}") for n, count in zip(data.classes, counts, strict=True)
            ]
        rows = math.ceil(len(self.entries) / _KEY_COLUMNS)
        self.setFixedHeight(round(rows * line_height(self._theme, "small")))
        self.setToolTip(tooltip("\n".join(f"{name}: {value}" for name, value in self.entries)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, font = self._theme, self._theme.font("small")
        width, height = self.width() / _KEY_COLUMNS, line_height(theme, "small")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, (name, value) in enumerate(self.entries):
                row, column = divmod(index, _KEY_COLUMNS)
                box = QRectF(column * width, row * height, width - theme.px(6), height)
                label, colour = (0, theme.ramp(index)) if self._ramp else (index, None)
                at = QPointF(box.left() + theme.px(7), box.center().y())
                draw_marker(painter, at, 4 * theme.scale, label, theme, colour=colour)
                box.adjust(theme.px(17), 0, 0, 0)
                room = theme.metrics("small").horizontalAdvance(value) + theme.px(6)
                used = draw_text(
                    painter, box.adjusted(0, 0, -room, 0), name, font, theme.colours.ink
                )
                box.adjust(used + theme.px(5), 0, 0, 0)
                draw_text(painter, box, value, font, theme.colours.muted)
