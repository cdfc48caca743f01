"""The cost over two weights as a picture: shading, contour lines and the minima."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from contourpy import ContourGenerator, LineType, contour_generator
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.work import Work
from engine.models.linear import Descent
from engine.models.linear.landscape import Place, contour_levels, valleys
from engine.training.snapshot import Bounds
from gui.charts.viewport import Viewport
from gui.style.images import around_nodes, image_of
from gui.style.painting import draw_segments
from gui.style.theme import Theme, faded

_LEVELS = 12
_MOST_MINIMA = 6
_DEEPEST_TINT = 0.42


@dataclass(frozen=True, eq=False)
class CostSurface:
    """depths (ys, xs) from 0 (high cost) to 1; lines (n, 2, 2) and minima (n, 2) in weights.

    `unpenalised` gives the contours of the cost without the penalty on these two weights.
    """

    bounds: Bounds
    depths: Floats
    lines: Floats
    minima: Floats
    unpenalised: ContourGenerator

    @classmethod
    def compute(
        cls,
        trainer: Descent,
        weights: Floats,
        places: tuple[Place, Place],
        bounds: Bounds,
        cells: int,
        most_minima: int = _MOST_MINIMA,
    ) -> Work["CostSurface"]:
        xs, ys = np.linspace(*bounds[:2], cells), np.linspace(*bounds[2:], cells)
        costs = yield from trainer.cost_grid(weights, *places, xs, ys, rough=True)
        levels = contour_levels(costs, _LEVELS)
        contours = contour_generator(xs, ys, costs, line_type=LineType.Separate)
        lines = contour_segments(contours, levels)
        yield
        losses = costs - trainer.penalties(xs, places[0][1])
        losses -= trainer.penalties(ys, places[1][1])[:, None]
        unpenalised = contour_generator(xs, ys, losses, line_type=LineType.Separate)
        steps = np.array([costs.min(), *levels, costs.max()])
        depths = np.interp(costs, steps, np.linspace(1, 0, len(steps)))
        rows, columns = valleys(costs, most_minima).T if most_minima else np.empty((2, 0), int)
        return cls(bounds, depths, lines, np.column_stack([xs[columns], ys[rows]]), unpenalised)

    def paint(self, painter: QPainter, mapping: Viewport, theme: Theme) -> None:
        left, right, bottom, top = self.bounds
        box = QRectF(mapping.pixel(left, top), mapping.pixel(right, bottom))
        draw_shading(painter, box, self.depths, theme.colours.focus, _DEEPEST_TINT, theme)
        painter.setPen(theme.pen(faded(theme.colours.ink, 0.28)))
        draw_segments(painter, mapping.pixels(self.lines).reshape(-1, 4))
        painter.setPen(theme.pen(theme.colours.ink, 1.6))
        arm = theme.px(4)
        for at in (mapping.pixel(*minimum) for minimum in self.minima):
            for way in (QPointF(arm, arm), QPointF(arm, -arm)):
                painter.drawLine(at - way, at + way)


def contour_segments(contours: ContourGenerator, levels: Iterable[float]) -> Floats:
    """(n, 2, 2) the ends of each piece."""
    lines = [np.asarray(line) for level in levels for line in contours.lines(level)]
    pieces = [np.stack([line[:-1], line[1:]], axis=1) for line in lines]
    return np.concatenate([np.empty((0, 2, 2)), *pieces])


def draw_shading(
    painter: QPainter, box: QRectF, shares: Floats, colour: str, strength: float, theme: Theme
) -> None:
    """A grid of shares from 0 to 1, bottom row first, whose outer nodes lie on the box's edges."""
    image = image_of(_tints(colour, strength, theme).take((shares * 255).astype(np.uint8)))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(around_nodes(box, *shares.shape), image)


@lru_cache(maxsize=32)
def _tints(colour: str, strength: float, theme: Theme) -> NDArray[np.uint32]:
    shares = np.linspace(0, strength, 256).tolist()
    return np.array([theme.tint(colour, share).rgb() for share in shares], dtype=np.uint32)
