"""A tree's cuts on the canvas. The newest is animated from one end to the other."""

from dataclasses import dataclass
from functools import lru_cache
from time import perf_counter

import numpy as np
from PySide6.QtCore import QLineF, QObject, QTimer
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.models.tree import Node, Tree, TreeFrame
from gui.canvas.layers.boundary import BOUNDARY_WIDTH
from gui.canvas.layers.layer import BOUNDARY, Layer
from gui.canvas.paint_context import PaintContext
from gui.charts.viewport import Viewport
from gui.models.tree.leaves import FEW_LEAVES
from gui.models.tree.node_texts import frame_of
from gui.state.app_state import AppState
from gui.style.painting import draw_segments

_DRAWING_TIME = 0.35  # seconds
_THINNEST_FROM = 6  # the depth from which all cuts have the same width


def cut_lines(node: Node, feature: int, threshold: float, viewport: Viewport) -> list[QLineF]:
    """The visible parts of a cut through a node's box."""
    return [QLineF(*line) for line in _lines([node], [(feature, threshold)], viewport)[0]]


def _lines(
    nodes: list[Node], tests: list[tuple[int, float]], viewport: Viewport
) -> tuple[Floats, list[int]]:
    """(n, 4) pixel segments of the cuts that are in sight, and which those are."""
    assert viewport.slice is not None
    boxes, owners = viewport.regions([node.low for node in nodes], [node.high for node in nodes])
    features, thresholds = np.array(tests).reshape(-1, 2)[owners].T
    axis, thresholds, parts = viewport.slice.edges(features.astype(np.intp), thresholds)
    boxes, rows = boxes[parts], np.arange(len(parts))
    at = viewport.pixels(np.column_stack([thresholds, thresholds]))[rows, axis]
    seen = (boxes[rows, axis] < at) & (at < boxes[rows, axis + 2])
    boxes[rows, axis] = boxes[rows, axis + 2] = at
    return boxes[seen], owners[parts][seen].tolist()


@dataclass(frozen=True, eq=False)
class VisibleCuts:
    """The forks whose cuts are in sight, and those as (n, 4) segments from the top or the left."""

    nodes: list[Node]
    lines: Floats


@lru_cache(maxsize=1)
def cuts_of(tree: Tree, viewport: Viewport) -> VisibleCuts:
    forks = [node for node in tree.nodes if not node.is_leaf]
    tests = [(node.feature or 0, node.threshold or 0.0) for node in forks]
    lines, seen = _lines(forks, tests, viewport)
    return VisibleCuts([forks[index] for index in seen], lines)


class CutsLayer(Layer):
    z = BOUNDARY - 1

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._seen = app.document.run_state
        self._began = 0.0
        self._timer = QTimer(self, interval=16)
        self._timer.timeout.connect(self._tick)
        app.document.changed.connect(self._notice_step)

    def settle(self) -> None:
        self._timer.stop()

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        frame = frame_of(context.run_state)
        cuts = cuts_of(frame.model, context.viewport)
        drawing = frame.node if self._timer.isActive() else None

        def paint(painter: QPainter) -> None:
            alike: dict[tuple[int, bool], list[int]] = {}
            for index, node in enumerate(cuts.nodes):
                if node.id != drawing:
                    look = min(node.depth, _THINNEST_FROM), node.by_hand
                    alike.setdefault(look, []).append(index)
            for some in alike.values():
                _stroke(painter, context, cuts.nodes[some[0]], cuts.lines[some])

        if frame.model.leaves <= FEW_LEAVES:
            paint(painter)
        else:
            self.paint_cached(painter, context, (frame, drawing, context.picture.plane), paint)
        for index, node in enumerate(cuts.nodes if drawing is not None else ()):
            if node.id == drawing:
                share = 1 - (1 - min((perf_counter() - self._began) / _DRAWING_TIME, 1)) ** 2
                start, end = cuts.lines[index].reshape(2, 2)
                _stroke(
                    painter, context, node, np.array([[*start, *start + share * (end - start)]])
                )

    def _notice_step(self) -> None:
        seen, now = self._seen, self.app.document.run_state
        self._seen = now
        if now.frame is seen.frame:
            return
        stepped = now.run is seen.run and now.frame.step == seen.frame.step + 1
        if stepped and isinstance(now.frame, TreeFrame) and not now.frame.pruned:
            self._began = perf_counter()
            self._timer.start()
        else:
            self._timer.stop()

    def _tick(self) -> None:
        if perf_counter() - self._began >= _DRAWING_TIME:
            self._timer.stop()
        self.changed.emit()


def _stroke(painter: QPainter, context: PaintContext, node: Node, lines: Floats) -> None:
    """Draw lines with the pen for this node's depth and origin."""
    colours = context.theme.colours
    # With one feature the prediction is drawn as a step curve, so the cuts are fainter.
    colour = colours.ink if context.picture.plane else colours.faint
    width = max(BOUNDARY_WIDTH - 0.3 * node.depth, 1) if context.picture.plane else 1
    painter.setPen(context.theme.pen(colours.focus if node.by_hand else colour, width))
    draw_segments(painter, lines)
