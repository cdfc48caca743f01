"""The overlay of the fits under several losses at once, which follow every edit."""

from functools import partial

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter, QPen

from engine.base.sentence import number
from engine.base.settings import Setting, Switch
from engine.models.linear import LOSSES, LinearModel
from engine.models.linear.loss_comparison import fit_under, shared_width
from engine.training.scene import Scene
from gui.canvas.layers.layer import Layer
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.models.linear.curve_labels import LabelledCurve, draw_labels
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.theme import Theme
from gui.topics.regression.curve_painting import stroke_curve

Fits = dict[str, LinearModel]

LOSS_FITS = "loss-fits"
# Whether each is drawn at first, its colour among the classes', and its dashes in pen widths.
_STYLES: dict[str, tuple[bool, int, tuple[float, ...]]] = {
    "squared": (True, 5, (9, 2)),
    "absolute": (True, 3, (1, 1.5)),
    "high-order": (False, 8, (9, 2, 3, 2)),
    "huber": (True, 2, (4, 3)),
    "saturated-squared": (True, 1, (6, 2, 1, 2)),
    "saturated-absolute": (True, 6, (5, 2, 1, 2, 1, 2)),
    "thresholded": (False, 4, (2, 4)),
    "thresholded-binary": (False, 7, (1, 1.5, 1, 5)),
}
CHOSEN = {
    name: Setting(
        f"{LOSS_FITS}.{name}",
        _STYLES[name][0],
        f"Compare: {psi.label}",
        Switch(),
        f"Draw the fit under ψ = {psi.formula} on the canvas.",
    )
    for name, psi in LOSSES.items()
}
_SAMPLES = 200
_BLOCKING_TIME = 0.002  # seconds that a frame may wait for a fit
_SQUARED_BLOCKING_TIME = 0.02  # the quickest fit, and the one that should keep up with the pointer


class LossFitsLayer(Layer):
    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self.fits: Fits = {}
        self._asked: dict[str, Scene] = {}
        # A job each, so that a quick fit never waits for a slow one.
        self._jobs = {name: Job(self) for name in LOSSES}

    @staticmethod
    def suits(scene: Scene) -> bool:
        return not scene.data.classes and len(scene.data.axes) == 1

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        chosen = self._chosen()
        for name in chosen:
            self._catch_up(name)
        fits = {name: self.fits[name] for name in chosen if name in self.fits}
        key = tuple(fits.values())
        self.paint_cached(painter, context, key, lambda own: _paint_fits(own, context, fits))

    def legend(self) -> list[LegendEntry]:
        theme, text = self.app.theme, "finished fits"
        if any("loss_width" in LOSSES[name].uses for name in self._chosen()):
            text += f", b = {number(shared_width(self.app.document.scene.spec))}"
        return [line_entry(text, theme, theme.colours.muted, 2, Qt.PenStyle.DotLine)]

    def settle(self) -> None:
        for name in self._chosen():
            self._jobs[name].wait()
            self._catch_up(name)
            self._jobs[name].wait()

    def retire(self) -> None:
        for job in self._jobs.values():
            job.cancel()
        self.fits, self._asked = {}, {}

    def _chosen(self) -> list[str]:
        return [name for name, switch in CHOSEN.items() if self.app.document.option(switch)]

    def _catch_up(self, name: str) -> None:
        document, job = self.app.document, self._jobs[name]
        scene = document.scene
        if (earlier := self._asked.get(name)) is not None:
            if scene is earlier or scene.trains_like(earlier):
                return
            # A running fit is not restarted, or a slow one would never finish during a drag.
            if job.busy and document.in_gesture:
                return
            if (scene.recipe, scene.data.features) != (earlier.recipe, earlier.data.features):
                self.fits.pop(name, None)
        self._asked[name] = scene
        at_once = _SQUARED_BLOCKING_TIME if name == "squared" else _BLOCKING_TIME
        job.start(fit_under(scene.spec, [name]), partial(self._show, name), at_once)

    def _show(self, name: str, found: Fits) -> None:
        self.fits.pop(name, None)
        self.fits |= found
        self.changed.emit()


def _pen(name: str, theme: Theme) -> QPen:
    _, colour, dashes = _STYLES[name]
    pen = theme.pen(theme.colours.classes[colour], 2.4)
    pen.setDashPattern(dashes)
    return pen


def _paint_fits(painter: QPainter, context: PaintContext, fits: Fits) -> None:
    xs, curves = np.linspace(*context.viewport.bounds[:2], _SAMPLES), []
    for name, model in fits.items():
        heights, pen = (
            model.predict(context.picture.features_at(xs[:, np.newaxis])).outputs[
                context.scene.data.output
            ],
            _pen(name, context.theme),
        )
        stroke_curve(painter, context, xs, heights, pen)
        pixels = context.viewport.pixels(np.column_stack([xs, heights]))
        curves.append(LabelledCurve(LOSSES[name].label, pixels, pen))
    draw_labels(painter, context, curves)
