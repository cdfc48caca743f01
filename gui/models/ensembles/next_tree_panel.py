"""Gradient boosting's next step: the residuals of the sum so far, and the tree that fits them."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Choice, Setting
from engine.base.work import Work
from engine.data.column_types import NUMBER
from engine.data.points import MAX_CLASSES, Set
from engine.models.ensembles.trainers import BoostingTrainer
from engine.training.run import RunState
from gui.models.ensembles.common import SIZED, model_of, name_of, trainer_of
from gui.models.ensembles.regions import MemberRegions
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.column_ticks import column_ticks
from gui.style.painting import draw_segments
from gui.style.theme import faded
from gui.style.ticks import Ticks
from gui.topics.regression.error_chart import ErrorChart, round_up
from gui.widgets.basics import column
from gui.widgets.sentence_label import SentenceLabel

SCORE = Setting(
    "next-tree.class",
    "0",
    "Class",
    Choice({str(label): str(label) for label in range(MAX_CLASSES)}),
    "With more than two classes, each has its own residuals and its own tree.",
)
_MOST_SIGNS = 1500
_LONGEST_ARM = 8  # of a sign, in pixels


class NextTreePanel(Panel):
    """One feature: residuals against it. Two: signs in the plane. More: against the leaf."""

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self._run_state, self._job = app.document.run_state, Job(self)
        self.index: int | None = None  # of the next tree, if there is one
        self.residuals: Floats = np.zeros(0)
        self._axes, self._slice = 1, app.document.picture.slice  # 0 axes for more than two
        self._reach = 1.0  # the largest residual at the start
        self.chart = ErrorChart(app)
        self.chart.setAccessibleName("Residuals and the next tree")
        self.chart.under, self.chart.over = self._paint_under, self._paint_over
        self.note = SentenceLabel(app.theme, 2, "small", muted=True)
        self.setLayout(column(self.chart, self.note, spacing=app.theme.px(2)))

    def options(self) -> list[Setting]:
        classes = self._run_state.scene.data.classes
        names = Choice({str(label): f"Residuals of {name}" for label, name in enumerate(classes)})
        return [replace(SCORE, domain=names), SIZED] if len(classes) > 2 else [SIZED]

    def refresh(self, run_state: RunState) -> None:
        self._job.start(self._work(run_state), at_once=0.02)

    def retire(self) -> None:
        self._job.cancel()
        self.chart.stop_pointing()

    def _work(self, run_state: RunState) -> Work[None]:
        trainer, model, data = trainer_of(run_state), model_of(run_state), run_state.scene.data
        assert isinstance(trainer, BoostingTrainer)
        score = min(int(self.app.document.option(SCORE)), model.members.per_step - 1)
        first, now = (yield from trainer.residuals(0)), (yield from trainer.residuals(model.step))
        self._run_state, self.residuals, x = run_state, now[score], trainer.points.x
        self.index = model.count + score if model.count < len(model.members.trees) else None
        reach = self._reach = round_up(float(np.abs(first).max(initial=0)) or 1)
        picture, training = self.app.document.picture, data.members(Set.TRAINING)
        self._axes, self._slice = 0 if picture.sliced else len(data.axes), picture.slice
        bounds, places = self.app.document.bounds, picture.positions()[training]
        if self._axes != 2:  # the scale holds still until the residuals are small
            reach = round_up(max(reach / 3, 1.05 * float(np.abs(self.residuals).max(initial=0))))
        if self._axes == 2:
            title = self.app.theme.notation.text("+ and −: the residuals d − y")
        elif self._axes == 1:
            places[:, 1], title = self.residuals, f"residual against {picture.titles[0]}"
            bounds = *bounds[:2], -reach, reach
        else:
            across = np.zeros(len(x))
            if self.index is not None:
                across = model.tree(self.index).answers(x)[0, score] / trainer.settings.rate
            places, title = np.column_stack([across, self.residuals]), "residual against its leaf"
            wide = round_up(1.1 * float(np.abs(across).max(initial=0)) or 1)
            bounds = -wide, wide, -reach, reach
        marks: list[Ticks | None] = [None, None]
        for axis, kind in enumerate(picture.types[: self._axes]):
            if kind != NUMBER:
                marks[axis] = column_ticks(kind, bounds[2 * axis], bounds[2 * axis + 1], 3)
        self.chart.set_titles(title, names=data.axis_names)
        self.chart.show_range(bounds, marks[0], marks[1])
        self.chart.show_points(run_state, training, places)
        self.note.show_sentence(self._sentence(trainer))

    def _sentence(self, trainer: BoostingTrainer) -> Sentence:
        if self.index is None:
            return ("Each tree is fitted to the residuals of the training points.",)
        name, rate = Strong(name_of(self._run_state, self.index)), number(trainer.settings.rate)
        if self._run_state.finished:
            return ("These residuals are left. ", name, " would be the next to fit them.")
        return (name, f" fits these residuals. The next step adds {rate} of it to the sum.")

    def _regions(self) -> MemberRegions | None:
        if self.index is None or not self._axes:
            return None
        viewport = replace(self.chart.mapping, slice=self._slice)
        return MemberRegions(self._run_state, self.index, viewport, self.app.theme)

    def _paint_under(self, painter: QPainter) -> None:
        theme, rect = self.app.theme, self.chart.mapping.rect
        if self._axes != 2:
            painter.setPen(theme.pen(theme.colours.faint, 1, Qt.PenStyle.DashLine))
            y = rect.center().y()
            draw_segments(painter, np.array([[rect.left(), y, rect.right(), y]]))
        elif regions := self._regions():
            regions.fill(painter)
            painter.setPen(theme.pen(theme.colours.focus, 2))
            draw_segments(painter, regions.cuts())

    def _paint_over(self, painter: QPainter) -> None:
        painter.setClipRect(self.chart.mapping.rect, Qt.ClipOperation.IntersectClip)
        if self._axes == 2:
            self._paint_signs(painter)
            return
        self.chart.paint_markers(painter)
        if self.index is not None and (regions := self._regions()):
            # The tree as it fits the residuals. For classes, a Newton step then rescales it.
            tree = model_of(self._run_state).tree(self.index)
            x = trainer_of(self._run_state).points.x
            regions.draw_steps(painter, tree.leaf_means(x, self.residuals, regions.leaves), 2.6)

    def _paint_signs(self, painter: QPainter) -> None:
        theme, stride = self.app.theme, len(self.residuals) // _MOST_SIGNS + 1
        residuals, pixels = self.residuals[::stride], self.chart.mapping.pixels(self.chart.places)
        arms = theme.px(_LONGEST_ARM) * np.sqrt(np.minimum(np.abs(residuals) / self._reach, 1))
        centres, arms = np.tile(pixels[::stride], 2), arms[:, np.newaxis] * 0.7
        painter.setPen(theme.pen(faded(theme.colours.ink, 0.85), 1.5))
        draw_segments(painter, centres + arms * (-1, 0, 1, 0))
        draw_segments(painter, (centres + arms * (0, -1, 0, 1))[residuals > 0])
        painter.setPen(theme.pen(theme.colours.focus, 2))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for place in self.chart.places[self.chart.pointed_markers()]:
            painter.drawEllipse(self.chart.pixel(*place), theme.px(9), theme.px(9))
        if self.chart.hasFocus():
            painter.drawRect(self.chart.mapping.rect)
