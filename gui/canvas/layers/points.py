"""The points, with the misclassified ones ringed and on top."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QObject, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.arrays import Floats, Ints
from engine.data.points import Set
from gui.canvas.layers.layer import POINTS, Layer
from gui.canvas.legend import Entry
from gui.canvas.sight import Sight
from gui.canvas.stamps import draw_points, thinned
from gui.lab import Lab
from gui.look.markers import draw_marker, draw_ring
from gui.memo import Memo

_FEW = 400  # stamping so many is quicker than copying a picture of them
_CROWD = 20_000  # beyond this, points that others cover are not drawn
_MOST_RINGS = 600  # beyond this, while things move, nor are rings that others overlap
_DEEPEST_PILE = 2


class PointsLayer(Layer):
    z = POINTS
    shows_model = False

    def __init__(self, lab: Lab, parent: QObject) -> None:
        super().__init__(lab, parent)
        self._arranged: Memo[tuple[Ints, Floats]] = Memo()

    def paint(self, painter: QPainter, sight: Sight) -> None:
        which, pixels = self._arranged.get((sight.placed,), lambda: _arranged(sight))
        paint = partial(draw_points, sight=sight, which=which, pixels=pixels)
        if len(which) <= _FEW and sight.scene.data.points.soft is None:
            paint(painter)
        else:
            self.paint_cached(painter, sight, (sight.placed,), paint)
        if sight.model_hidden:
            return
        visible = sight.placed.visible
        wrong = visible[sight.moment.evaluation.wrong[visible]]
        if len(wrong) > _MOST_RINGS:
            wrong = thinned(sight, wrong, sight.placed.radius * (1 if sight.fine else 5))
        draw_points(painter, sight, wrong, ringed=True)

    def legend(self) -> list[Entry]:
        scene, theme = self.lab.document.scene, self.lab.theme
        radius = theme.px(4.6)
        grey = QColor(theme.colours.muted if scene.data.classes else theme.colours.classes[0])

        def marker(which: Set) -> Callable[[QPainter, QRectF], None]:
            return lambda p, box: draw_marker(p, box.center(), radius, 0, theme, which, grey)

        entries = [Entry("training", marker(Set.TRAINING), 0.7)]
        if scene.shares.validation or len(scene.data.subset(Set.VALIDATION)):
            entries.append(Entry("validation", marker(Set.VALIDATION), 0.7))
        if len(scene.data.subset(Set.TEST)) and scene.seal != "sealed":
            entries.append(Entry("test", marker(Set.TEST), 0.7))
        if scene.data.classes:
            small = radius * 0.68
            entries.append(
                Entry("misclassified", lambda p, b: draw_ring(p, b.center(), small, theme))
            )
        return entries


def _arranged(sight: Sight) -> tuple[Ints, Floats]:
    """The points to draw, in order, and their pixels."""
    visible, radius, pixels = sight.placed.visible, sight.placed.radius, sight.placed.pixels
    if len(visible) > _CROWD:
        # Shuffled, or in a table that is sorted by class the last would cover the rest.
        which = thinned(sight, np.random.default_rng(0).permutation(visible), radius * 1.5)
        return which, pixels[which]
    depth = _pile_depths(sight, visible)
    order = np.argsort(-depth, kind="stable")
    order = order[depth[order] <= _DEEPEST_PILE]
    return visible[order], pixels[visible[order]] + np.outer(depth[order], (1, -1)) * 0.6 * radius


def _pile_depths(sight: Sight, which: Ints) -> Ints:
    """Coincident points peep out from behind each other. Each class in a pile shows first."""
    x, y = sight.placed.pixels[which].T
    target = sight.scene.data.points.y[which]
    repeats = _ranks((x, y, target), np.zeros(len(which)))
    return _ranks((x, y), repeats)


def _ranks(group_keys: tuple[Floats, ...], by: Floats | Ints) -> Ints:
    """Each item's place, in the order of `by`, among those whose keys are all equal to its own."""
    order = np.lexsort((by, *group_keys))
    places = np.arange(len(order))
    opens = np.ones(len(order), dtype=np.bool_)
    opens[1:] = np.any([key[order][1:] != key[order][:-1] for key in group_keys], axis=0)
    ranks = np.empty(len(order), dtype=np.intp)
    ranks[order] = places - np.maximum.accumulate(np.where(opens, places, 0))
    return ranks
