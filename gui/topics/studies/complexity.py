"""The complexity panel: the errors at the optimum of each design. A click adopts one."""

from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu

from engine.base.sentence import Sentence, Strong
from engine.base.settings import Choice, Setting, Switch
from engine.base.work import Work
from engine.data.points import Set
from engine.studies.complexity import Errors, Sweep
from engine.studies.floor import error_floor
from engine.studies.resampling import FOLDS, Thinning
from engine.studies.sweep_parameters import POINTS, SWEEP_PARAMETERS, parameters_for
from engine.training.run import RunState, can_learn
from engine.training.scene import Scene
from gui.charts.legend import ChartLegend
from gui.panels.panel import Panel
from gui.state.app_state import AppState, Remedy
from gui.state.jobs import Job
from gui.style.painting import tooltip
from gui.style.theme import Theme
from gui.topics.studies.caption import Caption
from gui.topics.studies.sweep_chart import SweepChart, write_error
from gui.widgets.basics import button, column, label, row
from gui.widgets.menus import MenuButton, add_choices

AGAINST = Setting(
    "complexity.against",
    "degree",
    "Against",
    Choice(
        {
            name: parameter.label[0].upper() + parameter.label[1:]
            for name, parameter in SWEEP_PARAMETERS.items()
        }
    ),
    "What changes along the curve. Everything else stays as it is set.",
)
FOLDED = Setting(
    "complexity.folds",
    False,
    f"{FOLDS}-fold",
    Switch(),
    f"Pool the training and validation points, hold out each of {FOLDS} parts in turn, and "
    "average: a steadier curve, with its standard error as a band. The test set is left out.",
)
_TALL = 260  # theme units of height, from which the axes have titles and the caption two lines
_DIRECTIONS = {1: " (more flexible →)", -1: " (← more flexible)", 0: ""}


class ComplexityPanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self.header = self.key = ChartLegend(theme)
        self.against = MenuButton(theme, AGAINST.help, self._fill_parameters, role="quiet")
        self.folds = button(FOLDED.label, FOLDED.help, "quiet", self._toggle_folds)
        self.folds.setCheckable(True)
        self.stop = button("Stop", "Stop fitting, or go on.", "quiet", self._toggle_fitting)
        self.chart = SweepChart(theme)
        self.chart.setAccessibleName("Complexity curve: the arrows pick a value, Enter adopts it")
        self.chart.pointed_changed.connect(self._show_key)
        self.chart.pointed_changed.connect(self._show_note)
        self.chart.chosen.connect(self._adopt)
        self.note = Caption(theme, fixed_height=True)
        self.obstacle = label("", "note", wrap=True)
        controls = row(self.against, None, self.stop, self.folds, spacing=0)
        layout = column(controls, self.chart, self.obstacle, self.note, spacing=theme.px(1))
        layout.setStretchFactor(self.chart, 1)
        layout.setStretchFactor(self.obstacle, 1)
        self.setLayout(layout)
        self.job = Job(self)
        self.job.progressed.connect(self._show_progress)
        self.sweep: Sweep | None = None
        self._scene = app.document.scene
        self._seen: tuple[object, ...] = ()
        self._filling: Work[None] | None = None  # kept while stopped, so that no work is lost
        self._stopped = False
        self._measured = 0

    def refresh(self, run_state: RunState) -> None:
        scene, document = run_state.scene, self.app.document
        parameters = parameters_for(scene)
        parameter = parameters.get(document.option(AGAINST)) or next(iter(parameters.values()))
        folded = bool(document.option(FOLDED))
        if (scene, parameter, folded) == self._seen:
            return
        self._scene, self._seen = scene, (scene, parameter, folded)
        sweep = self.sweep
        if (
            sweep is None
            or (sweep.parameter, sweep.folded) != (parameter, folded)
            or not sweep.covers(scene)
        ):
            sweep = self.sweep = Sweep(scene, parameter, folded, sweep.thinning if sweep else None)
            self._filling, self._stopped = None, False
        sweep.include(scene)
        self.folds.setChecked(folded)
        self._fit()

    def retire(self) -> None:
        self.job.cancel()
        self._seen = ()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _fit(self) -> None:
        """Run the sweep if it should run, and else stop it."""
        sweep = self.sweep
        if sweep is None or not sweep.missing or self._stopped or not can_learn(self._scene):
            self.job.cancel()
            if sweep is not None and not sweep.missing:
                self._filling = None
        else:
            self._filling = self._filling or sweep.fill()
            self.job.start(self._filling, self._finish, at_once=0)
        self._show()

    def _finish(self, _: None) -> None:
        self._filling = None
        self._show()

    def _show_progress(self) -> None:
        if self.sweep is not None and len(self.sweep.errors) != self._measured:
            self._show()

    def _show(self) -> None:
        sweep, scene = self.sweep, self._scene
        if sweep is None:
            return
        self._measured = len(sweep.errors)
        # First, since hiding the chart ends a hover, and the key then reads the chart's indexes.
        present = sweep.present(scene)
        index = sweep.values.index(present) if present in sweep.values else None
        self.chart.show_sweep(sweep, index, error_floor(scene))
        able, parameter = can_learn(scene), sweep.parameter
        for part in (self.chart, self.note):
            part.setVisible(able)
        self.obstacle.setVisible(not able)
        needed = "points of two classes" if scene.data.classes else "some points"
        self.obstacle.setText(
            f"Place {needed} to see how the errors depend on the {parameter.label}."
        )
        self.stop.setVisible(able and bool(sweep.missing))
        self.stop.setText("Resume" if self._stopped else "Stop")
        measure = self.chart.axis.title("error rate" if scene.data.classes else "MSE")
        short = "Error" if scene.data.classes else "MSE (log)" if self.chart.axis.decades else "MSE"
        self.against.show_text(
            "points" if parameter is POINTS else parameter.label, f"{short} against "
        )
        roomy = self.height() >= self.app.theme.px(_TALL)
        self.chart.set_titles(
            *((parameter.label + _DIRECTIONS[parameter.flexibility], measure) if roomy else [""])
        )
        self.note.set_max_lines(2 if roomy else 1)
        self._show_key()
        self._show_note()

    def _show_key(self) -> None:
        sweep, chart = self.sweep, self.chart
        index = chart.present if chart.pointed is None else chart.pointed
        found = sweep.errors.get(sweep.values[index]) if sweep and index is not None else None
        values, rate = (found or Errors())[:2], bool(self._scene.data.classes)
        texts = [
            f"{each.label} {write_error(v, rate)}" for each, v in zip(Set, values, strict=False)
        ]
        self.key.show_entries(list(zip(chart.colours, texts, strict=True)))
        help = "The errors at the optimum, for the present value or the one that you point at."
        if None in values:
            help = "There are no points to judge." if found else "This value has not been fitted."
        self.key.setToolTip(tooltip(help))

    def _show_note(self) -> None:
        if self.sweep is not None:
            pointed, theme = self.chart.pointed, self.app.theme
            self.note.show_wordings(
                *_wordings(self.sweep, self._scene, pointed, self._stopped, theme)
            )

    def _fill_parameters(self, menu: QMenu) -> None:
        titles = {name: AGAINST.domain.write(name) for name in parameters_for(self._scene)}
        choose = partial(self.app.document.set_option, AGAINST.name)
        present = self.sweep.parameter.name if self.sweep else None
        add_choices(menu, titles, present, choose, dict.fromkeys(titles, AGAINST.help))

    def _toggle_folds(self) -> None:
        self.app.document.set_option(FOLDED.name, not self.app.document.option(FOLDED))

    def _toggle_fitting(self) -> None:
        self._stopped = not self._stopped
        self._fit()

    def _adopt(self, index: int) -> None:
        sweep, document, player = self.sweep, self.app.document, self.app.player
        if sweep is None or not sweep.covers(document.scene):
            return
        value, before = sweep.values[index], document.scene
        scene = sweep.adopted(before, value)
        document.edit(scene, f"adopting {sweep.parameter.say(value)}")
        if document.scene is not scene:
            return
        # Reset first, as the curve's fit did: Finish may reach another minimum from another start.
        player.reset()
        player.finish()
        if scene.data is not before.data:
            self._notify_points(sweep.thinning)

    def _notify_points(self, thinning: Thinning) -> None:
        app = self.app
        kept, whole = (
            len(data.members(Set.TRAINING)) for data in (app.document.scene.data, thinning.whole)
        )
        if kept == whole:
            app.notify(f"All {whole:,} training points are back.")
        else:
            text = f"Only {kept:,} of the {whole:,} training points are kept."
            app.notify(text, Remedy("Bring the rest back", partial(_restore, app, thinning)))


def _restore(app: AppState, thinning: Thinning) -> None:
    if thinning.gave(app.document.scene):
        app.document.edit_data(thinning.whole, "bringing the points back")
        app.player.finish()
    else:
        app.notify("The points have been edited since. Undo brings the others back.")


def _wordings(
    sweep: Sweep, scene: Scene, pointed: int | None, stopped: bool, theme: Theme
) -> list[Sentence]:
    """Captions for the curve, longest first."""
    parameter, values = sweep.parameter, sweep.values
    if pointed is not None and pointed < len(values):
        value = Strong(parameter.say(values[pointed]))
        verb = "Click to keep " if parameter is POINTS else "Click to adopt "
        return [(verb, value, " and see the optimum."), (verb, value, ".")]
    if sweep.missing:
        count = f"{len(sweep.errors)} of {len(values)}"
        return [
            (f"Stopped after {count} values." if stopped else f"Fitted {count} values so far.",)
        ]
    if (least := sweep.least) is None:
        if not sweep.folded and not len(scene.data.subset(Set.VALIDATION)):
            return [
                (f"No validation points: hold some out, or switch on {FOLDED.label}.",),
                (f"No validation points. Try {FOLDED.label}.",),
            ]
        return [("No held-out point could be judged.",)]
    best = Strong(parameter.say(values[least]))
    lowest = write_error(sweep.errors[values[least]].validation, bool(scene.data.classes))
    found = ("Validation error is least at ", best, f" ({lowest}). ")
    lesson = "More points narrow the gap between the curves. "
    if parameter.flexibility:
        lesson = "Both errors high is underfitting; a wide gap is overfitting. "
    hint = theme.invite("Click a value to adopt it.")
    return [
        (*found, lesson + hint),
        (*found, hint),
        ("Least at ", best, f". {hint}"),
        ("Least at ", best, "." + theme.invite(" Click to adopt.")),
    ]
