"""The boundary, curve or contours of a second model on the canvas."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from engine.base.arrays import Floats
from engine.models.learning import Model
from engine.scoring import DecisionRule
from engine.training.scene import Scene
from gui.canvas.contours import boundary, contour, curve, outline
from gui.canvas.paint_context import PaintContext
from gui.state.picture import Picture, value_range
from gui.style.theme import faded
from gui.style.ticks import ticks

_Corner = tuple[float, float]


def needs_contours(scene: Scene) -> bool:
    """A regression on two features has neither a boundary nor a curve."""
    return not scene.data.classes and Picture(scene.data).plane


def contour_levels(scene: Scene) -> list[tuple[float, str]]:
    """A few round values inside the targets' range, each with its text."""
    low, high = value_range(scene)
    margin = 0.1 * (high - low)
    return ticks(low + margin, high - margin, 4) or ticks(low, high, 10)[::4]


def lines_of(
    context: PaintContext, model: Model, rule: DecisionRule, levels: Sequence[float] = ()
) -> Floats:
    """(n, 4) pixel segments: a model's boundary under a rule, its curve, or its contours."""
    prediction = context.grid(model).prediction
    if context.scene.data.classes:
        cut = boundary(context, model, rule=rule)
        if context.picture.strip and len(prediction.outputs) == 2:
            return np.vstack([cut, curve(context, prediction.levels[1], model)])
        return cut
    heights = prediction.outputs[context.scene.data.output]
    contours = [contour(context, heights, level, model) for level in levels]
    return np.vstack([outline(context, model), *contours])


def draw_dashed(
    painter: QPainter,
    context: PaintContext,
    segments: Floats,
    colour: str,
    width: float,
    style: Qt.PenStyle,
) -> None:
    """On a pale underlay, so that the dashes show over any field and any other line."""
    theme = context.theme
    lines = _polylines(segments.tobytes())
    underlay = theme.pen(faded(theme.colours.card, 0.55), width + 2)
    for pen in (underlay, theme.pen(colour, width, style)):
        painter.setPen(pen)
        for line in lines:
            painter.drawPolyline(line)


@lru_cache(maxsize=4)
def _polylines(coordinates: bytes) -> list[QPolygonF]:
    """Cached, since a line is painted again whenever another model's grid is refined."""
    segments = np.frombuffer(coordinates).reshape(-1, 4)
    return [QPolygonF([QPointF(*corner) for corner in line]) for line in joined(segments)]


def joined(segments: Floats) -> Iterator[list[_Corner]]:
    """Segments that meet, as unbroken lines: dashes would start anew with every segment."""
    neighbours: dict[_Corner, list[_Corner]] = defaultdict(list)
    for x1, y1, x2, y2 in np.round(segments, 3).tolist():
        neighbours[x1, y1].append((x2, y2))
        neighbours[x2, y2].append((x1, y1))
    loose_ends_first = sorted(neighbours, key=lambda corner: len(neighbours[corner]) % 2 == 0)
    for start in loose_ends_first:
        while neighbours[start]:
            line = [start]
            while neighbours[line[-1]]:
                line.append(neighbours[line[-1]].pop())
                neighbours[line[-1]].remove(line[-2])
            yield line
