"""The panel of the three paths: error against the number of training points."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent
from PySide6.QtWidgets import QMenu

from engine.base.sentence import Sentence, Strong, percent
from engine.base.settings import Choice, Setting
from engine.models.families import KINDS, default_model
from engine.studies.floor import bayes_rule
from engine.studies.paths import (
    DRAWS,
    SIZES,
    PathCurve,
    measure_in_turns,
    models_on_path,
    path_curve,
)
from engine.training.run import RunState
from engine.training.scene import Scene
from gui.charts.chart import Chart
from gui.charts.error_axis import ErrorAxis
from gui.charts.legend import ChartLegend
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.icons import square
from gui.style.painting import CENTRE, draw_text
from gui.style.theme import Theme
from gui.topics.studies.caption import Caption
from gui.widgets.arrows import SIDEWAYS
from gui.widgets.basics import column, row
from gui.widgets.menus import MenuButton, add_choices

_PRESENT = "present"
_MODELS = Choice({_PRESENT: "Follow the model in use"} | {kind.name: kind.label for kind in KINDS})
ESTIMATED = Setting(
    "paths.estimated",
    _PRESENT,
    "Estimated",
    _MODELS,
    "The model of path 2. It assumes the form of the process, and estimates its numbers.",
)
DATA_DRIVEN = Setting(
    "paths.data-driven",
    _PRESENT,
    "Data-driven",
    _MODELS,
    "The model of path 3. It fits the rule directly, with the settings that it has in the scene.",
)
_OPTIONS = (ESTIMATED, DATA_DRIVEN)
_XS = np.log10(SIZES)
_TIE = 0.002  # errors that are closer than this count as equal
_TALL = 240  # theme units of height, from which the axes have titles


class PathsChart(Chart):
    """`pointed` is the index of the size whose errors the legend gives."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.colours = (theme.colours.validation, theme.colours.ink)
        self._lines = [self.line(colour) for colour in self.colours]
        self.means, self.floor = np.full((2, len(SIZES)), np.nan), 0.0
        self.pointed = len(SIZES) - 1
        self.under, self.over = self._paint_under, self._paint_over
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("Error against training points: the arrows pick a number of points")

    def show_curves(self, curves: list[PathCurve]) -> None:
        self.means, self.floor = np.array([each.means for each in curves]), curves[0].rule.error
        axis = ErrorAxis.fitting(np.append(self.means, self.floor), self.floor, rate=True)
        marks = [(x, str(size)) for x, size in zip(_XS.tolist(), SIZES, strict=True)]
        self.show_range((_XS[0] - 0.35, _XS[-1] + 0.15, 0, axis.top), marks, axis.ticks)
        for line, means in zip(self._lines, self.means, strict=True):
            line.show_values(_XS, means)
        self.redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := SIDEWAYS.get(Qt.Key(event.key()))) is None:
            event.ignore()
        else:
            self.hovered.emit(_XS[min(max(self.pointed + move, 0), len(SIZES) - 1)], 0)

    def _paint_under(self, painter: QPainter) -> None:
        theme, rect, y = self.theme, self.mapping.rect, self.pixel(0, self.floor).y()
        colour = theme.colours.focus if self.hasFocus() else theme.colours.faint
        self.draw_vertical_line(painter, _XS[self.pointed], colour, Qt.PenStyle.SolidLine)
        painter.setPen(theme.pen(theme.colours.test, 2, Qt.PenStyle.DashDotLine))
        painter.drawLine(QPointF(rect.left(), y), QPointF(rect.right(), y))

    def _paint_over(self, painter: QPainter) -> None:
        """Each curve is marked with the number of its path."""
        for colour, means in zip(self.colours, self.means, strict=True):
            for x, mean in zip(_XS[np.isfinite(means)], means[np.isfinite(means)], strict=True):
                self.draw_dot(painter, x, mean, colour, 3.2)
        theme, size = self.theme, self.theme.px(17)
        marks = [(_XS[0] - 0.23, self.floor, theme.colours.test)]
        marks += [(_XS[i], self.means[i, i], colour) for i, colour in enumerate(self.colours)]
        for path, (x, y, colour) in enumerate(marks, 1):
            if np.isfinite(y):
                self.draw_dot(painter, x, y, colour, 9)
                box, font = square(self.pixel(x, y), size), theme.font("small", True)
                draw_text(painter, box, str(path), font, theme.ink_on(colour), CENTRE)


class PathsPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.key = ChartLegend(theme)
        self.pickers = [
            MenuButton(theme, option.help, partial(self._fill, option), role="quiet")
            for option in _OPTIONS
        ]
        self.chart = PathsChart(theme)
        self.chart.hovered.connect(self._point)
        self.chart.pressed.connect(self._point)
        self.note = Caption(theme, 2, fixed_height=True)
        parts = (row(*self.pickers, None, spacing=0), self.key, self.chart, self.note)
        layout = column(*parts, spacing=theme.px(1))
        layout.setStretchFactor(self.chart, 1)
        self.setLayout(layout)
        self.curves: list[PathCurve] = []
        self._seen: tuple[object, ...] = ()
        self._draws, self._fault = 0, ""
        self.job = Job(self)
        self.job.progressed.connect(self._show_progress)
        self.job.failed.connect(self._fail)

    def refresh(self, run_state: RunState) -> None:
        scene, rule = run_state.scene, bayes_rule(run_state.scene)
        models = [self._model(scene, option) for option in _OPTIONS]
        if rule is None or (scene, *models) == self._seen:
            return
        curves = [path_curve(scene.changed(model=model), rule) for model in models]
        if curves != self.curves or not self._seen:
            self.curves, self._fault = curves, ""
            self.job.start(measure_in_turns(curves), lambda _: self._show(), at_once=0)
        self._seen = scene, *models
        self._show()

    def retire(self) -> None:
        self.job.cancel()
        self._seen = ()

    def resizeEvent(self, event: QResizeEvent) -> None:
        roomy = self.height() >= self.app.theme.px(_TALL)
        self.chart.set_titles("training points", "error on new points" if roomy else "")

    def _model(self, scene: Scene, option: Setting) -> str:
        offered = models_on_path(scene, generative=option is ESTIMATED)
        wishes = (
            self.app.document.option(option),
            scene.model,
            default_model(len(scene.data.classes)),
        )
        return next(name for name in (*wishes, *offered) if name in offered)

    def _fill(self, option: Setting, menu: QMenu) -> None:
        document = self.app.document
        kinds = models_on_path(document.scene, generative=option is ESTIMATED)
        titles = {_PRESENT: _MODELS.options[_PRESENT]}
        titles |= {name: kind.label for name, kind in kinds.items()}
        add_choices(
            menu, titles, document.option(option), partial(document.set_option, option.name)
        )

    def _point(self, x: float, _: float) -> None:
        self.chart.pointed = int(np.abs(_XS - x).argmin())
        self._show()

    def _fail(self, message: str) -> None:
        self._fault = message
        self._show()

    def _show_progress(self) -> None:
        if min(each.draws for each in self.curves) != self._draws:
            self._show()

    def _show(self) -> None:
        if not self.curves:
            return
        chart = self.chart
        self._draws = min(each.draws for each in self.curves)
        chart.show_curves(self.curves)
        for path, picker, curve in zip((2, 3), self.pickers, self.curves, strict=True):
            picker.show_text(curve.scene.kind.label, f"Path {path}: ")
        errors = (chart.floor, *chart.means[:, chart.pointed])
        names = ("1 Bayes", "2 estimated", "3 data-driven")
        texts = [f"{name} {percent(error)}" for name, error in zip(names, errors, strict=True)]
        brief = [f"{path}: {percent(error)}" for path, error in enumerate(errors, 1)]
        colours = (self.app.theme.colours.test, *chart.colours)
        self.key.show_entries(list(zip(colours, texts, strict=True)), brief)
        self.note.show_wordings(*self._wordings())

    def _wordings(self) -> list[Sentence]:
        if self._fault:
            return [(self._fault,)]
        if self._draws < DRAWS:
            return [(f"Averaged over {self._draws} of {DRAWS} draws so far.",)]
        estimated, driven = self.chart.means[:, self.chart.pointed]
        winner = "the estimated process" if estimated < driven else "the data-driven model"
        tie = abs(estimated - driven) < _TIE
        verdict = ("paths 2 and 3 are level. ",) if tie else (Strong(winner), " is better. ")
        found = (f"With {SIZES[self.chart.pointed]:,} points, ", *verdict)
        method = f"Path 1, the Bayes rule, is the floor. Means of {DRAWS} draws."
        return [(*found, method), (*found, "Path 1 is the Bayes rule."), found]
