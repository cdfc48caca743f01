"""The points, with areas that show how often each was drawn, its weight, or its residual."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QObject, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from engine.base.arrays import Floats, Ints, Mask
from engine.base.work import complete
from engine.data.points import Set
from engine.models.ensembles.boosting import Boosted
from engine.models.ensembles.family import ADABOOST, FOREST
from engine.models.ensembles.trainers import AdaBoostTrainer, BoostingTrainer, ForestTrainer
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.canvas.layers.points import PointsLayer
from gui.canvas.legend import LegendEntry
from gui.canvas.paint_context import MODEL_HIDDEN, PaintContext
from gui.canvas.stamps import draw_points
from gui.canvas.view import CanvasView
from gui.models.ensembles.common import SIZED, alone, model_of, slow_enough, trainer_of
from gui.state.app_state import AppState
from gui.style.markers import draw_marker, draw_ring
from gui.style.painting import CENTRE, draw_text
from gui.widgets.memo import Memo

_MOST_POINTS = 3000  # beyond this the markers are too small and too crowded to compare
_AREAS = np.array([0.3, 0.55, 1, 2, 3, 4.5, 7, 10])  # each needs an atlas, so there are few
_LEFT_OUT = 0.22  # opacity


def _has_sizes(scene: Scene) -> bool:
    """Over one feature, a regression's residuals are lines."""
    if len(scene.data.points) > _MOST_POINTS:
        return False
    if scene.family is FOREST:
        return bool(scene.value("bootstrap"))
    return bool(scene.data.classes) or len(scene.data.axes) > 1


def _areas(run_state: RunState, index: int | None) -> Floats | None:
    """(m,) for the training points, 1 being the usual: what a tree saw, or the next will see."""
    trainer, model = trainer_of(run_state), model_of(run_state)
    step = model.step if index is None else index // model.members.per_step
    if isinstance(trainer, ForestTrainer):
        return None if index is None else trainer.draws(index).astype(float)
    if not model.step:
        return None
    if isinstance(trainer, AdaBoostTrainer):
        return trainer.weights(step) * len(trainer.points)
    assert isinstance(trainer, BoostingTrainer)
    first, now = (np.abs(complete(trainer.residuals(each))).sum(axis=0) for each in (0, step))
    return np.asarray(now / (first.mean() or 1))


class WeightedPointsLayer(PointsLayer):
    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self._areas: Memo[Floats | None] = Memo()
        app.player.state_changed.connect(self.changed)

    def areas(self, run_state: RunState) -> Floats | None:
        """A finished forest shows no sample, unless one of its trees is shown alone."""
        if run_state.provisional or not self._shown(run_state.scene):
            return None
        model = model_of(run_state)
        index = alone(self.app, model)
        growing = model.step and not run_state.finished and slow_enough(self.app)
        if index is None and run_state.scene.family is FOREST and growing:
            index = model.step - 1
        return self._areas.get((model, index), lambda: _areas(run_state, index))

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        scene, placed, own = context.scene, context.placed, self.areas(context.run_state)
        if own is None:
            super().paint(painter, context)
            return
        areas = np.ones(len(scene.data.points))
        areas[scene.data.members(Set.TRAINING)] = own
        which, wrong, counted = placed.visible, self._wrong(context), scene.family is FOREST
        levels = np.searchsorted(np.sqrt(_AREAS[1:] * _AREAS[:-1]), areas[which])
        if counted:
            out = areas[which] == 0
            painter.setOpacity(_LEFT_OUT)
            draw_points(painter, context, which[out & ~wrong[which]], fade=True)
            painter.setOpacity(2 * _LEFT_OUT)
            draw_points(painter, context, which[out & wrong[which]], ringed=True, fade=True)
            painter.setOpacity(1)
            which, levels = which[~out], levels[~out]
        for level in np.unique(levels)[::-1]:  # the small ones on top
            some, radius = which[levels == level], placed.radius * float(np.sqrt(_AREAS[level]))
            sized = replace(context, placed=replace(placed, radius=radius))
            draw_points(painter, sized, some, fade=True)
            for x, y in placed.pixels[some[wrong[some]]].tolist():  # a large marker's ring is close
                draw_ring(painter, QPointF(x, y), max(0.72 * radius, placed.radius), context.theme)
        if counted and (scene.data.classes or not context.picture.plane):
            _number(painter, context, which, placed.radius * np.sqrt(_AREAS[levels]), areas)

    def legend(self) -> list[LegendEntry]:
        scene, theme = self.app.document.scene, self.app.theme

        def entry(text: str, radius: float, opacity: float = 1) -> LegendEntry:
            def swatch(painter: QPainter, box: QRectF) -> None:
                grey = QColor(
                    theme.colours.muted if scene.data.classes else theme.colours.classes[0]
                )
                painter.setOpacity(opacity)
                draw_marker(painter, box.center(), theme.px(radius), 0, theme, colour=grey)
                painter.setOpacity(1)

            return LegendEntry(text, swatch, 0.85)

        entries = super().legend()
        if not self._shown(scene):
            return entries
        if scene.family is FOREST:
            return [*entries, entry("drawn again", 7), entry("left out", 4.6, _LEFT_OUT)]
        return [
            *entries,
            entry("more weight" if scene.family is ADABOOST else "larger residual", 7),
        ]

    def _shown(self, scene: Scene) -> bool:
        option, canvas = self.app.document.option, self.parent()
        if isinstance(canvas, CanvasView) and not canvas.framed:  # such as a tile of the wall
            return False
        return option(SIZED) and not option(MODEL_HIDDEN) and _has_sizes(scene)

    def _wrong(self, context: PaintContext) -> Mask:
        """By the member that is shown alone, if it picks classes; else by the ensemble."""
        model, points = model_of(context.run_state), context.scene.data.points
        index = alone(self.app, model)
        if index is None or not points.classes or isinstance(model, Boosted):
            return context.run_state.evaluation.wrong
        return np.asarray(model.tree(index).answers(points.x)[0].argmax(axis=0) != points.labels)


def _number(
    painter: QPainter, context: PaintContext, which: Ints, radii: Floats, draws: Floats
) -> None:
    """Write the draws on those of the markers that have room, and that no other covers."""
    theme, points, pixels = context.theme, context.scene.data.points, context.placed.pixels[which]
    font, side = theme.font("small", True), theme.px(20)
    roomy = (radii >= 0.55 * font.pixelSize()) & (context.placed.fades(which) == 0)
    inks = [theme.ink_on(colour) for colour in theme.colours.classes[: points.classes or 1]]
    for index in np.flatnonzero(roomy & (draws[which] > 1)):
        (x, y), point = pixels[index], which[index]
        gaps = np.abs(pixels - (x, y)).max(axis=1) - radii
        if np.count_nonzero(gaps < 0.7 * font.pixelSize()) == 1:
            box = QRectF(x - side / 2, y - side / 2, side, side)
            ink = inks[points.labels[point] if points.classes else 0]
            draw_text(painter, box, f"{draws[point]:.0f}", font, ink, CENTRE)
