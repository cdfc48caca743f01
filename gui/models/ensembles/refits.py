"""A forest's refits at the present step, against those of one tree: the variance falls."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from engine.base.sentence import decimals
from engine.base.work import Work
from engine.data.points import Set
from engine.models.ensembles.ensemble import Ensemble
from engine.models.ensembles.explanation import variance
from engine.models.learning import Model
from engine.studies.resampling import REFITS
from gui.canvas.legend import LegendEntry, line_entry
from gui.canvas.paint_context import PaintContext
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.theme import faded
from gui.topics import studies
from gui.topics.studies.refits import RefitsLayer
from gui.widgets.memo import Memo

_MOST_PLACES = 500


class ForestRefitsLayer(RefitsLayer):
    """`variances` are a step, and the variance at the training points with one tree and then."""

    def __init__(self, app: AppState, parent: QObject) -> None:
        super().__init__(app, parent)
        self.variances: tuple[int, float, float] | None = None
        self._shown: Memo[list[Model]] = Memo()
        self._measuring, self._measured = Job(self), Memo[None]()

    def traced(self) -> list[Model]:
        """The first tree of each forest, and then each forest at the present step."""
        step = max(self.app.document.run_state.frame.step, 1)

        def make() -> list[Model]:
            forests = [each for each in self.models if isinstance(each, Ensemble)]
            return [each.at(min(count, each.step)) for each in forests for count in (1, step)]

        return self._shown.get((step, *self.models), make)

    def colour_of(self, index: int) -> tuple[str, float]:
        return super().colour_of(index) if index % 2 else (self.app.theme.colours.faint, 0.3)

    def paint(self, painter: QPainter, context: PaintContext) -> None:
        super().paint(painter, context)
        if len(self.models) < REFITS:
            self.variances = None
            self._measuring.cancel()
            return
        self._measure()

    def legend(self) -> list[LegendEntry]:
        theme, (refits,) = self.app.theme, super().legend()
        one, many = map(decimals, self.variances[1:] if self.variances else (math.nan, math.nan))
        single = line_entry(f"of one tree: {one}", theme, faded(theme.colours.faint, 0.7), 1.5)
        return [replace(refits, text=f"{refits.text}, variance {many}"), single]

    def settle(self) -> None:
        super().settle()
        if self.models:
            self._measure()
            self._measuring.wait()

    def retire(self) -> None:
        super().retire()
        self._measuring.cancel()
        self._shown, self._measured = Memo(), Memo()

    def _measure(self) -> None:
        models = self.traced()
        self._measured.get((models,), partial(self._measuring.start, self._work(models), None, 0))

    def _work(self, models: list[Model]) -> Work[None]:
        run_state = self.app.document.run_state
        x = run_state.scene.data.subset(Set.TRAINING).x
        x, step = x[:: len(x) // _MOST_PLACES + 1], max(run_state.frame.step, 1)
        one, many = (yield from variance(models[::2], x)), (yield from variance(models[1::2], x))
        self.variances = step, one, many
        self.changed.emit()


FOREST_REFITS = replace(
    next(each for each in studies.TOPIC.overlays if each.layer is RefitsLayer),
    layer=ForestRefitsLayer,
)
