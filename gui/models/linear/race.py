"""The race panel: three learning rates on one chart, on the player's own timeline."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from engine.base.errors import InputError
from engine.base.sentence import Strong, number
from engine.base.settings import Number, Setting
from engine.base.work import Work
from engine.models.linear import DescentFrame
from engine.models.linear.race import Race, proposed_rates, racing_spec, verdict
from engine.models.linear.settings import LinearSpec
from engine.training.run import RunState, can_learn
from gui.charts.chart import Chart
from gui.models.linear.common import short_loss
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.state.step_axis import LOG_STEPS, StepAxis
from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.widgets.accessible import Role, expose
from gui.widgets.basics import IconButton, column, frame, row
from gui.widgets.sentence_label import SentenceLabel

RATES = tuple(
    Setting(
        f"race.{name}",
        None,
        "A learning rate",
        Number(1e-300, 1e300, (), none="automatic"),
        "Type a learning rate α. Leave it empty for one that suits the points.",
    )
    for name in ("first", "second", "third")
)
_STYLES = (Qt.PenStyle.DashLine, Qt.PenStyle.SolidLine, Qt.PenStyle.SolidLine)
_WIDTHS = (2.0, 2.8, 1.3)
_CEILING = 2.5  # times the starting cost


class RateControl(QWidget):
    """One rate: a sample of its line, its field, and its present cost."""

    def __init__(self, app: AppState, index: int) -> None:
        super().__init__()
        self._app, self._setting, theme = app, RATES[index], app.theme
        self.colour = _colours(theme)[index]
        self._pen = theme.pen(self.colour, _WIDTHS[index], _STYLES[index])
        self._rate = 1.0
        self.field = QLineEdit()
        self.field.setMinimumWidth(theme.px(30))
        self.field.setAccessibleName(f"Rate {index + 1}")
        self.field.setToolTip(tooltip(self._setting.help))
        self.field.editingFinished.connect(self._typed)
        self.field.returnPressed.connect(self.field.clearFocus)
        help = "Train the model itself at this rate, from the start."
        self.use = IconButton("forward", f"Use rate {index + 1}", help, theme, on_click=self._use)
        self.state = SentenceLabel(theme, size="small", muted=True)
        top = row(self.field, self.use, spacing=0)
        top.setContentsMargins(theme.px(18), 0, 0, 0)
        self.setLayout(column(top, self.state, spacing=0))
        expose(self, Role.Grouping)

    def in_words(self) -> str:
        return f"Rate {self.field.text()}: {self.state.text()}"

    def show_rate(self, rate: float) -> None:
        self._rate = rate
        if not self.field.isModified() and self.field.text() != number(rate):
            self.field.setText(number(rate))
            self.field.setCursorPosition(0)

    def show_frame(self, frame: DescentFrame) -> None:
        cost, word = Strong(short_loss(frame.cost)), verdict(frame)
        said = (cost, f", {word}") if word else ("cost ", cost)
        self.state.show_sentence((Strong(word),) if frame.diverged else said)

    def paintEvent(self, event: QPaintEvent) -> None:
        y = self.state.y() // 2
        with QPainter(self) as painter:
            painter.setPen(self._pen)
            painter.drawLine(QPointF(0, y), QPointF(self._app.theme.px(15), y))

    def _typed(self) -> None:
        if self.field.isModified():
            self.field.setModified(False)
            text = self.field.text().strip().replace(",", ".") or "auto"
            try:
                self._app.document.set_option(self._setting.name, self._setting.read(text))
            except InputError:
                self._app.notify("A learning rate must be a number above zero, such as 0.1.")
            self.show_rate(self._rate)

    def _use(self) -> None:
        document = self._app.document
        document.set(rate=self._rate, optimizer=racing_spec(document.scene.spec).settings.optimizer)
        self._app.player.reset()
        self._app.player.play()


class RacePanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.controls = [RateControl(app, index) for index in range(len(RATES))]
        self.chart = Chart(theme)
        looks = list(zip(_colours(theme), _WIDTHS, _STYLES, strict=True))
        self._ahead = [
            self.chart.line(theme.tint(c, 0.28), width, style) for c, width, style in looks
        ]
        self.curves = [self.chart.line(*look) for look in looks]
        self.note = SentenceLabel(theme, size="small", muted=True)
        self._controls = frame("", row(*self.controls, spacing=theme.px(6)))
        self._controls.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setLayout(column(self._controls, self.chart, self.note, spacing=theme.px(1)))
        self._job = Job(self)
        self._job.progressed.connect(self._draw)
        self._spec: LinearSpec | None = None
        self._proposed: tuple[float, ...] = ()
        self._race: Race | None = None
        self._axis, self._step = StepAxis.of(app.document), 0
        self.frames: list[DescentFrame] = []
        self.chart.over = self._paint_present
        self.chart.pressed.connect(self._scrub)
        self.chart.dragged.connect(self._scrub)

    def options(self) -> list[Setting]:
        return [LOG_STEPS]

    def refresh(self, run_state: RunState) -> None:
        document, able = self.app.document, can_learn(run_state.scene)
        self._controls.setVisible(able)
        self.chart.setVisible(able)
        if not able:
            self.note.show_sentence(("A race needs points to learn from. Place some.",))
            self.retire()
            return
        spec = racing_spec(run_state.scene.spec)
        if self._spec is None or not spec.same_as(self._spec):
            self._spec, self._proposed, self._race = spec, proposed_rates(spec), None
        rates = [document.option(o) or rate for o, rate in zip(RATES, self._proposed, strict=True)]
        if self._race is None or rates != [runner.rate for runner in self._race.runners]:
            self._race, self.frames = Race(spec, rates), []
        for control, rate in zip(self.controls, rates, strict=True):
            control.show_rate(rate)
        which = "cost" if run_state.scene.uses("rate") else "cost of plain descent"
        self.chart.set_titles(f"{which} against steps")
        self.note.show_sentence(
            (self.app.theme.invite("Type any rates α. Press › to train with one."),)
        )
        self._axis, self._step = replace(StepAxis.of(document), origin=0), run_state.frame.step
        self._job.start(self._run(self._race), self._draw, at_once=0.003)

    def _run(self, race: Race) -> Work[None]:
        """To the present step, and while paused to the end of the axis too."""
        self.frames = yield from race.reach(self._step)
        if not self.app.player.playing:
            yield from race.reach(self._axis.end)

    def _draw(self, _: None = None) -> None:
        assert self._race is not None
        curves = [runner.curve() for runner in self._race.runners]
        start, highest = curves[0][0, 1], max(curve[:, 1].max() for curve in curves)
        top = float(f"{min(highest, _CEILING * start) * 1.1:.2g}") or 1.0
        self.chart.show_range((-0.02, 1.02, -0.02 * top, top), self._axis.ticks())
        for curve, behind, ahead in zip(curves, self.curves, self._ahead, strict=True):
            cut = max(int(np.searchsorted(curve[:, 0], self._step, side="right")), 1)
            for line, part in ((behind, curve[:cut]), (ahead, curve[cut - 1 :])):
                line.show_values(self._axis.shares(part[:, 0]), part[:, 1])
        for control, present in zip(self.controls, self.frames, strict=False):
            control.show_frame(present)
        self.chart.redraw()

    def _paint_present(self, painter: QPainter) -> None:
        chart, share = self.chart, self._axis.share
        chart.draw_vertical_line(painter, share(self._step), chart.theme.colours.faint, _STYLES[0])
        for control, present in zip(self.controls, self.frames, strict=False):
            height = min(present.cost, chart.mapping.bounds[3])
            chart.draw_dot(painter, share(present.step), height, control.colour)

    def _scrub(self, share: float, _: float) -> None:
        self.app.player.go_to(self._axis.step(share))


def _colours(theme: Theme) -> tuple[str, str, str]:
    return theme.colours.focus, theme.colours.ink, theme.colours.wrong
