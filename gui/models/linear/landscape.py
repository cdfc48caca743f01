"""The landscape panel: the cost over two weights, the others held. A click starts from there."""

from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, counted, number
from engine.base.settings import Choice, Number, Setting
from engine.models.linear import StartWeights
from engine.models.linear.landscape import Place
from engine.training.run import RunState
from engine.training.snapshot import Bounds
from gui.models.descent import start_from
from gui.models.linear.common import feature_names, frame_of, model_of, settings_of, trainer_of
from gui.models.linear.cost_surface import CostSurface
from gui.models.linear.descent_path import DescentPath, covering
from gui.models.linear.landscape_chart import LandscapeChart
from gui.panels.panel import Panel
from gui.state.app_state import AppState
from gui.state.jobs import Job
from gui.style.painting import caption, tooltip
from gui.widgets.basics import column, row
from gui.widgets.menus import MenuButton, add_item
from gui.widgets.sentence_label import SentenceLabel

_WEIGHT = Number(0, 10_000, (), whole=True, none="automatic")  # counted row after row
ACROSS = Setting("landscape.across", None, "Across", _WEIGHT, "The weight that runs across.")
UP = Setting("landscape.up", None, "Up", _WEIGHT, "The weight that runs upward.")
SPAN = Setting(
    "landscape.span",
    "path",
    "Show",
    Choice({"close": "Close up", "path": "The whole path", "far": "From afar"}),
    "Close up shows the last steps; from afar, the plateaus and other valleys.",
)
_KEY = (
    "The stronger the blue, the lower the cost; × marks a minimum of this slice.\n"
    "The path runs from ○ to ●. The arrow is −∇J, the steepest way down.\n"
    "Click, or use the arrow keys, to start from somewhere else."
)
_COARSE, _FINE = 27, 101
_ZOOM = {"close": 1 / 6, "path": 1, "far": 3}


class LandscapePanel(Panel):
    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme = app.theme
        self._run_state = app.document.run_state
        self.chart = LandscapeChart(theme)
        self.chart.setToolTip(tooltip(_KEY))
        self.chart.setAccessibleName("Cost landscape")
        self.axes = [
            MenuButton(theme, each.help, partial(self._fill_axis, index), role="quiet", widest=170)
            for index, each in enumerate((ACROSS, UP))
        ]
        self.note = SentenceLabel(theme, size="small", muted=True)
        self.empty = SentenceLabel(theme, 3, muted=True)
        self.places: tuple[Place, Place] = ((0, 0), (0, 1))
        self._path = DescentPath(self._run_state.run.history)
        self._surface_job, self._path_job = Job(self), Job(self)
        self._surface_key: tuple[object, ...] = ()
        self._axes_key: tuple[object, ...] = ()
        self._clicked: tuple[object, Bounds] | None = None  # a clicked start, and its bounds
        self._resume = False
        axes = row(self.axes[1], None, self.axes[0], spacing=0)
        self.setLayout(column(self.empty, axes, self.chart, self.note, spacing=theme.px(1)))
        self.chart.pressed.connect(self._grab)
        self.chart.dragged.connect(self._start_at)
        self.chart.nudged.connect(self._start_at)
        self.chart.released.connect(self._drop)
        self.chart.hovered.connect(self._show_cost_at)
        self.chart.left.connect(self._describe)
        app.player.state_changed.connect(self._update_surface)

    def options(self) -> list[Setting]:
        return [SPAN]

    def refresh(self, run_state: RunState) -> None:
        self._run_state = run_state
        why_empty = self._why_empty()
        self.empty.show_sentence((why_empty,))
        self.empty.setVisible(bool(why_empty))
        parts: list[QWidget] = [self.chart, self.note, *self.axes]
        for part in parts:
            part.setVisible(not why_empty)
        if why_empty:
            self.retire()
            return
        self.places = self._chosen_places()
        for menu, place, arrow in zip(self.axes, self.places, "→↑", strict=True):
            menu.show_text(f"{arrow} {self._name(place)}")
            menu.setAccessibleName(menu.text())  # which a figure shows in its place
        if self._path.history is not run_state.run.history:
            self._path = DescentPath(run_state.run.history)
        self._path_job.start(self._path.read(), self._show_path, at_once=0.002)
        if self._path_job.busy:
            self._show_path()
        self._describe()

    def settle(self) -> None:
        self._path_job.wait()
        if not self._why_empty():
            self._update_surface(fine=True)
        self._surface_job.wait()

    def retire(self) -> None:
        self._surface_job.cancel()
        self._path_job.cancel()
        self._surface_key = self._axes_key = ()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._axes_key:
            self._show_path()

    def _why_empty(self) -> str:
        if not len(trainer_of(self._run_state).points):
            return "With no training points there is no cost to draw. Place some on the canvas."
        if model_of(self._run_state).parameters < 2:
            return "A landscape needs two weights. Switch another term on, under Weights."
        return ""

    def _chosen_places(self) -> tuple[Place, Place]:
        model = model_of(self._run_state)
        terms, count = len(model.exponents), model.parameters
        slopes = terms > 2 and len(self._run_state.scene.data.axes) > 1
        across, up = (self.app.document.option(each) for each in (ACROSS, UP))
        if across is None or across >= count:
            across = int(slopes)
        if up is None or up >= count or up == across:
            up = (across + 1) % count
        return divmod(across, terms), divmod(up, terms)

    def _name(self, place: Place) -> str:
        model, classes = model_of(self._run_state), self._run_state.scene.data.output_names
        term = model.term_names(feature_names(self._run_state.scene.data.features))[place[1]]
        if model.rows > 1:
            return f"{term}, {classes[place[0]]}"
        return "constant" if term == "1" else f"weight of {term}"

    def _show_path(self, _: None = None) -> None:
        run_state, chart, which = self._run_state, self.chart, tuple(zip(*self.places, strict=True))
        frame, trainer = frame_of(run_state), trainer_of(run_state)
        chart.path, chart.jump = self._path.up_to(frame)[:, which[0], which[1]], frame.solved
        chart.downhill = np.zeros(2) if frame.converged else -trainer.gradient(frame)[which]
        here, terms = chart.path[-1], (self.places[0][1], self.places[1][1])
        chart.outline = trainer.penalty_outline(terms, here)
        chart.loss = frame.cost - float(sum(map(trainer.penalties, here, terms)))
        axes_key = (run_state.scene.model, frame.model.exponents, self.places)
        if axes_key != self._axes_key:
            self._axes_key, chart.surface = axes_key, None
            self._surface_job.cancel()
            self._surface_key = ()
        chart.show_range(self._bounds())
        chart.redraw()
        self._update_surface()

    def _bounds(self) -> Bounds:
        run_state, path, span = self._run_state, self.chart.path, self.app.document.option(SPAN)
        settings = settings_of(run_state.scene)
        if self._clicked is not None and self._clicked[0] == self._view_key(settings.weights):
            left, right, bottom, top = self._clicked[1]
            if left <= path[-1, 0] <= right and bottom <= path[-1, 1] <= top:
                return self._clicked[1]
        whole = run_state.frame.solved or settings.rate is None
        reach = float(np.abs(self.chart.outline).max(initial=0)) * 1.6
        if reach > 1e-9 and run_state.frame.solved and span == "path":
            return self.chart.with_equal_scales((-reach, reach, -reach, reach))
        ends: list[float] = []
        for values, place in zip(path.T, self.places, strict=True):
            middle, half = trainer_of(run_state).natural_range(place)
            if span == "close":
                values, middle = values[-1:], float(values[-1])
            ends += covering(values, middle, half * _ZOOM[span], whole)
        return self.chart.with_equal_scales((ends[0], ends[1], ends[2], ends[3]))

    def _view_key(self, start: StartWeights | None) -> object:
        span = self.app.document.option(SPAN)
        return start, settings_of(self._run_state.scene).scale, self.places, span, self.size()

    def _update_surface(self, fine: bool = False) -> None:
        """On a coarse grid while the held weights change, and on a fine one once they stop."""
        if not self._axes_key:
            return
        trainer, model = trainer_of(self._run_state), model_of(self._run_state)
        held, bounds = model.weights.copy(), self.chart.mapping.bounds
        held[self.places[0]] = held[self.places[1]] = 0
        moving = self.app.player.playing and model.parameters > 2
        rough = not fine and (moving or self.app.document.in_gesture)
        wanted = (trainer, held.tobytes(), bounds)
        if self._surface_key[:3] == wanted and (rough or not self._surface_key[3]):
            return
        if self._surface_job.busy and rough and self._surface_key[3:] == (True,):
            return
        self._surface_key = (*wanted, rough)
        compute = partial(CostSurface.compute, trainer, held, self.places, bounds)
        if rough:
            work = compute(_COARSE, 0)
        else:
            work = compute(_FINE, 1) if model.criterion.convex else compute(_FINE)
        self._surface_job.start(work, self._show_surface, at_once=0.003)

    def _show_surface(self, surface: CostSurface) -> None:
        self.chart.surface = surface
        self.chart.redraw()

    def _describe(self) -> None:
        others = model_of(self._run_state).parameters - 2
        held = f"{counted(others, 'other weight')} held. " if others else "Blue is low cost. "
        note = held + self.app.theme.invite("Click to start there.")
        if len(self.chart.outline):
            note = "Filled: less penalty. Thick: equal loss."
        self.note.show_sentence((note,))

    def _show_cost_at(self, x: float, y: float) -> None:
        cost = trainer_of(self._run_state).cost_at(self._weights_at(x, y))
        place: Sentence = (f"At ({number(x, 3)}, {number(y, 3)}) the cost is ",)
        self.note.show_sentence((*place, Strong(number(cost)), "."))

    def _weights_at(self, x: float, y: float) -> Floats:
        weights = model_of(self._run_state).weights.copy()
        weights[self.places[0]], weights[self.places[1]] = x, y
        return weights

    def _grab(self, x: float, y: float) -> None:
        self._resume = self.app.player.engaged and not self._run_state.frame.solved
        self.app.document.begin_gesture()
        self._start_at(x, y)

    def _start_at(self, x: float, y: float) -> None:
        start = model_of(self._run_state).with_weights(self._weights_at(x, y)).as_start()
        self._clicked = self._view_key(start), self.chart.mapping.bounds
        start_from(self.app, start)

    def _drop(self) -> None:
        self.app.document.end_gesture()
        if self._resume:
            self.app.player.play()
        self._update_surface()

    def _fill_axis(self, axis: int, menu: QMenu) -> None:
        model, classes = model_of(self._run_state), self._run_state.scene.data.output_names
        for each in range(model.rows):
            own = menu.addMenu(caption(classes[each])) if model.rows > 1 else menu
            for term, name in enumerate(
                model.term_names(feature_names(self._run_state.scene.data.features))
            ):
                choose = partial(self._choose, axis, (each, term))
                add_item(own, name, choose, checked=(each, term) == self.places[axis])

    def _choose(self, axis: int, place: Place) -> None:
        """Choosing the other axis's weight swaps the two."""
        places, terms = list(self.places), len(model_of(self._run_state).exponents)
        if place == places[1 - axis]:
            places[1 - axis] = places[axis]
        places[axis] = place
        for option, (each, term) in zip((ACROSS, UP), places, strict=True):
            self.app.document.set_option(option.name, each * terms + term)
