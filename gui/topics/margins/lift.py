"""The Lift panel: the points raised over the canvas, and the plane whose cut is the boundary."""

from dataclasses import replace

import numpy as np

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, percent
from engine.base.settings import Choice, Setting
from engine.base.work import Work
from engine.data.dataset import Dataset
from engine.data.points import MAX_CLASSES
from engine.scoring.decision import EVEN
from engine.studies.lift import cutting_plane, has_units, to_model, to_squares
from engine.training.run import RunState
from engine.training.snapshot import Bounds
from gui.canvas.paint_context import MODEL_HIDDEN
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.state.picture import shown
from gui.topics.margins.lift_picture import RISE, LiftPicture
from gui.topics.margins.lift_shapes import LiftShapes, grid_places
from gui.topics.margins.points import sample
from gui.widgets.basics import column, row
from gui.widgets.segmented import Segmented
from gui.widgets.sentence_label import SentenceLabel
from gui.widgets.slider import Slider, SliderReading

_HEIGHTS = {"squares": "x₁² + x₂²", "score": "Score", "probability": "Probability"}
_HELPS = {
    "squares": "Raise each point to x₁² + x₂², whatever the model. A plane then cuts out a circle.",
    "score": "Raise each point to the model's score. The plane at zero cuts out the boundary.",
    "probability": "Raise each point to the model's probability: for a linear score, the sigmoid.",
}
HEIGHT = Setting("lift.height", "score", "Height", Choice(_HEIGHTS), "What the points rise to.")
CLASS = Setting(
    "lift.class",
    "0",
    "Class that is lifted",
    Choice({str(label): str(label) for label in range(MAX_CLASSES)}),
    "With more than two classes, the one that is shown against the rest.",
)
_RISE_STOPS = 50
_WAIT = 0.015  # seconds that a refresh may take before the rest is done in the background


class LiftPanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.heights = Segmented(theme, _HEIGHTS, _HELPS)
        self.heights.chosen.connect(self._choose)
        self.rise = Slider(theme, self._reading)
        self.rise.setRange(0, _RISE_STOPS)
        self.rise.setAccessibleName(RISE.label)
        self.rise.setToolTip(RISE.help)
        self.rise.setMaximumWidth(theme.px(160))
        self.rise.valueChanged.connect(self._slide)
        self.picture = LiftPicture(app)
        self.note = SentenceLabel(theme, 2, "small", muted=True)
        parts = (row(self.heights, None, self.rise), self.picture, self.note)
        self.setLayout(column(*parts, spacing=theme.px(2)))
        self._job = Job(self)
        self._seen: tuple[object, ...] = ()
        self._plane: tuple[Dataset, int, Floats | None] | None = None

    def options(self) -> list[Setting]:
        classes = self.app.document.scene.data.classes
        named = replace(CLASS, domain=Choice({str(k): name for k, name in enumerate(classes)}))
        return [named] if len(classes) > 2 else []

    def refresh(self, run_state: RunState) -> None:
        document, classes = self.app.document, len(run_state.scene.data.classes)
        height, hidden = document.option(HEIGHT), document.option(MODEL_HIDDEN)
        probable = run_state.evaluation.prediction.probable
        if classes and hidden:
            height = "squares"
        elif not classes or (height == "probability" and not probable):
            height = "score"
        label = 1 if classes == 2 else min(int(document.option(CLASS)), max(classes - 1, 0))
        self.heights.setVisible(bool(classes))
        self.heights.buttons["probability"].setVisible(probable and not hidden)
        self.heights.buttons["score"].setVisible(not hidden)
        self.heights.show_value(height)
        self.rise.blockSignals(True)
        self.rise.setValue(round(document.option(RISE) * _RISE_STOPS))
        self.rise.blockSignals(False)
        self.picture.update()
        wanted = run_state, document.bounds, height, label, hidden
        if wanted != self._seen:
            self._seen = wanted
            self._job.start(self._show(*wanted), at_once=_WAIT)

    def _reading(self) -> SliderReading:
        rise, stops = self.app.document.option(RISE), range(_RISE_STOPS + 1)
        return SliderReading(rise, percent(rise, 0), [each / _RISE_STOPS for each in stops])

    def settle(self) -> None:
        self._job.wait()
        self.picture.rising.stop()

    def retire(self) -> None:
        self._job.cancel()
        self.picture.rising.stop()
        self._seen = ()

    def _show(
        self, run_state: RunState, bounds: Bounds, height: str, label: int, hidden: bool
    ) -> Work[None]:
        data, places = run_state.scene.data, grid_places(bounds)
        x = data.points.x
        inside = ((x >= bounds[::2]) & (x <= bounds[1::2])).all(axis=1)
        which = sample(np.flatnonzero(shown(run_state.scene) & inside))
        if height != "squares":
            lift = yield from to_model(run_state, places, which, label, height == "probability")
        elif hidden:
            lift = to_squares(data, places, which, None)
        else:
            if self._plane is None or self._plane[:2] != (data, label):
                self._plane = data, label, (yield from cutting_plane(data, label))
            lift = to_squares(data, places, which, self._plane[2])
        shapes = LiftShapes.of(lift, run_state, which, bounds)
        self.picture.show_shapes(shapes, bounds, label, bool(data.classes) or not hidden)
        self.note.show_sentence(self._words(run_state, height, label, lift.plane is not None))

    def _words(self, run_state: RunState, height: str, label: int, plane: bool) -> Sentence:
        data, threshold = run_state.scene.data, run_state.scene.rule.threshold
        turn = self.app.theme.invite(" Drag to turn.")
        if not data.classes:
            return ("The surface is the prediction. Each point is at its target." + turn,)
        name = Strong(data.classes[label])
        if height == "squares":
            start = "Height x₁² + x₂²" + (", standardised." if has_units(data) else ".")
            cut = " Logistic regression finds a plane here, and its cut falls back as a circle."
            return (start + (cut if plane else turn),)
        if height == "probability":
            cut = f". The plane at {threshold:g} cuts out the boundary." if plane else "."
            return ("The probability of ", name, cut + turn)
        what = " less its best rival’s" if len(data.classes) > 2 else ""
        what = ", from the threshold" if threshold != EVEN else what
        return ("The score of ", name, f"{what}. The plane at 0 cuts out the boundary.{turn}")

    def _choose(self, height: str) -> None:
        self.app.document.set_option(HEIGHT.name, height)
        self.app.document.set_option(RISE.name, 1.0)
        self.picture.rising.start()

    def _slide(self, stop: int) -> None:
        self.picture.rising.stop()
        self.app.document.set_option(RISE.name, stop / _RISE_STOPS)
