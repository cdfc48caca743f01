"""The landscape panel: the cost over two weights, the others held. A click starts from there."""

from functools import partial

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QWidget

from engine.arrays import Floats
from engine.descent import StartWeights
from engine.descent.landscape import Place
from engine.run import Moment
from engine.sentence import Sentence, Strong, counted, number
from engine.settings import Choice, Number, Setting
from engine.snapshot import Bounds
from gui.controls.basics import column, row
from gui.controls.menus import MenuButton, add_item
from gui.controls.sentence_label import SentenceLabel
from gui.jobs import Job
from gui.lab import Lab
from gui.look.painting import caption, tooltip
from gui.panels.panel import Panel
from gui.topics.descent.landscape_chart import LandscapeChart
from gui.topics.descent.linear import frame_of, model_of, start_from, trainer_of
from gui.topics.descent.path import Path, covering
from gui.topics.descent.terrain import Terrain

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
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        theme = lab.theme
        self._moment = lab.document.moment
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
        self._path = Path(self._moment.run.history)
        self._surveying, self._reading = Job(self), Job(self)
        self._surveyed: tuple[object, ...] = ()
        self._subject: tuple[object, ...] = ()
        self._clicked: tuple[object, Bounds] | None = None  # the view stays put for that start
        self._resume = False
        axes = row(self.axes[1], None, self.axes[0], spacing=0)
        self.setLayout(column(self.empty, axes, self.chart, self.note, spacing=theme.px(1)))
        self.chart.pressed.connect(self._grab)
        self.chart.dragged.connect(self._start_at)
        self.chart.nudged.connect(self._start_at)
        self.chart.released.connect(self._drop)
        self.chart.hovered.connect(self._read_off)
        self.chart.left.connect(self._describe)
        lab.player.state_changed.connect(self._survey)

    def options(self) -> list[Setting]:
        return [SPAN]

    def refresh(self, moment: Moment) -> None:
        self._moment = moment
        lack = self._lack()
        self.empty.show_sentence((lack,))
        self.empty.setVisible(bool(lack))
        parts: list[QWidget] = [self.chart, self.note, *self.axes]
        for part in parts:
            part.setVisible(not lack)
        if lack:
            self.retire()
            return
        self.places = self._chosen_places()
        for menu, place, arrow in zip(self.axes, self.places, "→↑", strict=True):
            menu.show_text(f"{arrow} {self._name(place)}")
        if self._path.history is not moment.run.history:
            self._path = Path(moment.run.history)
        self._reading.start(self._path.read(), self._show_path, at_once=0.002)
        if self._reading.busy:
            self._show_path()
        self._describe()

    def settle(self) -> None:
        self._reading.wait()
        if not self._lack():
            self._survey(fine=True)
        self._surveying.wait()

    def retire(self) -> None:
        self._surveying.cancel()
        self._reading.cancel()
        self._surveyed = self._subject = ()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._subject:
            self._show_path()

    def _lack(self) -> str:
        if not len(trainer_of(self._moment).points):
            return "With no training points there is no cost to draw. Place some on the canvas."
        if model_of(self._moment).parameters < 2:
            return "A landscape needs two weights. Switch another term on, under Weights."
        return ""

    def _chosen_places(self) -> tuple[Place, Place]:
        model = model_of(self._moment)
        terms, count = len(model.exponents), model.parameters
        slopes = terms > 2 and len(self._moment.scene.data.axes) > 1
        across, up = (self.lab.document.option(each) for each in (ACROSS, UP))
        if across is None or across >= count:
            across = int(slopes)
        if up is None or up >= count or up == across:
            up = (across + 1) % count
        return divmod(across, terms), divmod(up, terms)

    def _name(self, place: Place) -> str:
        model, classes = model_of(self._moment), self._moment.scene.data.classes
        term = model.term_names()[place[1]]
        if model.rows > 1:
            return f"{term}, {classes[place[0]]}"
        return "constant" if term == "1" else f"weight of {term}"

    def _show_path(self, _: None = None) -> None:
        moment, chart, which = self._moment, self.chart, tuple(zip(*self.places, strict=True))
        frame, trainer = frame_of(moment), trainer_of(moment)
        chart.path, chart.jump = self._path.up_to(frame)[:, which[0], which[1]], frame.jumped
        chart.downhill = np.zeros(2) if frame.at_rest else -trainer.gradient(frame)[which]
        subject = (moment.scene.model, frame.model.exponents, self.places)
        if subject != self._subject:
            self._subject, chart.terrain = subject, None
            self._surveying.cancel()
            self._surveyed = ()
        chart.show_range(self._bounds())
        chart.redraw()
        self._survey()

    def _bounds(self) -> Bounds:
        moment, path, span = self._moment, self.chart.path, self.lab.document.option(SPAN)
        settings = moment.scene.descent
        if self._clicked is not None and self._clicked[0] == self._view_key(settings.weights):
            left, right, bottom, top = self._clicked[1]
            if left <= path[-1, 0] <= right and bottom <= path[-1, 1] <= top:
                return self._clicked[1]
        whole = moment.frame.jumped or settings.rate is None
        ends: list[float] = []
        for values, place in zip(path.T, self.places, strict=True):
            middle, half = trainer_of(moment).natural_range(place)
            if span == "close":
                values, middle = values[-1:], float(values[-1])
            ends += covering(values, middle, half * _ZOOM[span], whole)
        return self.chart.evened((ends[0], ends[1], ends[2], ends[3]))

    def _view_key(self, start: StartWeights | None) -> object:
        span = self.lab.document.option(SPAN)
        return start, self._moment.scene.descent.scale, self.places, span, self.size()

    def _survey(self, fine: bool = False) -> None:
        """Roughly while the held weights move, and finely once they stand still."""
        if not self._subject:
            return
        trainer, model = trainer_of(self._moment), model_of(self._moment)
        held, bounds = model.weights.copy(), self.chart.mapping.bounds
        held[self.places[0]] = held[self.places[1]] = 0
        moving = self.lab.player.playing and model.parameters > 2
        rough = not fine and (moving or self.lab.document.in_gesture)
        wanted = (trainer, held.tobytes(), bounds)
        if self._surveyed[:3] == wanted and (rough or not self._surveyed[3]):
            return
        if self._surveying.busy and rough and self._surveyed[3:] == (True,):
            return
        self._surveyed = (*wanted, rough)
        survey = partial(Terrain.survey, trainer, held, self.places, bounds)
        if rough:
            work = survey(_COARSE, 0)
        else:
            work = survey(_FINE, 1) if model.criterion.convex else survey(_FINE)
        self._surveying.start(work, self._show_terrain, at_once=0.003)

    def _show_terrain(self, terrain: Terrain) -> None:
        self.chart.terrain = terrain
        self.chart.redraw()

    def _describe(self) -> None:
        others = model_of(self._moment).parameters - 2
        held = f"{counted(others, 'other weight')} held. " if others else "Blue is low cost. "
        self.note.show_sentence((held + self.lab.theme.invite("Click to start there."),))

    def _read_off(self, x: float, y: float) -> None:
        cost = trainer_of(self._moment).cost_at(self._weights_at(x, y))
        place: Sentence = (f"At ({number(x, 3)}, {number(y, 3)}) the cost is ",)
        self.note.show_sentence((*place, Strong(number(cost)), "."))

    def _weights_at(self, x: float, y: float) -> Floats:
        weights = model_of(self._moment).weights.copy()
        weights[self.places[0]], weights[self.places[1]] = x, y
        return weights

    def _grab(self, x: float, y: float) -> None:
        self._resume = self.lab.player.engaged and not self._moment.frame.jumped
        self.lab.document.begin_gesture()
        self._start_at(x, y)

    def _start_at(self, x: float, y: float) -> None:
        start = model_of(self._moment).with_weights(self._weights_at(x, y)).as_start()
        self._clicked = self._view_key(start), self.chart.mapping.bounds
        start_from(self.lab, start)

    def _drop(self) -> None:
        self.lab.document.end_gesture()
        if self._resume:
            self.lab.player.play()
        self._survey()

    def _fill_axis(self, axis: int, menu: QMenu) -> None:
        model, classes = model_of(self._moment), self._moment.scene.data.classes
        for each in range(model.rows):
            own = menu.addMenu(caption(classes[each])) if model.rows > 1 else menu
            for term, name in enumerate(model.term_names()):
                choose = partial(self._choose, axis, (each, term))
                add_item(own, name, choose, checked=(each, term) == self.places[axis])

    def _choose(self, axis: int, place: Place) -> None:
        """Choosing the other axis's weight swaps the two."""
        places, terms = list(self.places), len(model_of(self._moment).exponents)
        if place == places[1 - axis]:
            places[1 - axis] = places[axis]
        places[axis] = place
        for option, (each, term) in zip((ACROSS, UP), places, strict=True):
            self.lab.document.set_option(option.name, each * terms + term)
