"""Two panels that follow one point through the network: Backpropagation, and Explain."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent

from engine.base.arrays import Floats
from engine.base.sentence import Sentence, Strong, number
from engine.base.settings import Number, Setting
from engine.data.points import Points, Set
from engine.models.network.backpropagation import as_vector
from engine.models.network.model import Network
from engine.models.network.trace import PointTrace, shown_rate
from engine.models.network.walkthrough import PassStage, arithmetic, heading, short, stages
from engine.training.run import RunState
from gui.models.descent import start_from
from gui.models.network.common import network_of, neuron_in, settings_of
from gui.models.network.trace_diagram import TraceDiagram
from gui.panels.panel import Panel
from gui.panels.probe_panel import ProbePanel
from gui.state.app_state import AppState
from gui.state.picture import shown
from gui.state.selection import PointerTarget
from gui.style.painting import wrap
from gui.style.theme import Size, Theme
from gui.widgets.basics import IconButton, button, column, frame, row
from gui.widgets.sentence_label import SentenceLabel

STAGE = Setting(
    "backpropagation.stage", 0, "Stage", Number(0, 99, (), whole=True), "Counted from 0, the input."
)
POINT = Setting(
    "backpropagation.point",
    0,
    "Point",
    Number(0, np.inf, (), whole=True),
    "Which training point is followed, counted from 0.",
)


class ArithmeticLines(SentenceLabel):
    """One line of arithmetic, with room for it to wrap."""

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme, size="small")

    def show_line(self, sentence: Sentence, width: int) -> None:
        px = self._theme.px
        size: Size = "heading" if width > px(600) else "lead" if width > px(480) else "small"
        self._size = size
        self.keep_room_for(min(len(wrap(sentence, max(width, 1), self._theme, size)), 3))
        self.show_sentence(sentence)


class BackpropagationPanel(Panel):
    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        theme, self._run_state = app.theme, app.document.run_state
        self.trace: PointTrace | None = None
        self._point: int | None = None
        self.diagram = TraceDiagram(app)
        self.lines = [ArithmeticLines(theme) for _ in range(3)]
        self.back, self.next = (
            IconButton(icon, name, f"{name}.", theme, "", partial(self._move, by))
            for icon, name, by in (("back", "Previous stage", -1), ("forward", "Next stage", 1))
        )
        self.which = SentenceLabel(theme, size="small", muted=True)
        help = "Follow the next training point. The Explain tool picks any point on the canvas."
        self.other = button("Next point", help, "quiet", self._next_point)
        self.apply = button("Apply", "Give the network these new weights.", "", self._apply)
        controls = frame("", row(self.back, self.next, self.which, self.other, self.apply))
        self.setLayout(column(self.diagram, *self.lines, controls, spacing=theme.px(1)))
        app.selection.pointed_changed.connect(self._follow)

    def refresh(self, run_state: RunState) -> None:
        self._run_state, data, model = run_state, run_state.scene.data, network_of(run_state)
        training = np.flatnonzero(data.point_sets == Set.TRAINING)
        for part in (self.diagram, self.back, self.next, self.which, self.other, self.apply):
            part.setVisible(len(training) > 0)
        if not len(training):
            self.trace = self._point = None
            self._write([("Place a training point, to follow it through the network.",)])
            return
        self._point = point = int(training[self.app.document.option(POINT) % len(training)])
        rate, own = shown_rate(settings_of(run_state.scene)), data.points.take(np.array([point]))
        self.trace = trace = PointTrace.of(model, own, rate)
        order = stages(model.architecture.depth)
        stage = order[index := min(self.app.document.option(STAGE), len(order) - 1)]
        chosen = neuron_in(model, self.app.selection.node)
        if not chosen or not (chosen[0] == stage.layer or (stage.action == "update" and chosen[0])):
            chosen = stage.layer, 0
        self.diagram.show_stage(trace, stage, chosen)
        lines = arithmetic(trace, stage, chosen)
        if stage.action == "input":
            scaled = " They are scaled first." if settings_of(run_state.scene).scale else ""
            target = (
                data.classes[own.labels[0]]
                if data.classes
                else ", ".join(map(number, own.targets[:, 0]))
            )
            lines = [
                (f"It lies at {_place(own.x[0])}.{scaled}",),
                ("The right answer is ", Strong(target), "."),
            ]
        self._write([*map(self.app.theme.notation.sentence, (heading(trace, stage), *lines))])
        self.which.show_sentence((f"{index + 1} of {len(order)}",))
        self.back.setEnabled(index > 0)
        self.next.setEnabled(stage.action != "update")
        self.apply.setVisible(stage.action == "update")
        self.other.setVisible(stage.action != "update")

    def _write(self, sentences: list[Sentence]) -> None:
        for line, sentence in zip(self.lines, [*sentences, (), ()], strict=False):
            line.show_line(sentence, self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._write([line.sentence for line in self.lines])

    def enterEvent(self, event: QEvent) -> None:
        if self._run_state.scene is self.app.document.scene:
            self.app.selection.point_at(PointerTarget(self._point))

    def leaveEvent(self, event: QEvent) -> None:
        self.app.selection.point_at(None)

    def _follow(self) -> None:
        """Take the training point that the Explain tool asks about, and the chosen neuron."""
        document, probe = self.app.document, self.app.selection.probe
        if not self.isVisible() or self._run_state.scene is not document.scene:
            return
        training = document.scene.data.point_sets == Set.TRAINING
        if probe and probe.point is not None and training[probe.point]:
            document.set_option(POINT.name, int(training[: probe.point].sum()))
        self.refresh(self._run_state)

    def _move(self, by: int) -> None:
        last = len(stages(network_of(self._run_state).architecture.depth)) - 1
        self.app.player.pause()
        self.app.document.set_option(STAGE.name, min(self.app.document.option(STAGE), last) + by)

    def _next_point(self) -> None:
        self.app.selection.ask_about(None)
        self.app.document.set_option(POINT.name, self.app.document.option(POINT) + 1)
        self.app.selection.point_at(PointerTarget(self._point))

    def _apply(self) -> None:
        if self.trace is not None:
            old = self.trace.model
            moved = np.where(old.architecture.in_use, as_vector(self.trace.after[1:]), old.weights)
            start_from(self.app, Network(old.architecture, moved).as_start())
            self.app.document.set_option(STAGE.name, 0)


class NetworkExplainPanel(ProbePanel):
    """The forward pass at the place that the Explain tool holds."""

    tall = True

    def __init__(self, app: AppState) -> None:
        super().__init__(app)
        self.diagram = TraceDiagram(app)
        self.lines = [ArithmeticLines(app.theme) for _ in range(3)]
        self.set_details(column(self.diagram, *self.lines, spacing=app.theme.px(1)))

    def explain(self, run_state: RunState, place: Floats, point: int | None) -> None:
        model, scene = network_of(run_state), run_state.scene
        data, prediction = scene.data, model.predict(place[np.newaxis].copy())
        known = point is not None and shown(scene)[point]
        own = Points(place[np.newaxis].copy(), np.zeros(1), len(data.classes))
        trace = PointTrace.of(model, data.points.take(np.array([point])) if known else own, 0.0)
        decided, last = int(scene.rule.choose(prediction)[0]), model.architecture.depth + 1
        neuron = neuron_in(model, self.app.selection.node)
        if not neuron or not neuron[0]:
            neuron = last, decided if len(data.classes) > 2 else data.output
        self.diagram.show_stage(trace, PassStage("forward", last), neuron)
        answer: Sentence = (" it predicts ", Strong(short(trace.a[-1][data.output])))
        if data.classes:
            unsure = scene.rule.undecided(prediction)[0]
            answer = (" it decides ", Strong("nothing" if unsure else data.classes[decided]))
        loss = f"; the loss is {short(trace.loss)}." if known else "."
        sentences = arithmetic(trace, PassStage("forward", neuron[0]), neuron)
        sentences = [*map(self.app.theme.notation.sentence, sentences)]
        sentences = [*[*sentences, ()][:2], (f"At {_place(place)}", *answer, loss)]
        for line, sentence in zip(self.lines, sentences, strict=True):
            line.show_line(sentence, self.width())

    def resizeEvent(self, event: QResizeEvent) -> None:
        for line in self.lines:
            line.show_line(line.sentence, self.width())


def _place(x: Floats) -> str:
    return f"({', '.join(number(value, 3) for value in x)})"
