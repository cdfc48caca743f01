"""Paints one member in any viewport: its leaves as rectangles, or as a curve of steps."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats
from engine.models.ensembles.boosting import Boosted
from engine.training.run import RunState
from gui.canvas.layers.field import RAMP_TINT
from gui.charts.viewport import Viewport
from gui.models.ensembles.common import model_of, trainer_of
from gui.state.picture import value_range
from gui.style.painting import draw_segments, segments_along
from gui.style.theme import Theme

_SHADES = 16


@lru_cache(maxsize=2048)
def _tint(theme: Theme, colour: str, strength: float) -> QColor:
    return theme.tint(colour, strength)


class MemberRegions:
    """The leaves of one tree that a viewport shows. `boxes` are their left, top, right, bottom."""

    def __init__(self, run_state: RunState, index: int, viewport: Viewport, theme: Theme) -> None:
        self._scene, self._viewport, self._theme = run_state.scene, viewport, theme
        self._model = model = model_of(run_state)
        tree = model.tree(index)
        leaves, low, high = tree.boxes(len(run_state.scene.data.features))
        boxes, owners = viewport.regions(low, high)
        # A leaf that covers no pixel's centre is left out, so a huge tree is quick to paint.
        seen = (np.rint(boxes[:, :2]) < np.rint(boxes[:, 2:])).all(axis=1)
        self.leaves, self.boxes = leaves[owners[seen]], boxes[seen]
        self._values = tree.value[self.leaves]
        self._score = index % model.members.per_step
        if isinstance(model, Boosted):  # the tree as it was fitted, before the rate shrank it
            self._values = (
                self._values[:, self._score :][:, :1] / trainer_of(run_state).settings.rate
            )

    @property
    def values(self) -> Floats:
        """(l,) for a tree that answers with a number."""
        return self._values[:, 0]

    @property
    def is_curve(self) -> bool:
        return not self._scene.data.classes and len(self._scene.data.axes) == 1

    @property
    def sign_colours(self) -> tuple[str, str]:
        """For a boosted tree's negative and positive values."""
        colours, classes = self._theme.colours, self._model.classes
        if not classes:
            return colours.ramp[0], colours.ramp[-1]
        if classes == 2:
            return colours.classes[0], colours.classes[1]
        return colours.faint, colours.classes[self._score]

    def paint(self, painter: QPainter, small: bool = False) -> None:
        """A boosted tree's curve is drawn about a dashed line at the mean."""
        if not self.is_curve:
            self.fill(painter, 0.55) if small else self.fill(painter)
            return
        theme, rect, zero = self._theme, self._viewport.rect, 0.0
        if isinstance(self._model, Boosted):
            zero = float(self._model.start[0])
            y = self._viewport.pixel(0, zero).y()
            painter.setPen(theme.pen(theme.colours.faint, 1, Qt.PenStyle.DashLine))
            draw_segments(painter, np.array([[rect.left(), y, rect.right(), y]]))
        self.draw_steps(painter, zero + self.values, 1.3 if small else 2.6)

    def fill(self, painter: QPainter, strength: float = 0.32) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for (left, top, right, bottom), colour in zip(
            np.rint(self.boxes).tolist(), self._colours(strength), strict=True
        ):
            painter.fillRect(QRectF(left, top, right - left, bottom - top), colour)
        painter.restore()

    def cuts(self) -> Floats:
        """(n, 4) the leaves' left and top edges that are not the picture's."""
        (left, top, _, _), (x, y) = self.boxes.T, self._viewport.box[:2]
        return np.vstack(
            [self.boxes[left > x][:, [0, 1, 0, 3]], self.boxes[top > y][:, [0, 1, 2, 1]]]
        )

    def draw_steps(self, painter: QPainter, heights: Floats, width: float) -> None:
        """Over one feature: each leaf at its height, in the viewport's units."""
        order = self.boxes[:, 0].argsort()
        y = self._viewport.pixels(np.column_stack([heights, heights]))[order, 1]
        corners = np.column_stack([self.boxes[order][:, ::2].ravel(), y.repeat(2)])
        pen = self._theme.pen(self._theme.colours.focus, width)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(pen)
        draw_segments(painter, segments_along(corners))

    def _colours(self, strength: float) -> list[QColor]:
        theme, values = self._theme, self._values
        if isinstance(self._model, Boosted):
            sizes = np.sqrt(np.abs(self.values) / (np.abs(self.values).max(initial=0) or 1))
            names = [self.sign_colours[positive] for positive in (self.values > 0).tolist()]
        elif self._model.classes:
            sizes = values.max(axis=1, initial=0) / values.sum(axis=1)
            names = [theme.colours.classes[label] for label in values.argmax(axis=1)]
        else:
            low, high = value_range(self._scene)
            shares = ((self.values - low) / (high - low)).tolist()
            return [theme.tint(theme.ramp(share), RAMP_TINT) for share in shares]
        shades = (np.rint(sizes * _SHADES) / _SHADES * strength).tolist()
        return [_tint(theme, *each) for each in zip(names, shades, strict=True)]
